package joinlab.partition.method;

import java.util.Arrays;
import joinlab.partition.sample.HeavyKeys;
import joinlab.partition.Inputs;
import java.util.stream.IntStream;
import joinlab.relation.Side;
import joinlab.partition.Target;

/**
 * The rows that each heavy key has on either side, as exactly as a plan needs them.
 *
 * @param lightPairs the estimated matching pairs of all other keys
 */
record HeavyRows(long[] codes, double[] left, double[] right, double lightPairs) {
  /** An estimate is good enough if its standard error costs less than this part of a share. */
  private static final double TOLERANCE = 0.01;

  /** For keys that get bins of their own, whose counts will tell. */
  static HeavyRows unknown(HeavyKeys heavy) {
    double[] none = new double[heavy.keys().length];
    return new HeavyRows(heavy.codes(), none, none, heavy.lightPairs());
  }

  /**
   * Counts the keys in the smaller table. In the larger the sample will do, but for keys whose
   * partners multiply its error.
   */
  static HeavyRows measure(HeavyKeys heavy, Inputs inputs, Target target) {
    long[] codes = heavy.codes();
    if (codes.length == 0) {
      return unknown(heavy);
    }
    Side larger = inputs.smaller().other();
    double[] partners =
        Arrays.stream(inputs.rowsOf(larger.other(), codes)).asDoubleStream().toArray();
    double rate = heavy.sample().rate(larger);
    double[] rows = new double[codes.length];
    double cost = (double) inputs.rows(Side.LEFT) + inputs.rows(Side.RIGHT) + heavy.lightPairs();
    for (int key = 0; key < codes.length; key++) {
      rows[key] = heavy.sample().hits(larger, heavy.keys()[key]) / rate;
      cost += target.type().emitsPairs() ? rows[key] * partners[key] : 0;
    }
    double bearable = TOLERANCE * cost * target.smallestShare();
    int[] doubtful =
        IntStream.range(0, codes.length)
            .filter(key -> partners[key] * Math.sqrt((rows[key] + 1 / rate) / rate) > bearable)
            .toArray();
    if (doubtful.length > 0) {
      long[] exact =
          inputs.rowsOf(larger, Arrays.stream(doubtful).mapToLong(key -> codes[key]).toArray());
      for (int i = 0; i < doubtful.length; i++) {
        rows[doubtful[i]] = (double) exact[i];
      }
    }
    return new HeavyRows(
        codes, larger.of(rows, partners), larger.of(partners, rows), heavy.lightPairs());
  }
}
