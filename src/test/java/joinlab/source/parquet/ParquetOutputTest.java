package joinlab.source.parquet;

import static joinlab.source.parquet.ParquetWriters.query;
import static joinlab.source.parquet.ParquetWriters.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import joinlab.cli.Invocation;
import joinlab.source.Fixture;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DuckDB reads back what {@code --out} writes as Parquet. */
class ParquetOutputTest {
  private static final String EVERY_TYPE =
      """
      SELECT nullif(i, 3) AS k, (i % 100)::TINYINT AS tiny, 18446744073709551615::UBIGINT - i::UBIGINT AS big,
        (i / 8)::DECIMAL(9, 3) AS narrow, (i - 9)::DECIMAL(38, 5) AS wide, (i / 7)::FLOAT AS single,
        if(i % 5 = 0, 'nan'::DOUBLE, i / 7) AS real, if(i % 7 = 0, NULL, i % 2 = 0) AS truth,
        DATE '1969-12-01' + i::INT AS day, make_timestamp_ns(i * 1000003) AS moment,
        make_timestamptz(i * 1001) AS instant, TIME '01:02:03.000004' AS clock,
        to_days(i::INT) AS span, md5(i::VARCHAR)::UUID AS id, unhex('00ff') AS bytes,
        ['', NULL, 'a,"b"', '\\x00', '東京'][i % 5 + 1] AS word,
        if(i < 17000, 'same', 'n' || i) AS late, NULL::VARCHAR AS nothing,
        if(i % 4 = 0, NULL, [range(i % 3), NULL]) AS lists, {'a': ['x' || i], 'b': nullif(i % 2, 0)} AS struct,
        MAP {i: [true]} AS map
      FROM range(40000) t(i)""";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"--repeat=1", "--repeat=2", "--bandwidth=unlimited"})
  void everyTypeComesBackAsItWasWithNullsForMissingPartners(String way) {
    Path left = write(folder.resolve("l"), EVERY_TYPE);
    Path right =
        write(folder.resolve("r"), "SELECT 39900 + range // 2 AS r, [range] AS s FROM range(400)");
    Path out = join(left, right, "--on=k=r", "--type=full", way);
    String expected =
        "FROM read_parquet('%s') FULL JOIN read_parquet('%s') ON k = r".formatted(left, right);
    assertThat(types("FROM '" + out + "'")).isEqualTo(types(expected));
    assertThat(query("(FROM '%s' EXCEPT ALL %s) LIMIT 3", out, expected)).isEmpty();
    assertThat(query("SELECT count(*) FROM '%s'", out)).containsExactly("40300");
  }

  @Test
  void csvColumnsAreStringsAndLoseNothing() {
    Fixture files = new Fixture(folder);
    Path left = files.file("l.csv", "id,v,ID_1\n007,\"a,\"\"b\"\"\n\",1.50\n008,,\"\"\n");
    Path out = join(left, files.file("r.csv", "id;w\n007;x,y\n"), "--on=id", "--type=left");
    assertThat(query("SELECT name FROM parquet_schema('%s') WHERE converted_type = 'UTF8'", out))
        .containsExactly("id", "v", "ID_1", "id_2", "w");
    assertThat(query("FROM '%s' ORDER BY 1", out))
        .containsExactly("007|a,\"b\"\n|1.50|007|x,y", "008|null|null|null|null");
  }

  @Test
  void partsOfDifferentTypesGetOneThatHoldsThemAll() {
    write(
        folder.resolve("t/year=07/a"),
        "SELECT 1::INT k, 1.5::DECIMAL(4, 1) d, DATE '2024-01-31' t, 0.1::FLOAT f, -1 u, 'a' s");
    write(
        folder.resolve("t/year=08/b"),
        "SELECT 2::BIGINT k, 0.125::DECIMAL(20, 3) d, TIMESTAMP '1969-01-31 01:02:03.5' t, 0.1::DOUBLE f,"
            + " 18446744073709551615::UBIGINT u");
    Path right = write(folder.resolve("r"), "SELECT 9 AS k");
    Path out = join(folder.resolve("t"), right, "--on=k", "--type=anti");
    assertThat(types("FROM '" + out + "'"))
        .containsExactly(
            "k|BIGINT",
            "d|DECIMAL(20,3)",
            "t|TIMESTAMP",
            "f|DOUBLE",
            "u|DECIMAL(20,0)",
            "s|VARCHAR",
            "year|VARCHAR");
    assertThat(query("SELECT COLUMNS(*)::VARCHAR FROM '%s' ORDER BY 1", out))
        .containsExactly(
            "1|1.500|2024-01-31 00:00:00|0.10000000149011612|-1|a|07",
            "2|0.125|1969-01-31 01:02:03.5|0.1|18446744073709551615|null|08");
  }

  @Test
  void aValueThatTheCommonTypeCannotHoldLeavesNoFile() {
    write(folder.resolve("t/a"), "SELECT 1 k, DATE '9999-12-31' t");
    write(folder.resolve("t/b"), "SELECT 1 k, TIMESTAMP_NS '2024-01-31 01:02:03.000000001' t");
    Path out = folder.resolve("out.parquet");
    Path table = folder.resolve("t");
    Invocation run = Invocation.of("join", table, table, "--on=k", "--out", out);
    assertThat(run.err()).contains("'9999-12-31'", "does not fit", "'t");
    assertThat(folder.toFile().list()).containsExactly("t");
  }

  @Test
  void aRequiredColumnMayBecomeNull() throws IOException {
    Path left =
        ParquetWriters.writePlain(
            folder.resolve("l"),
            new SchemaElement("k").setType(Type.INT32),
            1,
            new byte[] {7, 0, 0, 0});
    Path out = join(left, write(folder.resolve("r"), "SELECT 8 AS r"), "--on=k=r", "--type=full");
    assertThat(query("FROM '%s' ORDER BY 1", out)).containsExactly("7|null", "null|8");
  }

  @Test
  void aColumnWithoutATypeGetsNone() throws IOException {
    Path left = write(folder.resolve("l"), "SELECT 1 AS k, NULL::INT AS n");
    ParquetWriters.editFooter(
        left,
        footer ->
            footer
                .getSchema()
                .get(2)
                .setLogicalType(LogicalType.UNKNOWN(new NullType()))
                .unsetConverted_type());
    Path out = join(left, left, "--on=k", "--type=semi");
    assertThat(query("SELECT logical_type FROM parquet_schema('%s') WHERE name = 'n'", out))
        .containsExactly("NullType()");
    assertThat(query("FROM '%s'", out)).containsExactly("1|null");
  }

  @Test
  void statisticsBoundTheValues() {
    Path left = write(folder.resolve("l"), EVERY_TYPE);
    Path out = join(left, left, "--on=k", "--type=semi");
    for (String column : List.of("k", "narrow", "day", "word", "late")) {
      assertThat(
              query(
                  """
                  SELECT min(cast_to_type(stats_min_value, v))::VARCHAR, max(cast_to_type(stats_max_value, v))::VARCHAR,
                    sum(stats_null_count)
                  FROM parquet_metadata('%1$s'), (SELECT %2$s AS v FROM '%1$s' LIMIT 1) WHERE path_in_schema = '%2$s'""",
                  out, column))
          .isEqualTo(
              query(
                  "SELECT min(%2$s)::VARCHAR, max(%2$s)::VARCHAR, count(*) - count(%2$s) FROM read_parquet('%1$s') WHERE k NOTNULL",
                  left, column));
    }
  }

  @Test
  void anEmptyJoinStillHasItsColumns() {
    Path left = write(folder.resolve("l"), "SELECT 1 AS k, DATE '2024-01-31' AS d");
    Path out = join(left, left, "--on=k", "--type=anti");
    assertThat(types("FROM '" + out + "'")).containsExactly("k|INTEGER", "d|DATE");
    assertThat(query("FROM '%s'", out)).isEmpty();
  }

  private Path join(Path left, Path right, String... options) {
    Path out = folder.resolve("out.parquet");
    Invocation run =
        Invocation.of(
            Stream.concat(Stream.of("join", left, right, "--out", out), Stream.of(options))
                .toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return out;
  }

  private static List<String> types(String query) {
    return query("SELECT column_name, column_type FROM (DESCRIBE %s)", query);
  }
}
