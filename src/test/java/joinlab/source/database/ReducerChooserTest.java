package joinlab.source.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import joinlab.cli.Invocation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The cases are far from any break-even point, so they hold for any sensible costs. */
@Tag("databases")
class ReducerChooserTest {
  private static final int ROWS = 200_000;

  @TempDir Path folder;

  @BeforeAll
  static void fill() {
    for (Server server : Server.values()) {
      String columns =
          "i as k, i + 0 as plain, concat('k', i) as word, repeat('x', 100) as payload";
      server.generate("sales", columns, ROWS);
      server.execute(
          "alter table sales add primary key (k)",
          server.of("analyze sales", "analyze table sales"),
          "create or replace view sales_seen as select * from sales");
    }
  }

  @ParameterizedTest
  @EnumSource
  void fewKeysGoToTheIndexAndNothingElseIsAsked(Server server) throws IOException {
    Invocation join = join(server, "sales", keys(1, 100), "k");
    assertThat(join.out()).containsPattern("100 rows: (fetch|semijoin) in the database");
    assertThat(DatabaseJoins.total(join, "sent")).isLessThan(40_000);
  }

  @ParameterizedTest
  @EnumSource
  void theSampleTellsManyMatchesFromFew(Server server) throws IOException {
    assertThat(join(server, "sales", keys(1, ROWS), "plain").out())
        .contains(ROWS + " rows: the whole table");
    // These match the table's first rows, so a sample of its start would see nothing but matches.
    Invocation few = join(server, "sales", keys(5000 - ROWS, ROWS), "plain");
    assertThat(few.out()).contains("bloom in the database");
    assertThat(DatabaseJoins.total(few, "fetched")).isLessThan(ROWS / 5);
  }

  @ParameterizedTest
  @EnumSource
  void textKeysAreSampledToo(Server server) throws IOException {
    Path words =
        DatabaseJoins.csv(
            folder, "id", LongStream.rangeClosed(1, ROWS / 4).mapToObj(i -> "k" + 4 * i));
    assertThat(advise(words, server.table("sales"), "--on", "id=word").out())
        .containsPattern("match rate +2\\d(\\.\\d+)?% +\\d+ of \\d+ sampled rows");
  }

  @ParameterizedTest
  @EnumSource
  void viewsAndQueriesAreReducedThoughTheyMayHaveNoSample(Server server) throws IOException {
    for (String table : new String[] {"sales_seen", "(select * from sales where k > 0)"}) {
      Invocation join = join(server, table, keys(-50_000, 60_000), "plain --bandwidth 100Mbit");
      assertThat(DatabaseJoins.total(join, "fetched")).isBetween(9_999L, ROWS / 5L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSlowLinkMakesTheFilterWorthSending(Server server) throws IOException {
    Path keys = keys(ROWS / 5, ROWS);
    assertThat(
            advise(keys, server.table("sales"), "--on", "id=plain", "--bandwidth", "1Mbit").out())
        .contains("Recommendation: bloom")
        .containsPattern("link .* stated");
  }

  @ParameterizedTest
  @EnumSource
  void adviceShowsTheSqlWithoutKeysAndLeavesTheTableWhereItIs(Server server) throws IOException {
    try (Relay relay = new Relay(server)) {
      String out = advise(keys(77_701, 50), server.table("sales", relay), "--on", "id=k").out();
      assertThat(out)
          .containsPattern("an index finds a key +yes")
          .containsPattern("select .*payload.* from sales t where ")
          .doesNotContain("77701", Server.PASSWORD);
      assertThat(relay.bytes()).isLessThan(ROWS * 100L / 10);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aJoinThatKeepsTheTableIsAdvisedToFetchIt(Server server) throws IOException {
    assertThat(advise(keys(1, 10), server.table("sales"), "--on", "id=k", "--type", "right").out())
        .contains("no reducer in the database")
        .containsPattern("(?m)from sales t$");
  }

  private Path keys(long first, int count) throws IOException {
    return DatabaseJoins.csv(folder, "id", LongStream.range(first, first + count).boxed());
  }

  private Invocation join(Server server, String table, Path keys, String column) {
    return DatabaseJoins.ok(
        keys, server.table(table), "--on id=" + column + " --out " + folder.resolve("out.csv"));
  }

  private static Invocation advise(Object... words) {
    Invocation advise =
        Invocation.of(Stream.concat(Stream.of("advise"), Stream.of(words)).toArray());
    assertThat(advise.status()).as(advise.err()).isZero();
    return advise;
  }
}
