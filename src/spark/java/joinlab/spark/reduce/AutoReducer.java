package joinlab.spark.reduce;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import joinlab.cost.Goal;
import joinlab.join.JoinOptions;
import joinlab.reduce.FilterSizing;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerDesign;
import joinlab.reduce.ReducerOptions;
import joinlab.reduce.method.BloomReducer;
import joinlab.relation.Run;
import joinlab.spark.plan.CachedKeys;
import joinlab.spark.plan.DriverLimit;
import joinlab.spark.plan.SideRows;
import joinlab.spark.shuffle.Blocks;
import joinlab.spark.shuffle.RowFormat;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Whether {@code auto} builds a Bloom filter on Spark. */
public final class AutoReducer {
  /** Shuffling and joining a narrow row takes about as long as so many filter operations. */
  private static final double SHUFFLE_COST = 4;

  /** A wider row counts as one narrow row for each so many bytes. */
  private static final double NARROW_BYTES = 48;

  /** Fewer narrow rows are shuffled in the time that the filter's jobs take to start. */
  private static final long LEAST_DROPPED_ROWS = 1 << 19;

  /** At 1 Gbit/s, a shuffled row takes about so many times as long as on one machine. */
  private static final double LINK_COST = 4;

  private static final Reducer BLOOM = new BloomReducer();

  private AutoReducer() {}

  /**
   * The filter, if it pays. One that would exceed the driver's cap is made smaller.
   *
   * @param partnerless the share of the target's rows that have no partner
   * @param readsTwice whether the rejected rows must be read again for the result
   */
  public static Optional<BuiltReducer> choose(
      JoinOptions options,
      CachedKeys source,
      SideRows target,
      double partnerless,
      boolean readsTwice) {
    boolean forTime = options.goal() == Goal.TIME;
    long keys = source.distinctKeys();
    SparkContext context = source.context();
    int copies =
        Math.min(context.defaultParallelism(), BuiltReducer.MAX_BUILDERS)
            + context.getExecutorMemoryStatus().size();
    double operations = source.rows() + target.count() * (readsTwice ? 2 : 1);
    Predicate<ReducerOptions> pays =
        sized -> {
          ReducerDesign design = BLOOM.design(sized, keys);
          double dropped = partnerless * (1 - design.falsePositiveRate().orElseThrow());
          return forTime
              ? savesTime(
                  dropped * narrowRows(target) * (context.isLocal() ? 1 : LINK_COST), operations)
              : dropped * target.bytes()
                  > (double) BuiltReducer.predictedBytes(design, keys) * copies;
        };
    // The ladder would otherwise offer layouts that do not merge, whose keys all pass the driver.
    ReducerOptions asked =
        options
            .with("filter", FilterSizing.layout(options.reducerOptions()).name())
            .reducerOptions();
    return (forTime
            ? quickest(asked, keys, context, partnerless * target.bytes())
            : FilterSizing.leastBytes(asked, keys, copies, partnerless * target.bytes()))
        .flatMap(wanted -> fitted(wanted, asked, keys, DriverLimit.of(context)))
        .filter(pays)
        .map(sized -> BuiltReducer.build(options, new ReducerChoice(BLOOM, sized), source));
  }

  /**
   * Whether it may pay to cache a reducer's survivors, for a filter of their keys on its source.
   * Links do not count here: a cluster slows those two further jobs as much as it does a shuffle.
   */
  public static boolean mayPayBack(SideRows source, SideRows survivors, double partnerless) {
    return savesTime(
        partnerless * narrowRows(source) - narrowRows(survivors) / 2,
        source.count() + survivors.count());
  }

  /** The filter of a block that the driver is about to broadcast. */
  public static BuiltReducer of(
      JoinOptions options, SparkContext context, byte[] block, RowFormat format) {
    LongStream.Builder codes = LongStream.builder();
    Blocks.iterator(block, format.newRow())
        .forEachRemaining(row -> codes.add(format.code((UnsafeRow) row)));
    return BuiltReducer.build(
        options,
        new ReducerChoice(BLOOM, options.reducerOptions()),
        context,
        Run.ofCodes(codes.build().toArray()));
  }

  /**
   * On a cluster the busiest link decides. The filter's parts and first copies pass through the
   * driver's, whereas a shuffle spreads over all links and leaves some rows on their host.
   */
  private static Optional<ReducerOptions> quickest(
      ReducerOptions asked, long keys, SparkContext context, double savedBytes) {
    double executors = context.getExecutorMemoryStatus().size() - 1.0;
    if (executors < 2) {
      return Optional.of(asked);
    }
    double copies = Math.min(context.defaultParallelism(), BuiltReducer.MAX_BUILDERS) + 2.0;
    return FilterSizing.leastBytes(
        asked, keys, copies, savedBytes * (executors - 1) / (executors * executors));
  }

  private static double narrowRows(SideRows side) {
    return Math.max(side.count(), side.bytes() / NARROW_BYTES);
  }

  private static boolean savesTime(double droppedRows, double operations) {
    return droppedRows >= LEAST_DROPPED_ROWS && droppedRows * SHUFFLE_COST > operations;
  }

  /** The wanted size, or else the largest step of the ladder that the driver can take. */
  private static Optional<ReducerOptions> fitted(
      ReducerOptions wanted, ReducerOptions asked, long keys, DriverLimit limit) {
    Predicate<ReducerOptions> fits =
        sized -> BuiltReducer.predictedBytes(BLOOM.design(sized, keys), keys) <= limit.bytes();
    return fits.test(wanted)
        ? Optional.of(wanted)
        : FilterSizing.ladder(asked, keys, true).stream()
            .filter(fits)
            .reduce((smaller, larger) -> larger);
  }
}
