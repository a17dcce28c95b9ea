package joinlab.spark.plan;

import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.LocalTableScanExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.TableCacheQueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;

/** What a side's physical plan tells about reading it. */
final class Scans {
  /** These give the same rows again, at little cost, if their children and expressions do. */
  private static final Set<Class<?>> PLAIN =
      Set.of(
          WholeStageCodegenExec.class,
          InputAdapter.class,
          ColumnarToRowExec.class,
          ProjectExec.class,
          FilterExec.class,
          UnionExec.class,
          RangeExec.class,
          LocalTableScanExec.class,
          InMemoryTableScanExec.class,
          TableCacheQueryStageExec.class);

  private Scans() {}

  /** Columnar files and caches are. Text must be parsed again, and a database may have changed. */
  static boolean isRereadable(SparkPlan plan) {
    return plan.deterministic()
        && !isWatched(plan)
        && !plan.exists(Scans::isUnstableCache)
        && !plan.exists(
            node ->
                !PLAIN.contains(node.getClass())
                    && !(node instanceof LeafExecNode && node.supportsColumnar()));
  }

  /** Spark computes a lost partition of a cache anew, and a random value may then differ. */
  private static boolean isUnstableCache(SparkPlan node) {
    if (node instanceof TableCacheQueryStageExec stage) {
      return stage.plan().exists(Scans::isUnstableCache);
    }
    return node instanceof InMemoryTableScanExec scan
        && !scan.relation().cacheBuilder().logicalPlan().deterministic();
  }

  /**
   * Users would notice a second reading: their functions may be costly, and their metrics count.
   */
  static boolean isWatched(SparkPlan plan) {
    return plan.exists(
        node ->
            node instanceof CollectMetricsExec
                || Catalyst.list(node.expressions()).stream()
                    .anyMatch(value -> value.exists(UserDefinedExpression.class::isInstance)));
  }

  /** Spark's estimate of the size takes no account of a condition. */
  static boolean isFiltered(SparkPlan plan) {
    return plan.exists(
        node ->
            node instanceof FilterExec filter
                && !Catalyst.conjuncts(filter.condition()).allMatch(IsNotNull.class::isInstance));
  }
}
