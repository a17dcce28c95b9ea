package joinlab.filter;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import joinlab.relation.CodeRange;
import joinlab.relation.Hashing;
import joinlab.relation.Parallel;
import joinlab.relation.Run;

/** Sorts by leading bits first: several times quicker than the JDK's quicksort on random keys. */
public final class RadixSort {
  /** The first scatter leaves the cache, and writes to no more pages than stay mapped. */
  private static final int MAX_FIRST_BITS = 8;

  /** Later counts still fit the L1 cache. */
  private static final int MAX_DIGIT_BITS = 13;

  private static final int SHORT = 32;

  /** Fewer keys are sorted before other threads would have woken. */
  private static final int MIN_PARALLEL_KEYS = 1 << 14;

  private RadixSort() {}

  /** Each key once, in ascending order. */
  public static long[] distinct(long[] keys, Parallel threads) {
    List<Run> runs = List.of(Run.ofCodes(keys));
    return distinct(runs, CodeRange.of(runs, threads), threads);
  }

  /** Each code once, in ascending order. All lie in the range. */
  public static long[] distinct(List<Run> runs, CodeRange range, Parallel lent) {
    long[] keys = new long[Run.size(runs)];
    if (keys.length == 0) {
      return keys;
    }
    Parallel threads = keys.length < MIN_PARALLEL_KEYS ? Parallel.SERIAL : lent;
    Digit digit = Digit.of(range.min(), range.max(), Math.min(MAX_FIRST_BITS, bits(keys.length)));
    int[][] cursors = new int[threads.parts()][digit.values];
    threads.run(
        part -> Run.share(runs, threads, part).forEach(run -> digit.count(run, cursors[part])));
    int[] bounds = toStarts(cursors);
    threads.run(
        part ->
            Run.share(runs, threads, part).forEach(run -> digit.scatter(run, cursors[part], keys)));
    AtomicInteger next = new AtomicInteger();
    threads.run(
        part -> {
          for (int i = next.getAndIncrement(); i < digit.values; i = next.getAndIncrement()) {
            sort(keys, bounds[i], bounds[i + 1]);
          }
        });
    return withoutRepeats(keys);
  }

  /** 1 if the first is the smaller, else 0, without a branch for the processor to mispredict. */
  public static int isBelow(long first, long second) {
    long difference = first - second;
    return (int) ((difference ^ ((first ^ second) & (difference ^ first))) >>> 63);
  }

  /** Orders keys by their leading digit, and then the few that are left out of order. */
  private static void sort(long[] keys, int from, int to) {
    if (to - from > SHORT) {
      Run copy = Run.ofCodes(Arrays.copyOfRange(keys, from, to));
      CodeRange range = CodeRange.of(List.of(copy), Parallel.SERIAL);
      Digit digit =
          Digit.of(range.min(), range.max(), Math.min(MAX_DIGIT_BITS, bits(to - from) + 1));
      int[] cursors = new int[digit.values];
      digit.count(copy, cursors);
      int fullest = 0;
      for (int value = 0, start = from; value < cursors.length; value++) {
        int count = cursors[value];
        fullest = Math.max(fullest, count);
        cursors[value] = start;
        start += count;
      }
      digit.scatter(copy, cursors, keys);
      if (digit.shift == 0) {
        return;
      }
      for (int value = 0; fullest > SHORT && value < cursors.length; value++) {
        sort(keys, value == 0 ? from : cursors[value - 1], cursors[value]);
      }
      bubble(keys, from, to);
    }
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int place = i;
      for (; place > from && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
      }
      keys[place] = key;
    }
  }

  /** One pass without branches puts most neighbours right, which insertion would mispredict. */
  private static void bubble(long[] keys, int from, int to) {
    long carried = keys[from];
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      long swap = (key ^ carried) & -isBelow(key, carried);
      keys[i - 1] = carried ^ swap;
      carried = key ^ swap;
    }
    keys[to - 1] = carried;
  }

  /** Replaces each thread's counts with its first places, and returns the digits' bounds. */
  private static int[] toStarts(int[][] counts) {
    int[] bounds = new int[counts[0].length + 1];
    for (int value = 0, start = 0; value < counts[0].length; value++) {
      for (int[] own : counts) {
        int count = own[value];
        own[value] = start;
        start += count;
      }
      bounds[value + 1] = start;
    }
    return bounds;
  }

  private static long[] withoutRepeats(long[] sorted) {
    int distinct = 1;
    long before = sorted[0];
    for (int i = 1; i < sorted.length; i++) {
      long key = sorted[i];
      sorted[distinct] = key;
      distinct += Hashing.nonZero(key ^ before);
      before = key;
    }
    return distinct == sorted.length ? sorted : Arrays.copyOf(sorted, distinct);
  }

  private static int bits(int keys) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(keys | 1);
  }

  /** The leading bits of a key's distance from the least key. */
  private record Digit(long min, int shift, int values) {
    static Digit of(long min, long max, int bits) {
      int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
      return new Digit(min, shift, (int) ((max - min) >>> shift) + 1);
    }

    void count(Run run, int[] counts) {
      long[] codes = run.codes();
      long least = min;
      int low = shift;
      for (int i = run.from(); i < run.to(); i++) {
        counts[(int) ((codes[i] - least) >>> low)]++;
      }
    }

    void scatter(Run run, int[] cursors, long[] into) {
      long[] codes = run.codes();
      long least = min;
      int low = shift;
      for (int i = run.from(); i < run.to(); i++) {
        into[cursors[(int) ((codes[i] - least) >>> low)]++] = codes[i];
      }
    }
  }
}
