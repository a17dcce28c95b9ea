package joinlab.source.database;

import static joinlab.source.database.Server.MARIADB;
import static joinlab.source.database.Server.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import joinlab.cli.Invocation;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No collation, encoding or key option makes a reducer lose, repeat or hide a row. */
@Tag("databases")
class KeyRulesInServerTest {
  @TempDir Path folder;

  /** The last column lists the ids of the rows that match, or the option that a stop asks for. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
          text collate loose; varchar(9) collate utf8mb4_general_ci; a|A|á|b|a |B; a|A|B; ; 0 1 5
          text collate loose; varchar(9) charset latin1; a|A|é|É|€|?; a|A|é|€|日; ; 0 1 2 4
          text; varchar(9) charset utf8mb3; a|?|é|????; a|😀|é; ; 0 2
          varchar(9); varchar(9) charset utf16; a|A|😀; a|😀; ; 0 2
          mood; enum('a','b','C'); a|b|C; a|C|c|zz|1; --keys text; 0 2
          inet; inet6; ::1|::2; ::1|junk; ; 0
          bytea; varbinary(9); ab|AB|cd; ab|zz; ; 0
          bool; varchar(5); true|false; true|x; ; 0
          time; time(3); 10:00:00|10:00:00.25|11:00:00; 10:00:00|10:00:00.250; ; 0 1
          text; varchar(9) collate utf8mb4_turkish_ci; STRASSE|Straße|I|K|x|É; strasse|i|k|é; --ignore-case; 0 1 2 3 5
          text; varchar(9); x| a|a |é|b|a; a|é; --keys trimmed; 1 2 3 5
          text; varchar(9); 7|007|7.0|8|70e-1; 7|9; --keys number; 0 1 2 4
          text; varchar(9); 7|007|7.50|8; 07|7.5; --keys number; 0 1 2
          text; varchar(20); 2024-01-31|31 Jan 2024|2024-02-01; 2024-01-31; --keys date; 0 1
          int; int(5) zerofill; 7|8|9|1234; 007|8.0|9.5|n/a|99999999999999999999; ; 0 1
          int; int; 20240131|20240201; 2024-01-31; --keys date; 0
          int; year; 2024|1999; 2024|24|99; ; 0
          numeric; decimal(9,3); 1.5|1500|2; "1,5"|"2,00"|1e400; --decimal comma; 0 2
          numeric(9,2); decimal(9,2); 0.1|2|3|4|5|6; 0.1|0.1001|0.1002|2.0001; ; 0
          date; date; 2024-01-02|2024-02-01; 01/02/2024|31/12/2024; ; 1
          timestamp; datetime; 2024-01-31 00:00:00|2024-01-31 10:00:00; 2024-01-31|2024-01-31T11:00+01|2024-01-31 10:00:00.0000001; ; 0 1
          uuid; uuid; f0010203-0405-4607-8809-0a0b0c0d0e0f; F0010203-0405-4607-8809-0A0B0C0D0E0F|x; --ignore-case; 0
          text; varchar(9); 007|8|9; 7|8; ; --keys number
          text; varchar(9); 7|0008; 0007|0008; ; --keys number
          text; varchar(9); DE|FR|IT; de|fr; ; --ignore-case
          text; varchar(9); de | fr|it; de | fr|it; ; --keys trimmed
          """)
  void comparesAsTheJoinDoes(
      String postgresql,
      String mariadb,
      String stored,
      String sought,
      String options,
      String expected)
      throws IOException {
    POSTGRESQL.execute(
        "create collation if not exists loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
        "drop type if exists mood cascade",
        "create type mood as enum ('a', 'b', 'C')");
    Path keys =
        DatabaseJoins.csv(folder, "k,n", Stream.of(sought.split("\\|")).map(key -> key + ",1"));
    for (Server server : Server.values()) {
      server.fill(
          "b",
          "k " + server.of(postgresql, mariadb),
          Stream.of(stored.split("\\|")).map(List::of).toList());
      server.execute("create index b_key on b (k)");
      check(
          keys,
          server.table("(select b.*, repeat('x', 200) as pad from b)"),
          options == null ? "" : " " + options,
          expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"LATIN1", "SQL_ASCII", "WIN1251"})
  void takesKeysThatTheServersEncodingLacks(String encoding) throws IOException, SQLException {
    POSTGRESQL.execute(
        "drop database if exists encoded with (force)",
        "create database encoded template template0 locale 'C' encoding '" + encoding + "'");
    String foreign = encoding.equals("WIN1251") ? "ж" : "é";
    try (Connection admin =
            DriverManager.getConnection(POSTGRESQL.adminUrl().replace("/joinlab?", "/encoded?"));
        Statement statement = admin.createStatement()) {
      statement.execute(
          "create table b (b_id int, k text); insert into b values (0, 'a'), (1, '%s'), (2, '%1$sx'), (3, '?')"
              .formatted(foreign));
    }
    Path keys = DatabaseJoins.csv(folder, "k", Stream.of("a", foreign, "日本", "😀"));
    check(keys, POSTGRESQL.table("b").replace("/joinlab?", "/encoded?"), "", "0 1");
  }

  @Test
  void matchesValuesThatOnlyOneServerHas() throws IOException {
    POSTGRESQL.fill(
        "b",
        "k date",
        Stream.of("infinity", "0044-03-15 BC", "12024-01-01", "2024-01-01").map(List::of).toList());
    check(
        POSTGRESQL.table("(select k from b where b_id < 3 limit 3)"),
        POSTGRESQL.table("b"),
        "",
        "0 1 2");
    POSTGRESQL.fill(
        "b", "k numeric", Stream.of("NaN", "-Infinity", "1.10", "2").map(List::of).toList());
    check(
        POSTGRESQL.table("(select k from b where b_id < 3 limit 3)"),
        POSTGRESQL.table("b"),
        "",
        "0 1 2");
    MARIADB.fill(
        "b", "k date", Stream.of("0000-00-00", "2024-00-00", "2024-01-01").map(List::of).toList());
    check(
        DatabaseJoins.csv(folder, "k", Stream.of("0000-00-00", "2024-01-01")),
        MARIADB.table("b"),
        "",
        "0 2");
  }

  /** MariaDB keeps more digits of a quotient than it shows. */
  @Test
  void matchesAQuotientAsItIsShown() throws IOException {
    MARIADB.generate("b", "i as b_id", 100);
    MARIADB.execute("create or replace view thirds as select b_id, b_id / 3 as k from b");
    Path keys = DatabaseJoins.csv(folder, "k", Stream.of("0.3333", "0.6667", "1"));
    for (String table :
        List.of("thirds", "(select * from thirds)", "(select b_id, b_id / 3 k from b)")) {
      check(keys, MARIADB.table(table), "", "1 2 3");
    }
  }

  @ParameterizedTest
  @EnumSource
  void writesValuesAndOddNamesAsTheyAre(Server server) throws IOException {
    String odd = server.of("\"a\"\"`?;b\"", "`a\"``?;b`");
    server.fill(
        "b",
        odd + " int, t text, e text, z text, d decimal(5,2)",
        List.of(Arrays.asList("1", "x,\"y\"\n\\\tz", "", null, "7.5")));
    Path out = folder.resolve("out.csv");
    for (String reducer : DatabaseJoins.REDUCERS) {
      DatabaseJoins.ok(
          DatabaseJoins.csv(folder, "k", Stream.of(1)),
          server.table("b"),
          "--on k=2 --reduce " + reducer + " --out " + out);
      assertThat(Files.readString(out))
          .isEqualTo("k,b_id,\"a\"\"`?;b\",t,e,z,d\n1,0,1,\"x,\"\"y\"\"\n\\\tz\",\"\",,7.50\n");
    }
  }

  private void check(Object keys, String table, String options, String expected)
      throws IOException {
    List<String> reducers = List.of("none", "semijoin", "bloom", "fetch --fetch-batch 1");
    for (String reducer : reducers) {
      String all = "--on k --select b_id --reduce " + reducer + options;
      if (expected.startsWith("--")) {
        Invocation stopped = DatabaseJoins.run(keys, table, all);
        assertThat(stopped.err()).as("%s %s", table, reducer).contains(expected);
        assertThat(stopped.status()).isEqualTo(2);
      } else {
        assertThat(DatabaseJoins.rows(folder, keys, table, all))
            .as("%s %s", table, reducer)
            .containsExactlyInAnyOrder(expected.split(" "));
      }
    }
  }
}
