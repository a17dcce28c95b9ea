package joinlab.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import joinlab.join.JoinOptions;
import joinlab.relation.JoinType;
import joinlab.spark.engine.SparkSessions;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code auto} makes of tables whose answers are known by construction. */
class AutoChoiceTest {
  private static final int LARGE = 800_000;

  private SparkSession spark;

  @BeforeEach
  void start() {
    spark = SparkSessions.open("local[2]").newSession();
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "100KB");
    spark.conf().set("spark.sql.shuffle.partitions", 2);
    spark.conf().set("spark.sql.codegen.fallback", false);
  }

  @Test
  void aSmallSideIsLeftToSparkWithNoJobOfOurs() {
    Dataset<Row> large = keys(LARGE, "id");
    Dataset<Row> small = keys(100, "id");
    int start = jobs();
    large.join(small, "k").count();
    int sparks = jobs() - start;
    PlannedJoin join = plan(large, small, JoinType.INNER);
    assertThat(join.rows().count()).isEqualTo(100);
    assertThat(jobs() - start).isEqualTo(2 * sparks);
    assertThat(join.partition()).isEqualTo("broadcast");
  }

  /** The filter leaves 1,000 rows, of which Spark's estimate knows nothing. */
  @ParameterizedTest
  @CsvSource({"800000,300000", "300000,800000"})
  void aSideThatAFilterLeavesSmallIsBroadcast(int filtered, int other) {
    PlannedJoin join =
        plan(
            spark.range(0, filtered, 1, 10).selectExpr("id as k", "id as v"),
            keys(other, "id").withColumn("w", functions.col("k")),
            JoinType.INNER);
    Row sums =
        join.rows()
            .where("v % 300 = 0 and v < 300000")
            .selectExpr("count(*)", "sum(v + w)")
            .first();
    assertThat(sums).isEqualTo(RowFactory.create(1000L, 2 * 300 * 499_500L));
    assertThat(join.partition()).isEqualTo("broadcast");
  }

  /** Every task would build its own table of the 300,000 rows, which takes over 30 MB. */
  @ParameterizedTest
  @CsvSource({"2,1GB,broadcast", "12,1GB,hash", "2,20MB,hash"})
  void aMediumSideIsBroadcastToFewTasksThatHaveRoom(int tasks, String memory, String partition) {
    PlannedJoin join =
        SparkJoin.plan(
            keys(300_000, "id"),
            spark.range(0, 2 * LARGE, 1, tasks).selectExpr("id % 300000 as k"),
            List.of("k"),
            List.of("k"),
            JoinOptions.defaults().with("memory", memory));
    assertThat(join.rows().count()).isEqualTo(2 * LARGE);
    assertThat(join.partition()).isEqualTo(partition);
  }

  /** One row in 50 of the larger side has a partner. */
  @ParameterizedTest
  @CsvSource({"INNER,16000", "SEMI,16000", "LEFT,800000", "ANTI,784000", "FULL,804000"})
  void rowsWithoutAPartnerStayOutOfTheShuffle(JoinType type, long rows) throws TimeoutException {
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    PlannedJoin join = plan(keys(LARGE, "id"), keys(20_000, "id * 50"), type);
    AtomicLong shuffled = new AtomicLong();
    SparkListener meter =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd end) {
            shuffled.addAndGet(end.taskMetrics().shuffleWriteMetrics().bytesWritten());
          }
        };
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(meter);
    assertThat(join.rows().count()).isEqualTo(rows);
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().removeSparkListener(meter);
    assertThat(shuffled.get()).as("less than a byte for each row").isBetween(1L, (long) LARGE);
    assertThat(join.partition()).isEqualTo("hash");
    assertThat(join.reduction().passedRows()).isBetween(16_000L, 32_000L);
  }

  /** After a lost executor, the second reading of random keys could double or lose rows. */
  @ParameterizedTest
  @CsvSource({"id,true,true", "id + floor(rand()),true,false", "id + floor(rand()),false,false"})
  void onlyAStableCacheIsReadTwice(String key, boolean adaptive, boolean filtered) {
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    spark.conf().set("spark.sql.adaptive.enabled", adaptive);
    Dataset<Row> large = keys(LARGE, key).cache();
    try {
      large.count();
      PlannedJoin join = plan(large, keys(20_000, "id * 50"), JoinType.ANTI);
      assertThat(join.rows().count()).isEqualTo(784_000);
      assertThat(join.reduction().passedRows() < LARGE).isEqualTo(filtered);
    } finally {
      large.unpersist(true);
    }
  }

  @Test
  void theSurvivorsThinTheReducersOwnSource() {
    PlannedJoin join =
        plan(keys(2 * LARGE, "if(id % 50 = 0, id div 50, -id)"), keys(LARGE, "id"), JoinType.INNER);
    assertThat(join.rows().count()).isEqualTo(32_000);
    assertThat(join.joinedRows()).isBetween(64_000L, 100_000L);
    assertThat(spark.sparkContext().getPersistentRDDs().size()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "id % 50000, id, hash, 100000",
    "'if(id % 3 = 0, 0, id % 50000)', id, equalized, 100000",
    "'if(id >= 99000, 0, id)', 'if(id >= 49000, 0, id)', equalized, 1051000"
  })
  void keysAreCountedOnlyWhereOneIsFrequent(
      String larger, String smaller, String partition, long rows) {
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
    PlannedJoin join = plan(keys(100_000, larger), keys(50_000, smaller), JoinType.INNER);
    assertThat(join.rows().count()).isEqualTo(rows);
    assertThat(join.partition()).isEqualTo(partition);
  }

  /** Spark has no estimate of an RDD's size. */
  @ParameterizedTest
  @EnumSource(JoinType.class)
  void tablesOfUnknownSizeJoinEvenIfEmpty(JoinType type) {
    Dataset<Row> some = keys(30, "'k' || nullif(id % 20, 3)");
    Dataset<Row> unknown = spark.createDataFrame(some.rdd(), some.schema());
    Dataset<Row> none = spark.createDataFrame(some.where("k = ''").rdd(), some.schema());
    for (Dataset<Row> right : List.of(unknown, none)) {
      assertThat(HintTest.texts(plan(unknown, right, type).rows()))
          .isEqualTo(
              HintTest.texts(
                  unknown
                      .as("l")
                      .join(right.as("r"), functions.expr("l.k = r.k"), SparkJoin.typeName(type))));
    }
  }

  private Dataset<Row> keys(int rows, String key) {
    return spark.range(rows).selectExpr(key + " as k");
  }

  private int jobs() {
    return spark.sparkContext().dagScheduler().numTotalJobs();
  }

  private static PlannedJoin plan(Dataset<Row> left, Dataset<Row> right, JoinType type) {
    return SparkJoin.plan(
        left, right, List.of("k"), List.of("k"), JoinOptions.defaults().with("type", type));
  }
}
