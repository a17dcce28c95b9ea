package joinlab.partition.method;

import java.util.Arrays;
import java.util.stream.IntStream;
import joinlab.partition.Binning;
import joinlab.partition.HeavyKeyBins;
import joinlab.partition.Inputs;
import joinlab.partition.Plan;
import joinlab.partition.PlanBuilder;
import joinlab.partition.Target;
import joinlab.partition.sample.SampledKeys;
import joinlab.relation.Side;

/**
 * The keys whose rows stay where they are, while all other keys are hashed. A key that is hot on
 * both sides stays on the side where it has more rows.
 *
 * @param hitsWhenHot a key that was met less often is not trusted to be hot
 */
record HotKeys(SampledKeys sample, int hitsWhenHot) {
  /** Adds the tasks for the bins whose rows of one side stay. */
  @FunctionalInterface
  interface Keeper {
    void keep(PlanBuilder plan, Binning bins, int[] hotBins, Side staying);
  }

  Plan plan(Inputs inputs, Target target, Keeper keeper) {
    int[] candidates =
        IntStream.range(0, sample.size())
            .filter(
                key ->
                    Math.max(sample.hits(Side.LEFT, key), sample.hits(Side.RIGHT, key))
                        >= hitsWhenHot)
            .toArray();
    double[] rows =
        Arrays.stream(candidates).mapToDouble(key -> estimate(hotSide(key), key)).toArray();
    int[] hot = SampledKeys.best(candidates, rows, HeavyKeyBins.MAX_KEYS);

    int lightBins =
        target.workers() * target.blindBucketsPerWorker(inputs, Binning.MAX_BINS - hot.length);
    Binning bins = HeavyKeyBins.of(target.hashBins(lightBins, Binning.MAX_BINS), sample.codes(hot));
    PlanBuilder plan = new PlanBuilder(bins, target);
    plan.dealEvenly(lightBins);
    for (Side side : Side.values()) {
      int[] hotBins =
          IntStream.range(0, hot.length)
              .filter(i -> hotSide(hot[i]) == side)
              .map(i -> lightBins + i)
              .toArray();
      if (hotBins.length > 0) {
        keeper.keep(plan, bins, hotBins, side);
      }
    }
    return plan.build();
  }

  private Side hotSide(int key) {
    return estimate(Side.LEFT, key) >= estimate(Side.RIGHT, key) ? Side.LEFT : Side.RIGHT;
  }

  /** A key's rows, or 0 if it was met too seldom to tell. */
  private double estimate(Side side, int key) {
    return sample.hits(side, key) < hitsWhenHot ? 0 : sample.hits(side, key) / sample.rate(side);
  }
}
