package joinlab.stream;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import joinlab.relation.JoinType;
import joinlab.relation.Names;
import joinlab.source.Fixture;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StreamedRowsTest {
  private static final JoinType[] TYPES = JoinType.values();
  private static final List<String> REDUCERS = List.of("auto", "bloom", "semijoin", "ideal");
  private static final List<String> PIECES = List.of("\n", "\r\n", ",", "\"", "é", " x", "word");

  @TempDir Path folder;

  /** An empty key is NULL. */
  private record Row(String key, String part, String text) {
    String joinKey() {
      return key + "|" + part;
    }

    @Override
    public String toString() {
      return text + "|" + joinKey();
    }
  }

  /** Every type, with either side the larger, on integer, text and composite keys. */
  static IntStream seeds() {
    return IntStream.range(0, TYPES.length * 2 * 3);
  }

  /** Nearly all of the larger file's bytes are quoted, so its chunks end inside quoted fields. */
  @ParameterizedTest
  @MethodSource("seeds")
  void streamedAndLoadedJoinsGiveTheRowsOfAMap(int seed) throws IOException {
    Random random = new Random(seed);
    JoinType type = TYPES[seed % TYPES.length];
    boolean leftIsLarger = seed / TYPES.length % 2 == 0;
    int keyKind = seed / TYPES.length / 2;
    List<Row> larger = rows(random, 3_000, 240, keyKind);
    List<Row> smaller = rows(random, 1 + random.nextInt(1_500), 3, keyKind);
    List<Row> left = leftIsLarger ? larger : smaller;
    List<Row> right = leftIsLarger ? smaller : larger;
    Outcomes join =
        new Outcomes(
            file("left.csv", left),
            file("right.csv", right),
            Fixture.options(keyKind == 2 ? "key part" : "key", "quotes:both"),
            Map.of(
                "type", Names.of(type),
                "reduce", REDUCERS.get(random.nextInt(REDUCERS.size())),
                "workers", String.valueOf(1 + random.nextInt(4))));

    List<String> expected = expected(left, right, type);

    assertThat(join.streamed()).isEqualTo(expected);
    assertThat(join.loaded()).isEqualTo(expected);
  }

  private static List<Row> rows(Random random, int count, int pieces, int keyKind) {
    List<Row> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      StringBuilder text = new StringBuilder("a");
      random
          .ints(random.nextInt(pieces), 0, PIECES.size())
          .forEach(i -> text.append(PIECES.get(i)));
      // One word makes a batch of integers a batch of text.
      String prefix = keyKind == 1 || random.nextInt(4_000) == 0 ? "k" : "";
      String key = random.nextInt(20) == 0 ? "" : prefix + random.nextInt(2_000);
      rows.add(new Row(key, keyKind == 2 ? "p" + random.nextInt(2) : "p", text + "z"));
    }
    return rows;
  }

  private Path file(String name, List<Row> rows) throws IOException {
    StringBuilder csv = new StringBuilder("text,key,part\n");
    for (Row row : rows) {
      CSVFormat.DEFAULT.printRecord(csv, row.text, row.key, row.part);
    }
    return new Fixture(folder).file(name, csv.toString());
  }

  private static List<String> expected(List<Row> left, List<Row> right, JoinType type) {
    Map<String, List<Row>> lefts = byKey(left);
    Map<String, List<Row>> rights = byKey(right);
    List<String> rows = new ArrayList<>();
    for (Row row : left) {
      List<Row> partners = rights.getOrDefault(row.joinKey(), List.of());
      if (type == JoinType.SEMI || type == JoinType.ANTI) {
        if (partners.isEmpty() == (type == JoinType.ANTI)) {
          rows.add(row.toString());
        }
      } else if (partners.isEmpty() && (type == JoinType.LEFT || type == JoinType.FULL)) {
        rows.add(row + "|||");
      } else {
        partners.forEach(partner -> rows.add(row + "|" + partner));
      }
    }
    if (type == JoinType.RIGHT || type == JoinType.FULL) {
      right.stream()
          .filter(row -> !lefts.containsKey(row.joinKey()))
          .forEach(row -> rows.add("|||" + row));
    }
    return rows.stream().sorted().toList();
  }

  private static Map<String, List<Row>> byKey(List<Row> rows) {
    return rows.stream().filter(row -> !row.key.isEmpty()).collect(groupingBy(Row::joinKey));
  }
}
