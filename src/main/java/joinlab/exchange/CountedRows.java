package joinlab.exchange;

import java.util.List;
import joinlab.cluster.Cluster;
import joinlab.cluster.Phase;
import joinlab.partition.Binning;
import joinlab.partition.EvenBins;
import joinlab.relation.Run;

/** One worker's rows of one side, once it is known how many each bin has. */
sealed interface CountedRows permits BinnedRows, SortedRows {
  int[] counts();

  /** Has each worker count its rows, by scattering them at once where that is no dearer. */
  static List<CountedRows> of(
      Cluster cluster, Phase phase, SpreadRows rows, List<Binning> copies, Buffers buffers) {
    boolean sorts = BlockScatter.suits(rows, copies.get(0), cluster);
    return cluster.each(
        phase,
        worker -> {
          List<Run> own = rows.byWorker().get(worker);
          return sorts
              ? BlockScatter.sort(own, (EvenBins) copies.get(worker), buffers)
              : BinnedRows.of(rows.table(), own, copies.get(worker), buffers);
        });
  }

  default int[] countsByBucket(int[] bucketOfBin, int buckets) {
    int[] counts = counts();
    int[] sums = new int[buckets];
    for (int bin = 0; bin < counts.length; bin++) {
      sums[bucketOfBin[bin]] += counts[bin];
    }
    return sums;
  }
}
