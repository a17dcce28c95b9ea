package joinlab.partition.method;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import joinlab.partition.Inputs;
import joinlab.partition.Target;
import joinlab.partition.sample.HeavyKeys;
import joinlab.partition.sample.SampledKeys;
import joinlab.relation.Side;

/**
 * The rows that each heavy key has on either side, as exactly as a plan needs them.
 *
 * @param lightPairs the estimated matching pairs of all other keys
 */
record HeavyRows(long[] codes, double[] left, double[] right, double lightPairs) {
  /** Estimates are good enough if a worker's standard error is less than this part of its share. */
  private static final double TOLERANCE = 0.008;

  /** A key that was drawn this often from one side would have been a suspect in any sample. */
  private static final int SURE_HITS = 16;

  /** For keys that get bins of their own, whose counts will tell. */
  static HeavyRows unknown(HeavyKeys heavy) {
    double[] none = new double[heavy.keys().length];
    return new HeavyRows(heavy.codes(), none, none, heavy.lightPairs());
  }

  /**
   * Counts the keys in the smaller table. In the larger the sample will do, unless the workers are
   * many, or the keys' partners multiply its errors.
   */
  static HeavyRows measure(HeavyKeys heavy, Inputs inputs, Target target) {
    long[] codes = heavy.codes();
    if (codes.length == 0) {
      return unknown(heavy);
    }
    Side larger = inputs.smaller().other();
    double[] partners = count(inputs, larger.other(), codes);
    double rate = heavy.sample().rate(larger);
    double[] sampled = new double[codes.length];
    double cost = (double) inputs.rows(Side.LEFT) + inputs.rows(Side.RIGHT);
    double pairs = heavy.lightPairs();
    double variance = 0;
    for (int key = 0; key < codes.length; key++) {
      sampled[key] = heavy.sample().hits(larger, heavy.keys()[key]) / rate;
      pairs += partners[key] * sampled[key];
      double outputPerRow =
          target.type().emitsPairs() ? partners[key] : target.type().tracksMatches(larger) ? 1 : 0;
      variance += outputPerRow * outputPerRow * (sampled[key] + 1 / rate) / rate;
    }
    double share = (cost + (target.type().emitsPairs() ? pairs : 0)) * target.smallestShare();
    boolean doubtful = Math.sqrt(variance * target.smallestShare()) > TOLERANCE * share;
    double[] rows = doubtful ? count(inputs, larger, codes) : sampled;
    return new HeavyRows(
        codes,
        larger.of(rows, partners),
        larger.of(partners, rows),
        lightPairs(heavy, key -> rows[key] * partners[key]));
  }

  /** What the sample promised for keys that luck made suspects belongs to others like them. */
  private static double lightPairs(HeavyKeys heavy, IntToDoubleFunction measuredPairs) {
    SampledKeys sample = heavy.sample();
    double rates = sample.rate(Side.LEFT) * sample.rate(Side.RIGHT);
    double pairs = heavy.lightPairs();
    for (int key = 0; key < heavy.keys().length; key++) {
      double left = sample.hits(Side.LEFT, heavy.keys()[key]);
      double right = sample.hits(Side.RIGHT, heavy.keys()[key]);
      if (Math.max(left, right) < SURE_HITS) {
        pairs += left * right / rates - measuredPairs.applyAsDouble(key);
      }
    }
    return Math.max(pairs, 0);
  }

  private static double[] count(Inputs inputs, Side side, long[] codes) {
    return Arrays.stream(inputs.rowsOf(side, codes)).asDoubleStream().toArray();
  }
}
