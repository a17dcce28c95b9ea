package joinlab.partition.sample;

import joinlab.partition.Inputs;
import joinlab.partition.WorkerLoads;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import joinlab.relation.Side;

/** The distinct keys in a sample of each side, with how often each was drawn from either. */
public final class SampledKeys {
  /** A key in the index, and its two counts. */
  public static final int BYTES_PER_HIT = KeyIndex.BYTES_PER_KEY + 2 * Integer.BYTES;

  private final KeyIndex keys;
  private final int[] leftHits;
  private final int[] rightHits;
  private final double leftRate;
  private final double rightRate;

  public SampledKeys(long[] left, long leftRows, long[] right, long rightRows) {
    this(left.length + right.length, rate(left.length, leftRows), rate(right.length, rightRows));
    for (long code : left) {
      leftHits[keys.add(code)]++;
    }
    for (long code : right) {
      rightHits[keys.add(code)]++;
    }
  }

  private SampledKeys(int mostKeys, double leftRate, double rightRate) {
    keys = new KeyIndex(mostKeys);
    leftHits = new int[mostKeys];
    rightHits = new int[mostKeys];
    this.leftRate = leftRate;
    this.rightRate = rightRate;
  }

  /** Adds up the workers' histograms of each side. */
  public static SampledKeys merge(
      Inputs inputs, List<FrequentKeys> left, List<FrequentKeys> right) {
    SampledKeys sum =
        new SampledKeys(
            Stream.concat(left.stream(), right.stream())
                .mapToInt(part -> part.codes().length)
                .sum(),
            rate(left.stream().mapToLong(FrequentKeys::seenRows).sum(), inputs.rows(Side.LEFT)),
            rate(right.stream().mapToLong(FrequentKeys::seenRows).sum(), inputs.rows(Side.RIGHT)));
    left.forEach(part -> sum.add(part, sum.leftHits));
    right.forEach(part -> sum.add(part, sum.rightHits));
    return sum;
  }

  public static SampledKeys draw(Inputs inputs, int size) {
    return new SampledKeys(
        inputs.sample(Side.LEFT, size),
        inputs.rows(Side.LEFT),
        inputs.sample(Side.RIGHT, size),
        inputs.rows(Side.RIGHT));
  }

  public int size() {
    return keys.size();
  }

  /** The key with this code, or a negative number if it was not drawn. */
  public int find(long code) {
    return keys.find(code);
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
    long drawn = 0;
    long pairs = 0;
    for (int key = 0; key < size(); key++) {
      drawn += hits[key];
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

  private void add(FrequentKeys part, int[] hits) {
    for (int i = 0; i < part.codes().length; i++) {
      hits[keys.add(part.codes()[i])] += part.hits()[i];
    }
  }

  private static double rate(long drawn, long rows) {
    return drawn == 0 ? 1 : (double) drawn / rows;
  }
}
