package joinlab.partition.method;

import java.util.Arrays;
import java.util.stream.IntStream;
import joinlab.partition.Binning;
import joinlab.partition.EvenBins;
import joinlab.partition.HeavyKeyBins;
import joinlab.partition.Inputs;
import joinlab.relation.JoinType;
import joinlab.relation.Side;

/** Each bin's exact rows, and its pairs as far as the heavy keys and the sample tell them. */
final class BinCosts {
  private final Binning bins;
  private final JoinType type;
  private final long[] left;
  private final long[] right;
  private final long[] codes;
  private final char[] binOfKey;
  private final double[] keyRows;
  private final double[] keyPairs;
  private final double[] lightRows;
  private final double[] pairs;
  private final double lightPairsPerRow;

  /** Counts both sides, with a bin for each key of {@code alone} after the hash bins. */
  BinCosts(Inputs inputs, JoinType type, EvenBins hashed, long[] alone, HeavyRows heavy) {
    this.type = type;
    bins = HeavyKeyBins.of(hashed, alone);
    left = inputs.count(Side.LEFT, bins).totals();
    right = inputs.count(Side.RIGHT, bins).totals();
    codes = heavy.codes();
    binOfKey = new char[codes.length];
    bins.assign(codes, 0, codes.length, binOfKey, 0);
    keyRows = new double[codes.length];
    keyPairs = new double[codes.length];
    pairs = new double[bins.bins()];
    lightRows = new double[bins.bins()];
    Arrays.setAll(lightRows, this::rows);
    for (int key = 0; key < codes.length; key++) {
      int bin = binOfKey[key];
      boolean exact = bin >= hashed.bins();
      double leftRows =
          exact ? (double) left[bin] : Math.min(heavy.left()[key], (double) left[bin]);
      double rightRows =
          exact ? (double) right[bin] : Math.min(heavy.right()[key], (double) right[bin]);
      keyRows[key] = leftRows + rightRows;
      keyPairs[key] = leftRows * rightRows;
      pairs[bin] += keyPairs[key];
      lightRows[bin] = Math.max(0, lightRows[bin] - keyRows[key]);
    }
    lightPairsPerRow = heavy.lightPairs() / Math.max(Arrays.stream(lightRows).sum(), 1);
    Arrays.setAll(pairs, bin -> pairs[bin] + lightRows[bin] * lightPairsPerRow);
  }

  Binning bins() {
    return bins;
  }

  long rows(Side side, int bin) {
    return side.of(left, right)[bin];
  }

  double[] costs() {
    double[] costs = new double[pairs.length];
    Arrays.setAll(costs, bin -> cost(bin, left[bin], right[bin]));
    return costs;
  }

  /** Of so many of a bin's rows on either side, over which its pairs are spread evenly. */
  double cost(int bin, long leftRows, long rightRows) {
    double part = (double) leftRows * rightRows / Math.max((double) left[bin] * right[bin], 1);
    return leftRows
        + rightRows
        + type.estimatedOutput((double) leftRows, (double) rightRows, part * pairs[bin]);
  }

  /** Whether heavy keys make up most of the bin. */
  boolean isHeavy(int bin) {
    return 2 * lightRows[bin] * (1 + lightPairsPerRow) < rows(bin) + pairs[bin];
  }

  /**
   * The heavy keys of the bins that cannot be cut by position: their rows differ so much in their
   * partners that an unlucky order could move more than this cost from one part to another.
   */
  long[] keysOfUnevenBins(double bearable) {
    double[] uneven = new double[pairs.length];
    Arrays.setAll(uneven, bin -> surplus(bin, lightRows[bin], lightRows[bin] * lightPairsPerRow));
    for (int key = 0; key < codes.length; key++) {
      uneven[binOfKey[key]] += surplus(binOfKey[key], keyRows[key], keyPairs[key]);
    }
    return IntStream.range(0, codes.length)
        .filter(key -> uneven[binOfKey[key]] > bearable)
        .mapToLong(key -> codes[key])
        .toArray();
  }

  /** The pairs that some rows have beyond the mean of their bin. */
  private double surplus(int bin, double rows, double theirPairs) {
    return Math.max(0, theirPairs - rows * pairs[bin] / Math.max(rows(bin), 1));
  }

  private double rows(int bin) {
    return (double) left[bin] + right[bin];
  }
}
