package joinlab.join;

import static joinlab.join.Joins.checked;
import static joinlab.join.Joins.scattered;
import static joinlab.join.Joins.table;
import static joinlab.join.Joins.workload;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import joinlab.partition.BinHistogram;
import joinlab.partition.Binning;
import joinlab.partition.Partitioner;
import joinlab.partition.Partitioners;
import joinlab.relation.LongColumn;
import joinlab.relation.Table;
import joinlab.workload.TablePair;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs of the kinds that have unbalanced or broken other systems. */
class PartitionCasesTest {
  private static final double BALANCED = 1.05;
  private static final String EQUALIZED = "reduce=none partition=equalized ";

  static Stream<String> partitioners() {
    return Partitioners.all().stream().map(Partitioner::name);
  }

  /** Checks the rows under every partitioner, and returns what {@code equalized} did. */
  private static JoinResult underAll(Table left, Table right, String options) {
    partitioners()
        .forEach(name -> checked(left, right, "reduce=none partition=" + name + " " + options));
    return checked(left, right, EQUALIZED + options);
  }

  private static long replicatedRows(JoinResult result) {
    return result.workers().stream()
            .mapToLong(worker -> worker.buildRows() + worker.probeRows())
            .sum()
        - result.joinedRows();
  }

  @Test
  void aKeyThatIsHotOnlyInTheOutputIsSplit() {
    Table left = scattered(1, 1_003_000, row -> Math.min(row, 1_000_000));
    Table right = scattered(2, 1_003_000, row -> Math.min(row, 1_000_000));
    assertThat(underAll(left, right, "workers=8").imbalance()).isLessThan(BALANCED);
    assertThat(checked(left, right, "reduce=none partition=hash workers=8").imbalance())
        .isGreaterThan(6);
  }

  @Test
  void aKeyThatIsHotOnBothSidesGetsAGrid() {
    JoinResult result =
        checked(table(1, 100_000, row -> 7), table(2, 100_000, row -> 7), EQUALIZED + "workers=16");
    assertThat(result.answer().outputRows()).isEqualTo(10_000_000_000L);
    assertThat(result.imbalance()).isLessThan(BALANCED);
    // A 4 × 4 grid holds each row four times; slicing one side would hold the other 16 times.
    assertThat(replicatedRows(result)).isEqualTo(3 * 200_000);
    assertThat(result.peakMemoryBytes()).isLessThan(50_000_000);
  }

  @Test
  void nothingIsCutWhereWholeBinsBalance() {
    TablePair tables = workload("left.rows=20000 right.rows=600000 right.zipf=1.25 match_rate=0.5");
    JoinResult result = checked(tables.left(), tables.right(), EQUALIZED + "workers=2");
    assertThat(replicatedRows(result)).isZero();
    assertThat(result.imbalance()).isLessThan(BALANCED);
  }

  /** Both tables are long enough to be scattered in one pass, and the hot rows come last. */
  @ParameterizedTest
  @CsvSource({"inner,3000,3000", "full,3000,3000", "inner,1,250000", "left,250000,2"})
  void twoWorkersShareAKeyThatNoWholeBinCouldHold(String type, int leftHot, int rightHot) {
    Table left = scattered(1, 300_000, row -> row < 300_000 - leftHot ? row : -1);
    Table right = scattered(2, 300_000, row -> row < 300_000 - rightHot ? row : -1);
    JoinResult result = checked(left, right, EQUALIZED + "workers=2 type=" + type);
    assertThat(replicatedRows(result)).isPositive();
    assertThat(result.imbalance()).isLessThan(BALANCED);
  }

  @ParameterizedTest
  @CsvSource({
    "left.distinct=12000 right.zipf=1,12",
    "left.zipf=0.7 right.zipf=0.7,8",
    "right.zipf=2,256"
  })
  void thousandsOfSuspectsAreWeighedFairly(String skew, int workers) {
    TablePair tables = workload("left.rows=65536 right.rows=1000000 " + skew);
    assertThat(checked(tables.left(), tables.right(), EQUALIZED + "workers=" + workers).imbalance())
        .isLessThan(BALANCED);
  }

  @Test
  void underABudgetEqualizedCutsBucketsThatFit() {
    TablePair tables = workload("left.rows=60000 left.distinct=1500 right.rows=60001");
    String options = "reduce=none workers=2 memory=64KB partition=";
    assertThat(checked(tables.left(), tables.right(), options + "hash").overflowedBuckets())
        .isPositive();
    assertThat(checked(tables.left(), tables.right(), options + "equalized").overflowedBuckets())
        .isZero();
  }

  @Test
  void threeKeysKeepSixteenWorkersBusy() {
    assertThat(
            underAll(
                    scattered(1, 3, row -> row),
                    scattered(2, 400_000, row -> row % 3),
                    "workers=16")
                .imbalance())
        .isLessThan(BALANCED);
  }

  @Test
  void sortedInputWithTheHotKeyLastIsBalanced() {
    assertThat(
            underAll(
                    table(1, 50_001, row -> row),
                    table(2, 400_000, row -> Math.min(row / 4, 50_000)),
                    "workers=16")
                .imbalance())
        .isLessThan(BALANCED);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 32, 44})
  void keysWithAStrideLoadEvenly(int shift) {
    Table left = table(1, 1 << 18, row -> row << shift);
    Table right = table(2, 1 << 20, row -> (row % (1 << 18)) << shift);
    assertThat(checked(left, right, EQUALIZED + "workers=64").imbalance()).isLessThan(BALANCED);
    assertThat(checked(left, right, "reduce=none partition=hash workers=64").imbalance())
        .isLessThan(BALANCED);
  }

  @Test
  void aConstantColumnOfACompositeKeyReplicatesNothing() {
    LongColumn constant = LongColumn.of(new long[200_000]);
    LongColumn ids = LongColumn.of(LongStream.range(0, 200_000).toArray());
    JoinResult result =
        underAll(Table.of(1, constant, ids), Table.of(2, constant, ids), "workers=8");
    assertThat(replicatedRows(result)).isZero();
    assertThat(result.imbalance()).isLessThan(BALANCED);
  }

  @Test
  void nullKeysOfALeftJoinAreKeptOnceAndSpreadEvenly() {
    Table full = scattered(1, 300_000, row -> row);
    BitSet nulls = new BitSet();
    nulls.set(0, 180_000);
    JoinResult result =
        underAll(
            new Table(full.keys(), nulls, full.tags(), full.payload()),
            scattered(2, 300_000, row -> row),
            "type=left workers=8");
    assertThat(result.answer().outputRows()).isEqualTo(300_000);
    assertThat(result.imbalance()).isLessThan(BALANCED);
  }

  @ParameterizedTest
  @CsvSource({"left,310000", "semi,10001", "anti,9999"})
  void aHotKeyOnTheRightNeitherDoublesNorLosesLeftRows(String type, long rows) {
    Table left = scattered(1, 20_000, row -> row);
    Table right = scattered(2, 300_001, row -> Math.min(row, 10_000));
    assertThat(underAll(left, right, "workers=8 type=" + type).answer().outputRows())
        .isEqualTo(rows);
  }

  @Test
  void extremeKeysEmptyTablesAndIdleWorkers() {
    Table extremes = Table.of(1, LongColumn.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE));
    Table empty = Table.of(2, LongColumn.of());
    assertThat(underAll(extremes, extremes, "workers=9").answer().outputRows()).isEqualTo(4);
    assertThat(underAll(extremes, empty, "workers=9 type=anti").answer().outputRows()).isEqualTo(4);
    assertThat(underAll(empty, extremes, "workers=9").answer().outputRows()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0,2,same", "1,0,same", "0.6,0.6,same", "1,1,independent", "1.5,1.5,opposed"})
  void equalizedFollowsUnequalSpeedsUnderSkew(double leftZipf, double rightZipf, String hotKeys) {
    TablePair tables =
        workload(
            "left.rows=65536 right.rows=524288 left.zipf="
                + leftZipf
                + " right.zipf="
                + rightZipf
                + " hot_keys="
                + hotKeys);
    assertThat(checked(tables.left(), tables.right(), EQUALIZED + "speeds=1,2,4,8").imbalance())
        .isLessThan(BALANCED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,1,1,1,1,1,1,1", "1,1,2,4"})
  void theHistogramMethodSharesTheSmallerTableBySpeed(String speeds) {
    TablePair tables = workload("left.rows=200000 left.zipf=0.5 right.rows=200001");
    JoinResult result =
        checked(tables.left(), tables.right(), "reduce=none partition=histogram speeds=" + speeds);
    BinHistogram histogram = result.histogram().orElseThrow();
    long[] rows = new long[result.workers().size()];
    for (int bin = 0; bin < histogram.rows().length; bin++) {
      rows[histogram.owners()[bin]] += histogram.rows()[bin];
    }
    for (WorkerReport worker : result.workers()) {
      assertThat(rows[worker.worker()] / (200_000 * worker.speed() / 8)).isBetween(0.95, 1.05);
    }
  }

  @ParameterizedTest
  @MethodSource("partitioners")
  void anOverflowingBucketIsJoinedInPassesAndReported(String partition) {
    Table both = scattered(1, 6000, row -> Math.min(row, 3000));
    JoinResult result =
        checked(
            both,
            both,
            "reduce=none workers=2 memory=4KB bins-per-worker=2 partition=" + partition);
    assertThat(result.overflowedBuckets()).isPositive();
    assertThat(result.extraPasses()).isGreaterThanOrEqualTo(result.overflowedBuckets());
  }

  @ParameterizedTest
  @ValueSource(strings = {"scattered", "dense", "text"})
  void thousandsOfBucketsKeepEveryRow(String keys) {
    TablePair tables = workload("left.rows=100000 right.rows=600000 match_rate=0.7 keys=" + keys);
    for (String partition : List.of("hash", "histogram")) {
      assertThat(
              checked(
                      tables.left(),
                      tables.right(),
                      "reduce=none workers=2 memory=8KB partition=" + partition)
                  .buckets())
          .isGreaterThan(Binning.DIRECT_BINS);
    }
  }
}
