package joinlab.join;

import static org.assertj.core.api.Assertions.assertThat;

import joinlab.partition.Partitioners;
import joinlab.relation.Table;
import joinlab.workload.Oracle;
import joinlab.workload.TablePair;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrays of a worker's tables, as they really are, against {@code --memory}. */
class MemoryBudgetTest {
  private static final long BUDGET = 60_000;

  @ParameterizedTest
  @CsvSource({
    "keys=scattered, type=inner",
    "keys=text left.zipf=1, type=left",
    "keys=composite left.hot_rows=3000 right.hot_rows=2000, type=semi bandwidth=unlimited",
    "keys=dense left.distinct=4000, type=full",
    "keys=scattered right.zipf=1.2, type=right placement=sites bandwidth=1Gbit"
  })
  void noWorkersTablesOutgrowTheBudget(String shape, String options) {
    TablePair tables = Joins.workload("left.rows=12000 right.rows=20000 " + shape);
    for (String partition : Partitioners.REGISTRY.names()) {
      check(tables.left(), tables.right(), options + " reduce=none partition=" + partition);
    }
    check(tables.left(), tables.right(), options);
  }

  @Test
  void anArrayAndAHashTableAreNotBothKept() {
    // The first pass needs an array of 32 KB, and the second a hash table that is larger still.
    Table mixed =
        Joins.table(1, 2100, row -> row < 1050 ? row * 4 : 4200 + (row - 1050) * 6 - row % 2);
    check(mixed, Joins.table(2, 5000, row -> row), "workers=1 reduce=none partition=broadcast");
  }

  @Test
  void autoTakesNoReducerThatOutgrowsTheBudget() {
    TablePair tables =
        Joins.workload("left.rows=40000 right.rows=80000 right.width=400 match_rate=0.01");
    String options = "placement=sites goal=bytes";
    JoinResult free = Joins.checked(tables.left(), tables.right(), options);
    JoinResult bounded = Joins.checked(tables.left(), tables.right(), options + " memory=20KB");
    assertThat(free.traffic().orElseThrow().reducerBytes()).isGreaterThan(40_000);
    assertThat(bounded.traffic().orElseThrow().reducerBytes()).isBetween(1L, 20L << 10);
  }

  private static void check(Table left, Table right, String text) {
    JoinOptions options = Joins.options("workers=3 memory=" + BUDGET + "B " + text);
    try (Joiner joiner = new Joiner(options)) {
      assertThat(joiner.join(left, right).answer())
          .as(text)
          .isEqualTo(Oracle.of(left, right).answer(options.type()));
      assertThat(joiner.largestTableBytes()).as(text).isBetween(1L, BUDGET);
    }
  }
}
