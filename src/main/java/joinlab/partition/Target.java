package joinlab.partition;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import joinlab.relation.Hashing;
import joinlab.relation.JoinType;
import joinlab.relation.Side;

/**
 * The workers that a plan is for.
 *
 * @param bucketRows the built rows that a bucket should hold at most, for the cache or the budget
 * @param binsPerWorker the histogram's resolution, if the user set it
 * @param budgeted whether a bucket that is too large costs further passes, and not only cache
 *     misses
 */
public record Target(
    List<Double> speeds,
    JoinType type,
    long bucketRows,
    OptionalInt binsPerWorker,
    long seed,
    boolean budgeted) {
  /** Buckets cut without counting are left this empty, so that chance does not overflow them. */
  private static final double BLIND_FILL = 0.9;

  public Target(
      List<Double> speeds, JoinType type, long bucketRows, OptionalInt binsPerWorker, long seed) {
    this(speeds, type, bucketRows, binsPerWorker, seed, false);
  }

  public int workers() {
    return speeds.size();
  }

  /** The side that hash tables will hold, by which buckets are sized. */
  public Side built(Inputs inputs) {
    return type.buildSide((double) inputs.rows(Side.LEFT), (double) inputs.rows(Side.RIGHT));
  }

  /** Each worker's part of the total speed. */
  public double[] shares() {
    double total = speeds.stream().mapToDouble(Double::doubleValue).sum();
    return speeds.stream().mapToDouble(speed -> speed / total).toArray();
  }

  public double smallestShare() {
    return Collections.min(speeds) / speeds.stream().mapToDouble(Double::doubleValue).sum();
  }

  public EvenBins hashBins(double bins, int limit) {
    return EvenBins.ofHash(
        (int) Math.max(1, Math.min(Math.ceil(bins), limit)), Hashing.random(seed, 0));
  }

  /** Equal buckets for each worker that would fit if the keys were uniform. */
  public int blindBucketsPerWorker(Inputs inputs, int binLimit) {
    double buckets = Math.ceil(inputs.rows(built(inputs)) / (BLIND_FILL * bucketRows * workers()));
    return (int) Math.max(1, Math.min(buckets, Math.floorDiv(binLimit, workers())));
  }

  /** Bins enough to balance the slowest worker, and to cut buckets that fit. */
  public double fineBins(int defaultPerWorker, Inputs inputs) {
    double wanted =
        binsPerWorker.isPresent()
            ? (double) binsPerWorker.getAsInt() * workers()
            : Math.max(
                defaultPerWorker / smallestShare(), 8.0 * inputs.rows(built(inputs)) / bucketRows);
    // Every worker counts every bin, so bins that would stay empty cost memory in the workers'
    // square.
    return Math.min(
        wanted, (double) Math.max(workers(), inputs.rows(Side.LEFT) + inputs.rows(Side.RIGHT)));
  }
}
