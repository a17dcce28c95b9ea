package joinlab.source.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import joinlab.relation.Table;
import joinlab.source.Fixture;
import joinlab.source.csv.text.Delimiter;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Commons CSV writes random tables of several chunks, and reads back the rows that we hold. */
class RandomCsvTest {
  private static final List<String> PIECES =
      List.of(
          ",",
          ";",
          "\t",
          "|",
          "\"",
          "\"\"",
          "\n",
          "\r",
          "\r\n",
          " ",
          "\\",
          "é",
          "𝄞",
          "a",
          "bcdefghij",
          "0");
  private static final int ROWS = 30_000;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Delimiter.class)
  void everyValueSurvives(Delimiter delimiter) throws IOException {
    Random random = new Random(delimiter.symbol);
    List<List<String>> rows =
        IntStream.range(0, ROWS)
            .mapToObj(row -> List.of(value(random), "k" + row, value(random), value(random)))
            .toList();
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      CSVFormat format =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter((char) delimiter.symbol)
              .setRecordSeparator(lineEnd)
              .setQuoteMode(random.nextBoolean() ? QuoteMode.ALL : QuoteMode.MINIMAL)
              .setHeader("a", "id", "b", "c")
              .get();
      StringBuilder text = new StringBuilder();
      new CSVPrinter(text, format).printRecords(rows);
      assertThat(text.length()).isGreaterThan(2 * CsvFile.CHUNK_BYTES);

      Table table = new Fixture(folder).read(text.toString(), "id\nk1\n", "id").tables().left();

      try (CSVParser parser =
          CSVParser.parse(String.join("\n", Fixture.rows(table)), CSVFormat.DEFAULT)) {
        assertThat(parser.stream().map(CSVRecord::toList).toList()).isEqualTo(rows);
      }
      assertThat(IntStream.range(0, ROWS))
          .allMatch(row -> table.keys().get(0).text(row).equals("k" + row));
    }
  }

  @Test
  void strayQuotesDoNotMoveTheCutsBetweenChunks() {
    String rows = "1,5\" disk\n2,\"a\nb\"\n".repeat(100_000);
    Table table = new Fixture(folder).read("id,x\n" + rows, "id\n1\n", "id").tables().left();
    assertThat(
            Fixture.rows(table).stream()
                .collect(Collectors.groupingBy(row -> row, Collectors.counting())))
        .isEqualTo(Map.of("1,\"5\"\" disk\"", 100_000L, "2,\"a\nb\"", 100_000L));
  }

  private static String value(Random random) {
    return random
        .ints(random.nextInt(8), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}
