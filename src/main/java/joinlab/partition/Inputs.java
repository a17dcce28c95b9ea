package joinlab.partition;

import java.util.Arrays;
import joinlab.partition.sample.SampledKeys;
import joinlab.relation.CodeRange;
import joinlab.relation.Side;

/**
 * What a partitioner may ask about the rows left after reduction, NULL keys aside. Samples and
 * counts cost a pass over the data, and bytes where there are links.
 */
public interface Inputs {
  /** The rows that start on each worker. */
  long[] rowsByWorker(Side side);

  /** Holds every code on either side. */
  CodeRange codeRange();

  /** The codes of about {@code size} different rows, each row as likely as any other. */
  long[] sample(Side side, int size);

  /**
   * The keys that stand out in each worker's first rows of both sides, by {@link SpaceSaving}
   * histograms. This costs no pass. Where rows have no order, as on Spark, a sample stands in.
   */
  default SampledKeys firstKeys(int rows, int counters) {
    return SampledKeys.draw(this, rows * rowsByWorker(Side.LEFT).length);
  }

  /** The rows in each bin. */
  BinCounts count(Side side, Binning binning);

  /** The rows of each of these distinct keys. */
  default long[] rowsOf(Side side, long[] keys) {
    long[] totals = count(side, HeavyKeyBins.of(EvenBins.ofHash(1, 1), keys)).totals();
    return Arrays.copyOfRange(totals, 1, totals.length);
  }

  /** Whether the workers share memory, so that a further question costs no round of messages. */
  default boolean sharesMemory() {
    return false;
  }

  default long rows(Side side) {
    long rows = 0;
    for (long some : rowsByWorker(side)) {
      rows += some;
    }
    return rows;
  }

  /** What it would cost, in any unit, to give every worker all of a side. */
  default double replicationCost(Side side) {
    return (double) rows(side);
  }

  default Side smaller() {
    return rows(Side.LEFT) <= rows(Side.RIGHT) ? Side.LEFT : Side.RIGHT;
  }
}
