package joinlab.source.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.data.Percentage.withPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import joinlab.cli.Invocation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What crosses the sockets, against a relay's count. */
@Tag("databases")
class TrafficTest {
  private static final int ROWS = 100_000;
  private static final int KEYS = ROWS / 10;
  private static final int ROWS_PER_MATCH = 50;

  @TempDir Path folder;

  /** A tenth as many keys as rows, which 2% of the rows match. */
  private static LongStream keys() {
    return LongStream.rangeClosed(1, KEYS)
        .map(i -> i <= ROWS / ROWS_PER_MATCH ? i * ROWS_PER_MATCH : ROWS + i);
  }

  @ParameterizedTest
  @EnumSource
  void countsBothWaysAndFiltersMostBytes(Server server) throws IOException {
    server.generate("wide", "i as k, concat('customer-', i) as t, repeat('x', 77) as pad", ROWS);
    server.execute("create index wide_k on wide (k)");
    Path keys = DatabaseJoins.csv(folder, "k,t", keys().mapToObj(key -> key + ",customer-" + key));
    long whole = bytes(server, keys, "--on k --reduce none");

    assertThat(whole).isGreaterThan(100L * ROWS);
    assertThat(bytes(server, keys, "--on k --reduce bloom")).isLessThan(whole / 20);
    assertThat(bytes(server, keys, "--on t --reduce bloom")).isLessThan(whole / 10);
    assertThat(bytes(server, keys, "--on k --reduce semijoin")).isLessThan(whole / 10);
    assertThat(bytes(server, keys, "--on k --reduce fetch")).isLessThan(whole / 10);
    assertThat(bytes(server, keys, "--on k --reduce none --select right.k")).isLessThan(whole / 5);
    assertThat(bytes(server, keys, "--on k --bandwidth 1Mbit")).isLessThan(whole / 10);
  }

  /** Checks the summary of a streamed run and the row of a measured one, and returns the latter. */
  private long bytes(Server server, Path keys, String options) throws IOException {
    try (Relay relay = new Relay(server)) {
      Invocation join =
          DatabaseJoins.ok(
              keys, server.table("wide", relay), options + " --out " + folder.resolve("out.csv"));
      assertThat(join.out()).startsWith(ROWS / ROWS_PER_MATCH + " rows");
      assertThat(DatabaseJoins.total(join, "sent")).isCloseTo(relay.bytes(), withPercentage(3));
    }
    try (Relay relay = new Relay(server)) {
      Path stats = folder.resolve("stats.csv");
      DatabaseJoins.ok(keys, server.table("wide", relay), options + " --stats " + stats);
      Map<String, String> row = firstRow(stats);
      assertThat(row)
          .containsEntry("status", "ok")
          .containsEntry("output_rows", "" + ROWS / ROWS_PER_MATCH);
      assertThat(row.getOrDefault("emulated", "")).isEmpty();
      assertThat(Long.parseLong(row.get("bytes_sent"))).isCloseTo(relay.bytes(), withPercentage(3));
      return relay.bytes();
    }
  }

  @ParameterizedTest
  @EnumSource
  void passesTheShareOfRowsThatTheFormulaGives(Server server) throws IOException {
    Map<String, LongFunction<Object>> shapes =
        Map.of(
            "i", i -> i,
            "i * 1048576", i -> i << 20,
            "-i * 1000", i -> -i * 1000,
            "i % 300 * 4294967296 + (i - i % 300) / 300", i -> (i % 300 << 32) + i / 300,
            "concat('customer-', i)", i -> "customer-" + i);
    for (var shape : shapes.entrySet()) {
      server.generate(
          "shaped", shape.getKey().replace(" / ", server.of(" / ", " div ")) + " as k", ROWS);
      Path keys =
          DatabaseJoins.csv(
              folder, "k", LongStream.rangeClosed(1, KEYS).mapToObj(shape.getValue()));
      for (int[] size : new int[][] {{8, 1}, {8, 5}, {4, 3}}) {
        Invocation join =
            DatabaseJoins.ok(
                keys,
                server.table("shaped"),
                "--on k --reduce bloom --bits-per-key %d --hashes %d".formatted(size[0], size[1]));
        double expected = Math.pow(1 - Math.exp(-(double) size[1] / size[0]), size[1]);
        assertThat((DatabaseJoins.total(join, "fetched") - KEYS) / (double) (ROWS - KEYS))
            .as("%s at %d bits and %d hashes", shape.getKey(), size[0], size[1])
            .isCloseTo(expected, within(expected / 5));
      }
    }
  }

  /**
   * Each statement ends in a NUL or follows its length, so a key in its text would show beside it.
   */
  @ParameterizedTest
  @EnumSource
  void sendsKeysAsParameters(Server server) throws IOException {
    server.generate("named", "concat('key-', i) as k, repeat('x', 50) as pad", 100);
    Path keys = DatabaseJoins.csv(folder, "k", Stream.of("key-7", "x' or 'a' = 'a"));
    for (String reducer : List.of("semijoin", "fetch")) {
      try (Relay relay = new Relay(server)) {
        assertThat(
                DatabaseJoins.total(
                    DatabaseJoins.ok(
                        keys, server.table("named", relay), "--on k --reduce " + reducer),
                    "fetched"))
            .isOne();
        assertThat(relay.sent()).contains("key-7").doesNotContainPattern("(?i)select[ -~]*key-7");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void fetchesThroughAnIndex(Server server) throws Exception {
    String day = server.of("date '2000-01-01' + i::int", "date '2000-01-01' + interval i day");
    server.generate(
        "indexed",
        "i as k, concat('key-', i) as t, cast(concat('key-', i) as char(20)) as c, "
            + day
            + " as d",
        ROWS);
    for (String columns : List.of("k", "t", "c", "d, k")) {
      server.execute("create index by_%s on indexed (%s)".formatted(columns.charAt(0), columns));
    }
    server.execute(server.of("select pg_stat_force_next_flush()", "do 0"));
    Path keys =
        DatabaseJoins.csv(
            folder,
            "k,t,c,d",
            IntStream.rangeClosed(1, 2000)
                .mapToObj(
                    i ->
                        i
                            + ",key-"
                            + i
                            + ",key-"
                            + i
                            + ","
                            + LocalDate.of(2000, 1, 1).plusDays(i)));
    for (String on : List.of("k", "t", "c", "d --on k")) {
      long before = rowsRead(server);
      assertThat(DatabaseJoins.ok(keys, server.table("indexed"), "--reduce fetch --on " + on).out())
          .startsWith("2000 rows");
      // PostgreSQL's counts arrive as the session ends.
      for (int tries = 0; tries < 100 && rowsRead(server) == before; tries++) {
        Thread.sleep(100);
      }
      assertThat(rowsRead(server) - before).as(on).isBetween(2000L, ROWS / 10L);
    }
  }

  private static long rowsRead(Server server) {
    String query =
        server.of(
            "select pg_stat_get_tuples_returned('indexed'::regclass) + sum(idx_tup_read) from pg_stat_user_indexes where relname = 'indexed'",
            "select sum(cast(variable_value as signed)) from information_schema.global_status where variable_name = 'ROWS_READ'");
    return Long.parseLong(server.lines(query).get(0));
  }

  private static Map<String, String> firstRow(Path results) throws IOException {
    List<String[]> lines =
        Files.readAllLines(results).stream().map(line -> line.split(",", -1)).toList();
    return IntStream.range(0, lines.get(0).length)
        .boxed()
        .collect(Collectors.toMap(i -> lines.get(0)[i], i -> lines.get(1)[i]));
  }
}
