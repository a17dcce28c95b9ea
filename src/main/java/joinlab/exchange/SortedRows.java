package joinlab.exchange;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import joinlab.partition.HeavyKeyBins;
import joinlab.relation.Run;
import joinlab.relation.Table;

/** One worker's rows of one side, already scattered to their bins. */
record SortedRows(List<List<Run>> byBin) implements CountedRows {
  @Override
  public int[] counts() {
    return byBin.stream().mapToInt(Run::size).toArray();
  }

  /** Takes heavy keys out of these rows' hash bins. Only the bins that hold one are read. */
  SortedRows split(Table table, HeavyKeyBins finer, Buffers buffers) {
    int[] split = finer.splitBins();
    List<Run> runs = Arrays.stream(split).mapToObj(byBin::get).flatMap(List::stream).toList();
    BinnedRows binned = BinnedRows.of(table, runs, finer, buffers);
    int size = Run.size(runs);
    int[][] starts = Buckets.spaced(List.of(binned.counts()), size);
    int end = starts[1][finer.bins() - 1];
    Run into = new Run(buffers.longs(end), buffers.ints(end), 0, end);
    int[] identity = IntStream.range(0, finer.bins()).toArray();
    binned.scatter(new Scatter(identity, starts[0].clone(), into, size, buffers));

    IntFunction<List<Run>> moved = bin -> Run.slice(List.of(into), starts[0][bin], starts[1][bin]);
    List<List<Run>> all = new ArrayList<>(byBin);
    Arrays.stream(split).forEach(bin -> all.set(bin, moved.apply(bin)));
    IntStream.range(byBin.size(), finer.bins()).mapToObj(moved).forEach(all::add);
    return new SortedRows(all);
  }
}
