package joinlab.advice;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import joinlab.relation.JoinType;
import joinlab.relation.Side;
import joinlab.workload.TablePair;

/**
 * How many keys have so many rows in LEFT and so many in RIGHT, and which keys are hottest. The
 * counts are exact, and NULL is no key.
 */
public final class KeyCounts {
  /** The rows that one key has on either side. */
  record KeyRows(int left, int right) {
    int in(Side side) {
      return side.of(left, right);
    }

    /** The product is taken in longs, because a double would round one above 2^53. */
    long output(JoinType type) {
      return left == 0 ? (long) type.output(0, right) : left * (long) type.output(1, right);
    }

    long work(JoinType type) {
      return output(type) + left + right;
    }
  }

  /** A key's value in each of its columns, with its code to break ties. */
  record CountedKey(KeyRows rows, long code, List<String> values) {}

  private static final int HOT_KEYS = 10;

  /** Nearly all keys have fewer rows than this on both sides, and are tallied in an array. */
  private static final int FEW_ROWS = 64;

  private final JoinType type;
  private final int[] few = new int[FEW_ROWS * FEW_ROWS];
  private final Map<KeyRows, Long> many = new HashMap<>();
  private final Comparator<CountedKey> byWork;
  private final PriorityQueue<CountedKey> hottest;

  /** What a key must beat to be hot: more work, or as much and a lower code. */
  private long leastWork;

  private long leastCode;

  private KeyCounts(JoinType type) {
    this.type = type;
    byWork =
        Comparator.<CountedKey>comparingLong(key -> key.rows().work(type))
            .thenComparingLong(key -> ~key.code());
    hottest = new PriorityQueue<>(byWork);
  }

  /** Counts on all cores. The join type says which keys bring most work. */
  public static KeyCounts of(TablePair tables, JoinType type) {
    int bits = KeyPartitions.bitsFor((long) tables.left().rows() + tables.right().rows());
    KeyPartitions left = new KeyPartitions(tables.left(), bits);
    KeyPartitions right = new KeyPartitions(tables.right(), bits);
    AtomicInteger next = new AtomicInteger();
    return IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .mapToObj(
            thread -> {
              KeyCounts counts = new KeyCounts(type);
              PartitionCounter counter = new PartitionCounter(left, right, counts);
              for (int part = next.getAndIncrement();
                  part < 1 << bits;
                  part = next.getAndIncrement()) {
                counter.count(part);
              }
              return counts;
            })
        .reduce(KeyCounts::merge)
        .orElseThrow();
  }

  JoinType type() {
    return type;
  }

  /** The number of keys for each pair of counts that occurs. */
  Map<KeyRows, Long> classes() {
    Map<KeyRows, Long> classes = new HashMap<>(many);
    for (int cell = 0; cell < few.length; cell++) {
      if (few[cell] > 0) {
        classes.put(new KeyRows(cell / FEW_ROWS, cell % FEW_ROWS), (long) few[cell]);
      }
    }
    return classes;
  }

  /** The repeated keys with the most rows in and out, the hottest first. */
  List<CountedKey> hottest() {
    List<CountedKey> sorted = new ArrayList<>(hottest);
    sorted.sort(byWork.reversed());
    return sorted;
  }

  /** Tallies a key, and returns whether it must also be handed to {@link #addHot}. */
  boolean add(int left, int right, long code) {
    if ((left | right) < FEW_ROWS) {
      few[left * FEW_ROWS + right]++;
    } else {
      many.merge(new KeyRows(left, right), 1L, Long::sum);
    }
    // No join type has more work for a key than its pairs, or its rows, in and out.
    if ((left | right) <= 1
        || Math.max((long) left * right, left + right) + left + right < leastWork) {
      return false;
    }
    long work = new KeyRows(left, right).work(type);
    return work > leastWork || (work == leastWork && code < leastCode);
  }

  void addHot(CountedKey key) {
    hottest.add(key);
    if (hottest.size() > HOT_KEYS) {
      hottest.remove();
      leastWork = hottest.element().rows().work(type);
      leastCode = hottest.element().code();
    }
  }

  private KeyCounts merge(KeyCounts other) {
    for (int cell = 0; cell < few.length; cell++) {
      few[cell] += other.few[cell];
    }
    other.many.forEach((rows, keys) -> many.merge(rows, keys, Long::sum));
    other.hottest.forEach(this::addHot);
    return this;
  }
}
