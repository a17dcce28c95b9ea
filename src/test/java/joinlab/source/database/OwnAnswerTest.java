package joinlab.source.database;

import static joinlab.source.database.Server.MARIADB;
import static joinlab.source.database.Server.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every join type and reducer, for each kind of key, against the answer of the server's own join.
 */
@Tag("databases")
class OwnAnswerTest {
  private static final List<String> TYPES =
      List.of("inner", "left", "right", "full", "semi", "anti");
  private static final String EXACT = " collate utf8mb4_nopad_bin";
  private static final int FILLERS = 60;

  @TempDir Path folder;
  private boolean reduces;

  /**
   * @param edges values that both tables hold; a | parts the columns of a composite key
   * @param filler further values, a few of which the smaller table holds
   */
  record Kind(String postgresql, String mariadb, List<String> edges, IntFunction<String> filler) {
    @Override
    public String toString() {
      return postgresql;
    }
  }

  static Stream<Kind> kinds() {
    return Stream.of(
        new Kind(
            "k int",
            "k int",
            List.of("0", "-1", "-2147483648", "2147483647"),
            i -> "" + (i - 30) * 7),
        new Kind(
            "k bigint",
            "k bigint",
            List.of("-9223372036854775808", "9223372036854775807", "9007199254740993", "0"),
            i -> "" + (9007199254740960L + i)),
        new Kind(
            "k numeric(20,0)",
            "k bigint unsigned",
            List.of("18446744073709551615", "9223372036854775808", "0"),
            i -> "184467440737095515" + (10 + i)),
        new Kind(
            "k numeric(38,6)",
            "k decimal(38,6)",
            List.of("0", "-0.5", "100", "7.50", "0.000001", "12345678901234567890123456789012.5"),
            i -> i + ".25"),
        new Kind(
            "k text",
            "k varchar(100)" + EXACT,
            List.of(
                "a", "A", "ä", "日本", "😀", "o'hara", "a\"b", "a,b", "{x}", "a\\b", "a\tb", "a\nb",
                "NULL", "x'); --", "%"),
            i -> "key-" + "x".repeat(i % 30) + i),
        new Kind(
            "k char(8)", "k char(8)" + EXACT, List.of("a", "A", "é", "12345678"), i -> "c" + i),
        new Kind(
            "k uuid",
            "k uuid",
            List.of("00000000-0000-0000-0000-000000000000", "f0010203-0405-4607-8809-0a0b0c0d0e0f"),
            i -> "%08x-0000-1000-8000-%012x".formatted(i * 77777, i)),
        new Kind(
            "k date",
            "k date",
            List.of("1000-01-01", "1582-10-10", "1969-12-31", "9999-12-31"),
            i -> (1990 + i) + "-02-28"),
        new Kind(
            "k timestamp",
            "k datetime(6)",
            List.of("2024-01-31 00:00:00", "2024-03-31 02:30:00.25", "1960-01-01 10:00:10.000001"),
            i -> "2024-01-01 10:%02d:00.5".formatted(i)),
        new Kind(
            "k timestamptz",
            "k timestamp(3) null",
            List.of("2024-01-31 00:00:00"),
            i -> "2024-01-01 10:%02d:10.12".formatted(i)),
        new Kind("k float8", "k double", List.of("0.1", "-1e300", "7"), i -> i + ".5"),
        new Kind(
            "k int, k2 text, k3 date",
            "k int, k2 varchar(20)" + EXACT + ", k3 date",
            List.of("1|a|2024-01-01", "1|A|2024-01-01", "-1|a|2024-01-02", "2|b|"),
            i -> i % 5 + "|w" + i % 7 + "|2024-01-0" + (1 + i % 2)),
        new Kind(
            "k text, k2 bigint",
            "k varchar(9)" + EXACT + ", k2 bigint",
            List.of("a1|1", "a|11"),
            i -> "t" + i % 4 + "|" + -i));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void givesTheServersOwnAnswer(Kind kind) throws IOException {
    reduces = !kind.postgresql.contains("float");
    List<String> columns = List.of("k", "k2", "k3").subList(0, kind.postgresql.split(", ").length);
    List<List<@Nullable String>> small =
        rows(kind, columns.size(), IntStream.of(1, 2, 2, 9, 33, FILLERS - 1, FILLERS - 2));
    List<List<@Nullable String>> large =
        rows(kind, columns.size(), IntStream.range(0, 10 * FILLERS).map(i -> i % (FILLERS - 2)));
    for (Server server : Server.values()) {
      server.execute(server.of("set time zone 'UTC'", "set time_zone = '+00:00'"));
      server.fill("a", server.of(kind.postgresql, kind.mariadb), small);
      server.fill("b", server.of(kind.postgresql, kind.mariadb), large);
      server.execute(
          "create index b_key on b (k)", server.of("analyze a, b", "analyze table a, b"));
    }
    String on = "--on " + String.join(" --on ", columns);
    Path csv =
        DatabaseJoins.csv(
            folder,
            "a_id," + String.join(",", columns),
            IntStream.range(0, small.size()).mapToObj(id -> line(id, small.get(id))));
    Path parquet = folder.resolve("a.parquet");
    DatabaseJoins.ok(
        POSTGRESQL.table("a"), POSTGRESQL.table("a"), "--on a_id --type semi --out " + parquet);

    for (String type : TYPES) {
      List<String> expected = ownAnswer(POSTGRESQL, type, columns);
      assertThat(ownAnswer(MARIADB, type, columns))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected);
      String options =
          on + " --type " + type + " --select a_id" + (isOneSided(type) ? "" : ",b_id");
      for (Server server : Server.values()) {
        for (String reducer : DatabaseJoins.REDUCERS) {
          String other = server.of(MARIADB, POSTGRESQL).table("a");
          for (Object left :
              type.equals("inner")
                  ? List.of(csv, parquet, other, server.table("a"))
                  : List.of(csv, other)) {
            check(
                left,
                server,
                options
                    + " --reduce "
                    + reducer
                    + (reducer.equals("fetch") ? " --fetch-batch 3" : ""),
                expected);
          }
        }
        check(csv, server, options, expected);
      }
    }
  }

  private void check(Object left, Server server, String options, List<String> expected)
      throws IOException {
    Path out = folder.resolve("out.csv");
    String summary = DatabaseJoins.ok(left, server.table("b"), options + " --out " + out).out();
    if (reduces && !options.matches(".*--type (right|full).*")) {
      assertThat(summary).as("%s with %s, %s", left, server, options).contains("in the database");
    }
    assertThat(Files.readAllLines(out).stream().skip(1))
        .as("%s with %s, %s", left, server, options)
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static boolean isOneSided(String type) {
    return type.equals("semi") || type.equals("anti");
  }

  private static List<String> ownAnswer(Server server, String type, List<String> columns) {
    String equal = String.join(" and ", columns.stream().map(k -> "a." + k + " = b." + k).toList());
    return server.lines(
        switch (type) {
          case "semi" -> "select a_id from a where exists (select 1 from b where " + equal + ")";
          case "anti" ->
              "select a_id from a where not exists (select 1 from b where " + equal + ")";
          case "full" ->
              "select a_id, b_id from a left join b on %s union select a_id, b_id from a right join b on %1$s"
                  .formatted(equal);
          default -> "select a_id, b_id from a " + type + " join b on " + equal;
        });
  }

  private static List<List<@Nullable String>> rows(Kind kind, int columns, IntStream fillers) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    Stream.concat(kind.edges.stream(), fillers.mapToObj(kind.filler))
        .map(
            key ->
                Arrays.stream(key.split("\\|", -1))
                    .map(cell -> cell.isEmpty() ? null : cell)
                    .toList())
        .forEach(rows::add);
    rows.add(Collections.nCopies(columns, null));
    return rows;
  }

  private static String line(int id, List<@Nullable String> cells) {
    return id
        + ","
        + String.join(
            ",",
            cells.stream()
                .map(cell -> cell == null ? "" : '"' + cell.replace("\"", "\"\"") + '"')
                .toList());
  }
}
