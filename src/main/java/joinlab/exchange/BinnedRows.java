package joinlab.exchange;

import java.util.List;
import joinlab.partition.Binning;
import joinlab.relation.Run;
import joinlab.relation.Table;

/** One worker's rows of one side, with each row's bin and each bin's count. */
record BinnedRows(List<Run> runs, char[] bins, int[] counts) implements CountedRows {
  /** Takes rows of a run, whose bins stand in {@code bins} from {@code at} on. */
  @FunctionalInterface
  interface Batch {
    void accept(Run run, int from, int count, int at);
  }

  static BinnedRows of(Table table, List<Run> runs, Binning binning, Buffers buffers) {
    char[] bins = buffers.chars(Run.size(runs));
    int[] counts = new int[binning.bins()];
    buffers.hold((long) counts.length * Integer.BYTES);
    forEachBatch(
        new HashedBatches(table, runs),
        (run, from, count, at) -> {
          binning.assign(run.codes(), from, count, bins, at);
          tally(bins, at, count, counts);
        });
    return new BinnedRows(runs, bins, counts);
  }

  void scatter(Scatter scatter) {
    forEachBatch((run, from, count, at) -> scatter.add(run, from, count, bins, at));
    scatter.finish();
  }

  void forEachBatch(Batch batch) {
    forEachBatch(runs, batch);
  }

  private static void forEachBatch(Iterable<Run> runs, Batch batch) {
    int at = 0;
    for (Run rows : Run.batches(runs)) {
      batch.accept(rows, rows.from(), rows.size(), at);
      at += rows.size();
    }
  }

  private static void tally(char[] bins, int from, int count, int[] counts) {
    for (int i = from; i < from + count; i++) {
      counts[bins[i]]++;
    }
  }
}
