package joinlab.source.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static joinlab.source.parquet.ParquetWriters.query;
import static joinlab.source.parquet.ParquetWriters.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.cli.Invocation;
import joinlab.relation.Payload;
import joinlab.relation.Side;
import joinlab.source.Fixture;
import joinlab.source.RowBatch;
import joinlab.source.RowReader;
import joinlab.source.TableSource;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan leaves out what the join does not need, and nothing else. */
class ParquetScanTest {
  private static final int GROUP_ROWS = 2048;

  @TempDir Path folder;

  /** The row group is large enough to be divided. JoinLab's own files have many pages in one. */
  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2", "own"})
  void anyRowsOfAnyColumnsCanBeAskedFor(String writer) throws IOException {
    Path file =
        write(
            folder.resolve("t"),
            "SELECT range k, 'n' || nullif(range % 3, 0) a, range(range % 2) b, 'u' || range c FROM range(140000)",
            "ROW_GROUP_SIZE 200000",
            "PARQUET_VERSION " + writer.replace("own", "v1"));
    if (writer.equals("own")) {
      Path copy = folder.resolve("copy.parquet");
      Invocation.of("join", file, file, "--on=k", "--type=semi", "--out", copy);
      file = copy;
    }
    Random random = new Random(1);
    List<String> found = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    long keySum = 0;
    try (TableSource source = TableSource.open(file, Side.LEFT, Fixture.options("k"))) {
      RowReader reader = source.reader(List.of(3, 0, 2, 1));
      for (var next = reader.next(); next.isPresent(); next = reader.next()) {
        RowBatch batch = next.get();
        long[] keys = batch.keys().integerKey().values();
        keySum += Arrays.stream(keys, 0, batch.rows()).sum();
        double share = new double[] {0, 0, 0, 0, 0.001, 0.3, 1}[random.nextInt(7)];
        int[] rows =
            IntStream.range(0, batch.rows()).filter(row -> random.nextDouble() < share).toArray();
        Payload fields = batch.fields(rows, rows.length);
        for (int row : rows) {
          byte[] text = new byte[fields.length(row)];
          found.add(new String(text, 0, fields.copy(row, text, 0), UTF_8));
          long k = keys[row];
          expected.add(
              "u"
                  + k
                  + ","
                  + k
                  + (k % 2 == 0 ? ",[]," : ",[0],")
                  + (k % 3 == 0 ? "" : "n" + k % 3));
        }
      }
    }
    assertThat(keySum).isEqualTo(139_999L * 70_000);
    assertThat(found).isNotEmpty().isEqualTo(expected);
  }

  /** RIGHT has four row groups in key order, and LEFT has keys from the ends of two of them. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          i - 3000 | 2 |
          (i - 3000)::INT | 2 |
          (i::BIGINT + 2147478000)::UINTEGER | 1 |
          9223372036854772000::UBIGINT + i::UBIGINT | 0 |
          DATE '1965-01-01' + i::INT | 2 |
          TIMESTAMP '1965-01-01 12:00' + to_days(i::INT) | 2 |
          'customer number ' + lpad(i::VARCHAR, 5, '0') | 2 |
          chr(100 + i::INT) | 2 |
          'K' + lpad(i::VARCHAR, 5, '0') | 0 | --ignore-case
          ' K' + lpad(i::VARCHAR, 5, '0') | 0 | --keys=trimmed
          if(i = 2047, 'nan'::DOUBLE, i) | 0 |
          i | 0 | --type=right
          """)
  void rowGroupsAreSkippedOnlyWhereNoKeyCanMatch(String key, int skipped, String option) {
    String value = key.replace("' + l", "' || l");
    Path left =
        write(folder.resolve("l"), "SELECT " + value + " k FROM (VALUES (2047), (4096)) t(i)");
    String summary = join(left, sorted(value), option == null ? "--type=inner" : option);
    assertThat(summary)
        .contains(("--type=right".equals(option) ? 4 * GROUP_ROWS : 2) + " rows from");
    if (skipped == 0) {
      assertThat(summary).doesNotContain("row groups");
    } else {
      assertThat(summary).contains(skipped + " of 4 row groups");
    }
  }

  @Test
  void aBoundThatWasCutShortLosesNoRow() throws IOException {
    Path right = sorted("lpad(i::VARCHAR, 5, '0') || 'x'");
    editStatistics(right, bounds -> bounds.setMax_value(Arrays.copyOf(bounds.getMax_value(), 4)));
    Path left = write(folder.resolve("l"), "SELECT '02047x' k");
    assertThat(join(left, right)).contains("1 rows from", "3 of 4 row groups");
  }

  /** Early writers compared the bytes of strings with their signs. */
  @Test
  void theOlderBoundsOfStringsAreNotTrusted() throws IOException {
    Path right = sorted("['a', 'z', 'é'][i % 3 + 1]");
    editStatistics(
        right,
        bounds -> {
          bounds.clear();
          bounds.setMin("a".getBytes(UTF_8)).setMax("z".getBytes(UTF_8));
        });
    assertThat(join(write(folder.resolve("l"), "SELECT 'é' k"), right))
        .contains(
            query("SELECT count(*) FROM read_parquet('%s') WHERE k || '' = 'é'", right).get(0)
                + " rows from");
  }

  @Test
  void aStopForSpellingIsNotSkipped() {
    Path left = new Fixture(folder).file("l.csv", "k,v\nk00007,1\n");
    Invocation run =
        Invocation.of("join", left, sorted("'K' || lpad(i::VARCHAR, 5, '0')"), "--on=k");
    assertThat(run.err()).contains("letter case");
  }

  private Path sorted(String key) {
    return write(
        folder.resolve("r"),
        "SELECT " + key + " k FROM range(" + 4 * GROUP_ROWS + ") t(i)",
        "ROW_GROUP_SIZE " + GROUP_ROWS);
  }

  private static void editStatistics(Path file, Consumer<Statistics> edit) throws IOException {
    ParquetWriters.editFooter(
        file,
        footer ->
            footer
                .getRow_groups()
                .forEach(
                    group ->
                        edit.accept(group.getColumns().get(0).getMeta_data().getStatistics())));
  }

  private static String join(Path left, Path right, String... options) {
    Invocation run =
        Invocation.of(
            Stream.concat(Stream.of("join", left, right, "--on=k"), Stream.of(options)).toArray());
    assertThat(run.status()).as(run.err()).isZero();
    return run.out();
  }
}
