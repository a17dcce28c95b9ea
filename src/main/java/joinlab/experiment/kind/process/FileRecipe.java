package joinlab.experiment.kind.process;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.relation.Answer;
import joinlab.relation.Hashing;
import joinlab.relation.Names;
import joinlab.relation.Side;

/**
 * Two files such as users export. Each row has a number {@code i}, from which DuckDB computes its
 * fields. LEFT's keys are unique, and RIGHT's are drawn evenly from a range that holds them.
 *
 * @param columns of each table, with the key and the tag
 * @param quoted whether the texts hold commas and quotes
 */
record FileRecipe(
    long leftRows,
    long rightRows,
    double matchRate,
    Keys keys,
    int columns,
    boolean quoted,
    FileFormat format,
    long seed) {

  /** The SQL for each column of the key with the number {@code k}. Distinct numbers stay so. */
  enum Keys {
    /** Scattered by an odd factor, so that neither their order nor their range helps. */
    INTEGER("(k * 2654435761 % 4294967296)::BIGINT"),
    TEXT("md5(k::TEXT)::UUID::TEXT"),
    COMPOSITE("(k // 500 * 2654435761 % 4294967296)::BIGINT", "'S-' || k % 500");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> columns;

    Keys(String... columns) {
      this.columns = List.of(columns);
    }
  }

  Path file(Path folder, Side side) {
    return format.file(folder, Names.of(side));
  }

  /** Each pair of key columns, with this between them. */
  List<String> keyPairs(String equals) {
    return IntStream.range(0, keys.columns.size())
        .mapToObj(i -> key(Side.LEFT, i) + equals + key(Side.RIGHT, i))
        .toList();
  }

  String keyColumns(Side side) {
    return IntStream.range(0, keys.columns.size())
        .mapToObj(i -> key(side, i))
        .collect(joining(", "));
  }

  void write(Path folder) {
    DuckDbScript.run(
        List.of(
            FileFormat.copy(table(Side.LEFT), file(folder, Side.LEFT)),
            FileFormat.copy(table(Side.RIGHT), file(folder, Side.RIGHT))));
  }

  /** The inner join's answer, by arithmetic on the rows' numbers, with no file and no join. */
  Answer answer() {
    return answerOf(
        tag(Side.LEFT, "k"), tag(Side.RIGHT, "i"), numbers(Side.RIGHT) + " WHERE k < " + leftRows);
  }

  /** The answer that a file of joined rows holds. */
  static Answer answerIn(FileFormat format, Path joined) {
    return answerOf("left_tag::BIGINT", "right_tag::BIGINT", format.scan(joined, true));
  }

  private static Answer answerOf(String leftTag, String rightTag, String rows) {
    long[] numbers =
        DuckDbScript.run(
                List.of("SELECT count(*), sum(" + leftTag + " * " + rightTag + ") FROM " + rows))
            .numbers();
    return new Answer(numbers[0], numbers[1]);
  }

  private String table(Side side) {
    List<String> fields = new ArrayList<>();
    for (String key : keys.columns) {
      fields.add(key + " AS " + key(side, fields.size()));
    }
    fields.add(tag(side, "i") + " AS " + Names.of(side) + "_tag");
    while (fields.size() < columns) {
      int column = fields.size();
      fields.add(field(column, random(side, "i", column)) + " AS " + Names.of(side) + "_" + column);
    }
    return "SELECT " + String.join(", ", fields) + " FROM " + numbers(side);
  }

  private String numbers(Side side) {
    String key = side.of("i", random(side, "i", -1) + " % " + Math.round(leftRows / matchRate));
    return "(SELECT i, (%s)::UBIGINT AS k FROM range(%s) t(i))"
        .formatted(key, side.of(leftRows, rightRows));
  }

  private String field(int column, String random) {
    String word = "lower(hex(" + random + "))";
    return switch (column % 4) {
      case 0 -> "DATE '2020-01-01' + (" + random + " % 1500)::INT";
      case 1 -> quoted ? "'size 12\" box, ' || " + word : "'order note ' || " + word;
      case 2 -> "((" + random + " % 1000000)::INT / 100)::DECIMAL(8, 2)";
      default -> (quoted ? "'Smith, ' || " : "'name ' || ") + random + " % 100000";
    };
  }

  private String tag(Side side, String row) {
    return "(" + random(side, row, 0) + " % 2147483647)::BIGINT";
  }

  /** DuckDB's hash of several values mixes them weakly, so this hashes one. */
  private String random(Side side, String row, int column) {
    long stream = Hashing.random(seed, 2L * column + side.of(0, 1)) >>> 2;
    return "hash(" + row + "::BIGINT + " + stream + ")";
  }

  private static String key(Side side, int column) {
    return Names.of(side) + "_key" + (column + 1);
  }
}
