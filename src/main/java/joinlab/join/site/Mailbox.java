package joinlab.join.site;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Passes values from one thread of a site to another, which stops waiting if any thread fails. */
final class Mailbox<T> {
  /** How often a waiting thread looks for a failure. */
  private static final long PATIENCE_MILLIS = 20;

  private final BlockingQueue<T> values = new LinkedBlockingQueue<>();
  private final BooleanSupplier abandoned;

  Mailbox(BooleanSupplier abandoned) {
    this.abandoned = abandoned;
  }

  void put(T value) {
    values.add(value);
  }

  T take() {
    try {
      while (!abandoned.getAsBoolean()) {
        T next = values.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        if (next != null) {
          return next;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new CancellationException("the transfer was given up");
  }
}
