package joinlab.partition.method;

import java.util.Arrays;
import joinlab.partition.Inputs;
import joinlab.partition.Partitioner;
import joinlab.partition.Plan;
import joinlab.partition.Skew;
import joinlab.partition.Target;
import joinlab.partition.sample.SampledKeys;

/**
 * Partial redistribution and partial duplication, after Xu, Kostamaa, Zhou and Chen (SIGMOD 2008).
 * The rows of a hot key stay where they are, their partners go to every worker, and the rest is
 * hashed. A key that is hot on both sides stays on the side where it has more rows.
 *
 * <p>Hot keys come from a sample, and hot rows are not moved even if they start unevenly spread.
 */
public final class HotKeyPartitioner implements Partitioner {
  /** A key is hot from this part of a worker's share of its table on. */
  private static final double HOT_PART_OF_SHARE = 0.02;

  /** A barely hot key is drawn this often, and one drawn less often is not trusted to be hot. */
  private static final int HITS_WHEN_HOT = 8;

  private static final int MAX_SAMPLE = 1 << 19;

  @Override
  public String name() {
    return "hot-key";
  }

  @Override
  public String description() {
    return "Rows of hot keys stay, their partners are copied, and the rest is hashed";
  }

  @Override
  public double imbalance(Skew skew) {
    return skew.speeds();
  }

  @Override
  public Plan plan(Inputs inputs, Target target) {
    double hotShare = HOT_PART_OF_SHARE / target.workers();
    SampledKeys sample =
        SampledKeys.draw(inputs, (int) Math.min(HITS_WHEN_HOT / hotShare, MAX_SAMPLE));
    return new HotKeys(sample, HITS_WHEN_HOT)
        .plan(
            inputs,
            target,
            (plan, bins, hotBins, side) -> {
              long[] staying =
                  inputs.count(side, bins).byWorker().stream()
                      .mapToLong(
                          counts -> Arrays.stream(hotBins).mapToLong(bin -> counts[bin]).sum())
                      .toArray();
              plan.keepInPlace(plan.isolate(hotBins), side, staying);
            });
  }
}
