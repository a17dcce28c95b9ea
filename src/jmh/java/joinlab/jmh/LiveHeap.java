package joinlab.jmh;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** The JVM's own count of live objects, taken by one full collection after another. */
final class LiveHeap {
  /** How long the work may go on between two collections. */
  private static final long PAUSE_NANOS = 500_000;

  private LiveHeap() {}

  /** The most by which the heap grew while the work ran, and as it ended. */
  static long peakDuring(Runnable work) {
    long before = collect();
    long peak = before;
    CompletableFuture<Void> running =
        CompletableFuture.runAsync(work, task -> new Thread(task).start());
    for (boolean done = false; !done; ) {
      LockSupport.parkNanos(PAUSE_NANOS);
      done = running.isDone();
      peak = Math.max(peak, collect());
    }
    running.join();
    return peak - before;
  }

  private static long collect() {
    System.gc();
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .map(MemoryPoolMXBean::getCollectionUsage)
        .mapToLong(usage -> usage.getUsed())
        .sum();
  }
}
