package joinlab.exchange;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Lends arrays until the end of a join, and adds up all that the join holds. The next join reuses
 * them, since the first touch of fresh pages can cost more than the work done in them. Their old
 * contents are never read.
 */
public final class Buffers {
  private final Shelf<long[]> longs = new Shelf<>(long[]::new, Long.BYTES);
  private final Shelf<int[]> ints = new Shelf<>(int[]::new, Integer.BYTES);
  private final Shelf<char[]> chars = new Shelf<>(char[]::new, Character.BYTES);
  private final Shelf<byte[]> bytes = new Shelf<>(byte[]::new, 1);
  private long heldBytes;
  private long peakBytes;

  long[] longs(int length) {
    return longs.lend(length);
  }

  int[] ints(int length) {
    return ints.lend(length);
  }

  char[] chars(int length) {
    return chars.lend(length);
  }

  byte[] bytes(int length) {
    return bytes.lend(length);
  }

  /** Counts memory that the join got elsewhere. */
  public synchronized void hold(long more) {
    heldBytes += more;
  }

  /** Counts memory that was held beside all that is held now, and has been let go. */
  public synchronized void holdBriefly(long more) {
    peakBytes = Math.max(peakBytes, heldBytes + more);
  }

  /** Takes everything back, drops what this join did not need, and returns the most it held. */
  public synchronized long release() {
    longs.restock();
    ints.restock();
    chars.restock();
    bytes.restock();
    long held = Math.max(peakBytes, heldBytes);
    peakBytes = 0;
    heldBytes = 0;
    return held;
  }

  private final class Shelf<T> {
    private record Loan<A>(int length, A array) {}

    private final IntFunction<T> allocator;
    private final int elementBytes;
    private final Map<Integer, Deque<T>> free = new HashMap<>();
    private final List<Loan<T>> loans = new ArrayList<>();

    Shelf(IntFunction<T> allocator, int elementBytes) {
      this.allocator = allocator;
      this.elementBytes = elementBytes;
    }

    T lend(int length) {
      T stocked;
      synchronized (Buffers.this) {
        stocked = stock(length).poll();
      }
      T array = stocked == null ? allocator.apply(length) : stocked;
      synchronized (Buffers.this) {
        loans.add(new Loan<>(length, array));
        hold((long) length * elementBytes);
      }
      return array;
    }

    void restock() {
      free.clear();
      loans.forEach(loan -> stock(loan.length).add(loan.array));
      loans.clear();
    }

    private Deque<T> stock(int length) {
      return free.computeIfAbsent(length, unused -> new ArrayDeque<>());
    }
  }
}
