package joinlab.partition.sample;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import joinlab.partition.Inputs;
import joinlab.partition.WorkerLoads;
import joinlab.relation.Hashing;
import joinlab.relation.Side;

/**
 * The distinct keys in a sample of each side, with how often each was drawn from either. A key that
 * was drawn only once says nothing, and may be left out.
 */
public final class SampledKeys {
  /** A key in the index, and its two counts. */
  public static final int BYTES_PER_HIT = KeyIndex.BYTES_PER_KEY + 2 * Integer.BYTES;

  /** Marks this sparse keep most single hits out of the index, which is several times as dear. */
  private static final int MARKS_PER_HIT = 8;

  private final KeyIndex keys;
  private final int[] leftHits;
  private final int[] rightHits;
  private final long leftDrawn;
  private final long rightDrawn;
  private final double leftRate;
  private final double rightRate;

  private SampledKeys(Inputs inputs, int mostKeys, long leftDrawn, long rightDrawn) {
    keys = new KeyIndex(mostKeys);
    leftHits = new int[mostKeys];
    rightHits = new int[mostKeys];
    this.leftDrawn = leftDrawn;
    this.rightDrawn = rightDrawn;
    leftRate = rate(leftDrawn, inputs.rows(Side.LEFT));
    rightRate = rate(rightDrawn, inputs.rows(Side.RIGHT));
  }

  /** Adds up the workers' histograms of each side. */
  public static SampledKeys merge(
      Inputs inputs, List<FrequentKeys> left, List<FrequentKeys> right) {
    SampledKeys sum =
        new SampledKeys(
            inputs,
            Stream.concat(left.stream(), right.stream())
                .mapToInt(part -> part.codes().length)
                .sum(),
            left.stream().mapToLong(FrequentKeys::seenRows).sum(),
            right.stream().mapToLong(FrequentKeys::seenRows).sum());
    left.forEach(part -> sum.add(part, sum.leftHits));
    right.forEach(part -> sum.add(part, sum.rightHits));
    return sum;
  }

  public static SampledKeys draw(Inputs inputs, int size) {
    long[] left = inputs.sample(Side.LEFT, size);
    long[] right = inputs.sample(Side.RIGHT, size);
    byte[] met = new byte[MARKS_PER_HIT * (left.length + right.length) + 1];
    mark(left, met);
    mark(right, met);
    long[] leftAgain = metAgain(left, met);
    long[] rightAgain = metAgain(right, met);
    SampledKeys sample =
        new SampledKeys(inputs, leftAgain.length + rightAgain.length, left.length, right.length);
    sample.add(leftAgain, sample.leftHits);
    sample.add(rightAgain, sample.rightHits);
    return sample;
  }

  public int size() {
    return keys.size();
  }

  public long code(int key) {
    return keys.code(key);
  }

  public int hits(Side side, int key) {
    return side.of(leftHits, rightHits)[key];
  }

  /** The share of a side's rows that was drawn. */
  public double rate(Side side) {
    return side.of(leftRate, rightRate);
  }

  /** The other hits on the key of an average drawn row: about 0 where keys are unique. */
  public double companions(Side side) {
    int[] hits = side.of(leftHits, rightHits);
    long drawn = side.of(leftDrawn, rightDrawn);
    long pairs = 0;
    for (int key = 0; key < size(); key++) {
      pairs += (long) hits[key] * (hits[key] - 1);
    }
    return drawn == 0 ? 0 : (double) pairs / drawn;
  }

  /** The matching pairs in the whole tables, estimated from those among the samples. */
  public double pairs() {
    double pairs = 0;
    for (int key = 0; key < size(); key++) {
      pairs += (double) leftHits[key] * rightHits[key];
    }
    return pairs / (leftRate * rightRate);
  }

  /** Of the given keys, those with the highest scores, best first. */
  public static int[] best(int[] keys, double[] scores, int limit) {
    return Arrays.stream(WorkerLoads.descending(scores))
        .limit(limit)
        .map(index -> keys[index])
        .toArray();
  }

  public long[] codes(int[] keys) {
    return Arrays.stream(keys).mapToLong(this::code).toArray();
  }

  /** A mark becomes 1 when it is first met, and 3 from then on. */
  private static void mark(long[] codes, byte[] met) {
    for (long code : codes) {
      int at = Hashing.below(Hashing.upper(code, 0), met.length);
      met[at] = (byte) ((met[at] << 1 | 1) & 3);
    }
  }

  private static long[] metAgain(long[] codes, byte[] met) {
    long[] kept = new long[codes.length];
    int count = 0;
    for (long code : codes) {
      kept[count] = code;
      count += met[Hashing.below(Hashing.upper(code, 0), met.length)] >> 1;
    }
    return Arrays.copyOf(kept, count);
  }

  private void add(long[] codes, int[] hits) {
    for (long code : codes) {
      hits[keys.add(code)]++;
    }
  }

  private void add(FrequentKeys part, int[] hits) {
    for (int i = 0; i < part.codes().length; i++) {
      hits[keys.add(part.codes()[i])] += part.hits()[i];
    }
  }

  private static double rate(long drawn, long rows) {
    return drawn == 0 ? 1 : (double) drawn / rows;
  }
}
