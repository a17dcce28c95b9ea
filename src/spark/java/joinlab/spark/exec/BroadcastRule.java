package joinlab.spark.exec;

import java.util.Collection;
import joinlab.join.JoinOptions;
import joinlab.relation.JoinType;
import joinlab.relation.Side;
import joinlab.spark.plan.DriverLimit;
import joinlab.spark.plan.SideRows;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.internal.SQLConf;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Whether {@code auto} sends a side whole to every executor, where Spark itself would not. */
final class BroadcastRule {
  /** Every task builds its own table of a broadcast side. One of so many rows is cheap anywhere. */
  private static final long FEW_ROWS = 1 << 18;

  private static final long MOST_BYTES = 64L << 20;

  /** The part of Spark's memory pool that an executor's tables may match: a quarter of its heap. */
  private static final double POOL_SHARE = 0.5;

  private final JoinOptions options;
  private final JoinType type;
  private final SparkContext context;
  private final long threshold = SQLConf.get().autoBroadcastJoinThreshold();

  BroadcastRule(JoinOptions options, JoinType type, SparkContext context) {
    this.options = options;
    this.type = type;
    this.context = context;
  }

  /** No one task knows whether a broadcast row has a partner. A negative threshold forbids it. */
  boolean allows(Side side) {
    return options.request().partitioner().isEmpty()
        && !RuntimePlanner.namesReducer(options)
        && !type.tracksMatches(side)
        && threshold >= 0;
  }

  /**
   * A side of up to so many bytes is broadcast whatever the other is like. That is twice the
   * threshold, as Spark's estimates are of columns, which take half as much as rows.
   */
  long smallBytes() {
    return Math.min(2 * Math.min(Math.max(threshold, 0), MOST_BYTES), budgetBytes() / 2);
  }

  /**
   * Above Spark's threshold, the copies must be less than what a shuffle would move. So must the
   * rows of all the tasks' tables, unless each has few.
   *
   * @param matches the share of the probing rows that have a partner, and so would be shuffled
   */
  boolean pays(SideRows built, SideRows probing, double matches) {
    // The size and the free part of each executor's memory pool, and of the driver's.
    Collection<Tuple2<Object, Object>> pools =
        CollectionConverters.asJava(context.getExecutorMemoryStatus()).values();
    double copies = pools.size();
    double tableRows = built.count() * probing.rows().getNumPartitions();
    return built.bytes() <= budgetBytes()
        && (built.bytes() <= threshold || built.bytes() * copies <= probing.bytes() * matches)
        && (built.count() <= FEW_ROWS
            || (tableRows <= probing.count() * matches && fitsEveryTask(built, pools)));
  }

  private boolean fitsEveryTask(SideRows built, Collection<Tuple2<Object, Object>> pools) {
    long least = pools.stream().mapToLong(pool -> (Long) pool._1()).min().orElse(0);
    int slots =
        TaskSlots.of(context.conf())
            .count(context.defaultParallelism() / Math.max(pools.size() - 1, 1));
    return BuildChunk.heldBytes((long) built.bytes(), (long) built.count())
        <= least * POOL_SHARE / slots;
  }

  private long budgetBytes() {
    return Math.min(
        Math.min(MOST_BYTES, DriverLimit.of(context).bytes()),
        options.memory().orElse(Long.MAX_VALUE) / BuildChunk.MOST_HELD_PER_BYTE);
  }
}
