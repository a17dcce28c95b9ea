package joinlab.filter.exact;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import joinlab.filter.KeyFilter;
import joinlab.relation.Hashing;
import joinlab.relation.Parallel;
import joinlab.relation.Run;

/**
 * Codes in ascending order, as a message brings them, with an index by their leading bits. Unlike a
 * hash table it is built in one sequential pass. The same small filter stands in front of it.
 */
final class SortedKeySet implements KeySet {
  /**
   * The index is then a sixteenth of the codes, and stays in the cache long after they leave it.
   */
  private static final int CODES_PER_BIN = 8;

  /** A probe compares so many codes around its guess without a branch, and else searches. */
  private static final int WINDOW = 8;

  /** Windows miss 1% of random codes, and nearly all of clustered ones. */
  private static final double MAX_MISSED_SHARE = 0.1;

  private static final int SAMPLE = 1024;

  /** A position is a bin's number, above so many bits for the place within it. */
  private static final int FRACTION_BITS = 8;

  private final long[] sorted;
  private final long min;
  private final long span;
  private final int shift;

  /** Where each bin's codes start. */
  private final int[] starts;

  private final KeyFilter guard;

  private SortedKeySet(long[] sorted, Parallel threads) {
    this.sorted = sorted;
    min = sorted[0];
    span = sorted[sorted.length - 1] - min;
    long positions = (long) (sorted.length / CODES_PER_BIN) << FRACTION_BITS;
    shift = Math.max(0, Long.numberOfLeadingZeros(positions) - Long.numberOfLeadingZeros(span));
    starts = new int[(int) (span >>> shift >>> FRACTION_BITS) + 2];
    for (int i = 0; i < sorted.length; i++) {
      starts[(int) ((sorted[i] - min) >>> shift >>> FRACTION_BITS) + 1] = i + 1;
    }
    for (int bin = 1; bin < starts.length; bin++) {
      starts[bin] = Math.max(starts[bin - 1], starts[bin]);
    }
    guard = HashedKeySet.guard(List.of(Run.ofCodes(sorted)), sorted.length, threads);
  }

  /** Takes over the codes, unless they are too few or too clustered to guess their places. */
  static Optional<KeySet> ofEven(long[] sorted, Parallel threads) {
    if (sorted.length < WINDOW) {
      return Optional.empty();
    }
    SortedKeySet set = new SortedKeySet(sorted, threads);
    int missed = 0;
    for (int draw = 0; draw < SAMPLE; draw++) {
      int place = Hashing.below(Hashing.random(0, draw), sorted.length);
      int window = set.window(sorted[place]);
      missed += place < window || place >= window + WINDOW ? 1 : 0;
    }
    return missed <= MAX_MISSED_SHARE * SAMPLE ? Optional.of(set) : Optional.empty();
  }

  @Override
  public Prober prober() {
    Prober coarse = guard.prober();
    int[] windows = new int[Run.BATCH];
    long[] firsts = new long[Run.BATCH];
    long[] lasts = new long[Run.BATCH];
    return (codes, from, count, passed) -> {
      int left = coarse.select(codes, from, count, passed);
      for (int i = 0; i < left; i++) {
        windows[i] = window(codes[passed[i]]);
      }
      // A pass of their own lets the cache misses overlap.
      for (int i = 0; i < left; i++) {
        firsts[i] = sorted[windows[i]];
        lasts[i] = sorted[windows[i] + WINDOW - 1];
      }
      int kept = 0;
      for (int i = 0; i < left; i++) {
        long code = codes[passed[i]];
        passed[kept] = passed[i];
        kept += code < firsts[i] || code > lasts[i] ? search(code) : isIn(windows[i], code);
      }
      return kept;
    };
  }

  @Override
  public long[] codes() {
    return sorted.clone();
  }

  @Override
  public long memoryBytes() {
    return (long) sorted.length * Long.BYTES
        + (long) starts.length * Integer.BYTES
        + guard.memoryBytes();
  }

  /** The start of the window around the place that a code has if its bin is evenly filled. */
  private int window(long code) {
    long position = position(code);
    int bin = (int) (position >>> FRACTION_BITS);
    long within = (position & ((1 << FRACTION_BITS) - 1)) * (starts[bin + 1] - starts[bin]);
    int guess = starts[bin] + (int) (within >>> FRACTION_BITS);
    return Math.max(0, Math.min(guess - WINDOW / 2, sorted.length - WINDOW));
  }

  /** Codes outside the range count as the greatest. */
  private long position(long code) {
    return (Long.compareUnsigned(code - min, span) <= 0 ? code - min : span) >>> shift;
  }

  private int isIn(int window, long code) {
    int differs = 1;
    for (int i = 0; i < WINDOW; i++) {
      differs &= Hashing.nonZero(sorted[window + i] ^ code);
    }
    return 1 - differs;
  }

  private int search(long code) {
    int bin = (int) (position(code) >>> FRACTION_BITS);
    return Arrays.binarySearch(sorted, starts[bin], starts[bin + 1], code) >= 0 ? 1 : 0;
  }
}
