package joinlab.filter.exact;

import java.util.Arrays;
import java.util.List;
import joinlab.filter.PassFlags;
import joinlab.relation.CodeRange;
import joinlab.relation.Parallel;
import joinlab.relation.Run;

/** One bit for each code in a range. */
final class BitmapKeySet implements KeySet {
  /** Where codes keep lying outside, one batch in so many is judged twice. */
  private static final int WARY_BATCHES = 32;

  private final long min;

  /**
   * The length is a power of two, so that a mask can stand in for the bounds check. The last word
   * stays clear, and takes the probes outside the range.
   */
  private final long[] words;

  BitmapKeySet(List<Run> codes, CodeRange range, Parallel lent) {
    min = range.min();
    int length = 2 * Integer.highestOneBit((int) ((range.max() - min) >>> 6) + 1);
    // Each thread fills a bitmap of its own, as long as they come to at most a word a row.
    Parallel threads = (long) length * lent.parts() <= Run.size(codes) ? lent : Parallel.SERIAL;
    long[][] parts = new long[threads.parts()][];
    threads.run(
        part -> {
          parts[part] = new long[length];
          Run.share(codes, threads, part).forEach(run -> set(parts[part], run, min));
        });
    words = parts[0];
    for (int part = 1; part < parts.length; part++) {
      for (int i = 0; i < length; i++) {
        words[i] |= parts[part][i];
      }
    }
  }

  @Override
  public Prober prober() {
    byte[] verdicts = PassFlags.allocate(Run.BATCH);
    return new Prober() {
      /** The batches for which to expect codes outside the words, having just met one. */
      private int wary;

      @Override
      public int select(long[] codes, int from, int count, int[] passed) {
        if (wary == 0 && !judgeIfInside(codes, from, count, verdicts)) {
          wary = WARY_BATCHES;
        }
        if (wary > 0) {
          wary--;
          judge(codes, from, count, verdicts);
        }
        return PassFlags.select(verdicts, from, count, passed);
      }
    };
  }

  @Override
  public long[] codes() {
    long[] codes = new long[Arrays.stream(words).mapToInt(Long::bitCount).sum()];
    int count = 0;
    for (int i = 0; i < words.length; i++) {
      for (long word = words[i]; word != 0; word &= word - 1) {
        codes[count++] = min + (long) i * Long.SIZE + Long.numberOfTrailingZeros(word);
      }
    }
    return codes;
  }

  @Override
  public long memoryBytes() {
    return (long) words.length * Long.BYTES;
  }

  /**
   * Saves a sixth by not asking of each code whether it lies in the words. False if one did not.
   */
  private boolean judgeIfInside(long[] codes, int from, int count, byte[] verdicts) {
    long[] bitmap = words;
    long first = min;
    long union = 0;
    for (int i = 0; i < count; i++) {
      long bit = codes[from + i] - first;
      union |= bit;
      verdicts[i] = PassFlags.ofLowestBit(bitmap[(int) (bit >>> 6) & (bitmap.length - 1)] >>> bit);
    }
    return union >>> 6 < bitmap.length;
  }

  private void judge(long[] codes, int from, int count, byte[] verdicts) {
    long[] bitmap = words;
    long first = min;
    int last = bitmap.length - 1;
    for (int i = 0; i < count; i++) {
      long bit = codes[from + i] - first;
      long word = bit >>> 6;
      verdicts[i] =
          PassFlags.ofLowestBit(bitmap[(int) (word | ((last - word) >> 63)) & last] >>> bit);
    }
  }

  private static void set(long[] bitmap, Run run, long first) {
    long[] codes = run.codes();
    for (int i = run.from(); i < run.to(); i++) {
      long bit = codes[i] - first;
      bitmap[(int) (bit >>> 6)] |= 1L << bit;
    }
  }
}
