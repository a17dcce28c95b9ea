package joinlab.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import joinlab.join.JoinOptions;
import joinlab.join.Joiner;
import joinlab.relation.BadInputException;
import joinlab.relation.Side;
import joinlab.source.ReadOptions;
import joinlab.source.StreamedTables;
import joinlab.source.TableFiles;
import joinlab.source.TableSource;
import joinlab.source.csv.JoinedCsv;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** One join, streamed and loaded. Each gives its sorted rows and its notes, or else its refusal. */
record Outcomes(Path left, Path right, ReadOptions reading, JoinOptions options) {
  Outcomes(Path left, Path right, ReadOptions reading, Map<String, String> options) {
    this(
        left,
        right,
        reading.forRows(ReadOptions.RowUse.WRITTEN).forJoin(JoinOptions.of(options).type()),
        JoinOptions.of(options));
  }

  List<String> streamed() throws IOException {
    return streamed(Runtime.getRuntime().maxMemory());
  }

  List<String> streamed(long heapBytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> notes = new ArrayList<>();
    try (TableSource a = TableSource.open(left, Side.LEFT, reading);
        TableSource b = TableSource.open(right, Side.RIGHT, reading);
        StreamedTables tables = new StreamedTables(a, b, reading, heapBytes)) {
      StreamedJoin.run(
          tables,
          options,
          JoinedCsv.start(tables.schema(Side.LEFT), tables.schema(Side.RIGHT), out),
          notes::add);
      return rows(out, notes);
    } catch (BadInputException e) {
      return List.of("refused: " + e.getMessage());
    }
  }

  List<String> loaded() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Joiner joiner = new Joiner(options.with("partition", "hash").with("reduce", "none"))) {
      TableFiles files = TableFiles.read(left, right, reading);
      joiner.join(
          files.tables().left(),
          files.tables().right(),
          JoinedCsv.start(files.left(), files.right(), out));
      return rows(out, files.notes());
    } catch (BadInputException e) {
      return List.of("refused: " + e.getMessage());
    }
  }

  private static List<String> rows(ByteArrayOutputStream out, List<String> notes)
      throws IOException {
    try (CSVParser csv = CSVParser.parse(out.toString(UTF_8), CSVFormat.DEFAULT)) {
      List<String> rows =
          new ArrayList<>(csv.stream().skip(1).map(row -> String.join("|", row)).sorted().toList());
      rows.addAll(notes);
      return rows;
    }
  }
}
