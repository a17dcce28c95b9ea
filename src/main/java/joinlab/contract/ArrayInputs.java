package joinlab.contract;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.partition.BinCounts;
import joinlab.partition.Binning;
import joinlab.partition.Inputs;
import joinlab.partition.sample.FrequentKeys;
import joinlab.partition.sample.SampledKeys;
import joinlab.partition.sample.SpaceSaving;
import joinlab.relation.CodeRange;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;

/** Two arrays of codes, spread evenly over the workers, for planning without threads. */
final class ArrayInputs implements Inputs {
  private final long[] left;
  private final long[] right;
  private final int workers;
  private boolean examined;

  ArrayInputs(long[] left, long[] right, int workers) {
    this.left = left;
    this.right = right;
    this.workers = workers;
  }

  long[] codes(Side side) {
    return side.of(left, right);
  }

  /** Whether anyone has asked for a sample or a count. */
  boolean examined() {
    return examined;
  }

  @Override
  public long[] rowsByWorker(Side side) {
    return shares(side).mapToLong(share -> share.length).toArray();
  }

  @Override
  public CodeRange codeRange() {
    return CodeRange.of(List.of(Run.ofCodes(left), Run.ofCodes(right)), Parallel.SERIAL);
  }

  /** The rows are in random order, so the first ones are a fair sample. */
  @Override
  public long[] sample(Side side, int size) {
    examined = true;
    return Arrays.stream(codes(side)).limit(size).toArray();
  }

  @Override
  public SampledKeys firstKeys(int rows, int counters) {
    examined = true;
    return SampledKeys.merge(
        this, firstKeys(Side.LEFT, rows, counters), firstKeys(Side.RIGHT, rows, counters));
  }

  private List<FrequentKeys> firstKeys(Side side, int rows, int counters) {
    return shares(side)
        .map(share -> SpaceSaving.of(Run.slice(List.of(Run.ofCodes(share)), 0, rows), counters))
        .toList();
  }

  /** The worker that each row starts on. */
  int[] homes(Side side) {
    long[] rows = rowsByWorker(side);
    return IntStream.range(0, workers)
        .flatMap(worker -> IntStream.generate(() -> worker).limit(rows[worker]))
        .toArray();
  }

  @Override
  public BinCounts count(Side side, Binning binning) {
    examined = true;
    return new BinCounts(shares(side).map(share -> count(share, binning)).toList());
  }

  private static int[] count(long[] codes, Binning binning) {
    char[] bins = new char[codes.length];
    binning.assign(codes, 0, codes.length, bins, 0);
    int[] counts = new int[binning.bins()];
    for (char bin : bins) {
      counts[bin]++;
    }
    return counts;
  }

  private Stream<long[]> shares(Side side) {
    long[] codes = codes(side);
    return IntStream.range(0, workers)
        .mapToObj(
            worker ->
                Arrays.copyOfRange(
                    codes, codes.length * worker / workers, codes.length * (worker + 1) / workers));
  }
}
