package joinlab.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableOutputTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 1 << 20, 6_000_001})
  void gzipIsOneMemberWhateverItsBlocks(int length) throws IOException {
    byte[] text = new byte[length];
    Random random = new Random(length);
    for (int at = 0; at < length; at += 50) {
      text[at] = (byte) random.nextInt();
    }
    Path file = folder.resolve("rows.csv.gz");
    TableOutput.write(file, out -> out.write(text));
    // By default, this reader stops after the first member.
    try (InputStream in = GzipCompressorInputStream.builder().setPath(file).get()) {
      assertThat(in.readAllBytes()).isEqualTo(text);
    }
  }

  @Test
  void tabSeparatedRowsKeepTheirValuesWhereverAWriteEnds() throws IOException {
    List<String> values = List.of("", "a", "plain words", "é", "a,b", "a\tb", "\"", "x\r\ny");
    Random random = new Random(1);
    List<List<String>> rows =
        Stream.generate(() -> random.ints(3, 0, values.size()).mapToObj(values::get).toList())
            .limit(2000)
            .toList();
    StringBuilder csv = new StringBuilder();
    rows.forEach(row -> csv.append(CSVFormat.DEFAULT.format(row.toArray())).append('\n'));
    byte[] text = csv.toString().getBytes(UTF_8);
    Path file = folder.resolve("rows.tsv");
    TableOutput.write(
        file,
        out -> {
          int at = 0;
          while (at < text.length) {
            int count = Math.min(text.length - at, random.nextInt(40));
            out.write(text, at, count);
            at += count;
          }
        });
    CSVFormat tabs = CSVFormat.DEFAULT.builder().setDelimiter('\t').get();
    try (CSVParser parser = CSVParser.parse(Files.readString(file), tabs)) {
      assertThat(parser.stream().map(CSVRecord::toList).toList()).isEqualTo(rows);
    }
  }
}
