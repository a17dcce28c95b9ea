package joinlab.source.database.link;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Tells a silent server from a slow statement. No fixed time-out can, so after a while without a
 * byte it has the server asked what the statement is doing.
 */
final class SilenceWatch {
  /** What a second connection finds. */
  enum Finding {
    WORKING,
    /** The server waits for the client, so the bytes between them are lost, or very slow. */
    IDLE,
    UNREACHABLE
  }

  /** Time for a slow link to empty the sockets' buffers, in spells of silence. */
  private static final int IDLE_SPELLS = 3;

  /** Counted in steps and not by the clock, so that a suspended process blames no server. */
  private static final int STEPS_PER_SPELL = 10;

  private final AtomicInteger waiting = new AtomicInteger();
  private final Thread thread;

  SilenceWatch(Duration spell, LongSupplier bytes, Supplier<Finding> inquiry, Runnable onSilence) {
    thread = new Thread(() -> watch(spell, bytes, inquiry, onSilence), "database-watch");
    thread.setDaemon(true);
    thread.start();
  }

  /** Only the time between this and {@link #answered} counts. */
  void asked() {
    waiting.incrementAndGet();
  }

  void answered() {
    waiting.decrementAndGet();
  }

  void stop() {
    thread.interrupt();
  }

  private void watch(
      Duration spell, LongSupplier bytes, Supplier<Finding> inquiry, Runnable onSilence) {
    long seen = 0;
    int steps = 0;
    int idle = 0;
    while (idle < IDLE_SPELLS) {
      try {
        Thread.sleep(spell.toMillis() / STEPS_PER_SPELL);
      } catch (InterruptedException stopped) {
        return;
      }
      if (waiting.get() == 0 || bytes.getAsLong() != seen) {
        seen = bytes.getAsLong();
        steps = 0;
        idle = 0;
      } else if (++steps % STEPS_PER_SPELL == 0) {
        Finding found = inquiry.get();
        boolean moved = bytes.getAsLong() != seen;
        idle =
            moved || found == Finding.WORKING ? 0 : found == Finding.IDLE ? idle + 1 : IDLE_SPELLS;
      }
    }
    onSilence.run();
  }
}
