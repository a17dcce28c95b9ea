package joinlab.experiment.kind.database;

import java.util.List;
import java.util.Map;
import joinlab.relation.Answer;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.relation.Quantities;
import joinlab.relation.Table;
import joinlab.result.Row;

/**
 * A case's two tables, as SQL that the server runs. RIGHT does not depend on LEFT or on the match
 * rate, so a sweep over those loads it once. Each key is a hash of a number, its id.
 *
 * @param distinct RIGHT's keys, which take turns down the table
 * @param width of RIGHT's rows: the key, a tag of 4 bytes, and letters
 * @param index whether RIGHT has one on its key
 */
record LabTables(
    long leftRows,
    long rightRows,
    long distinct,
    int width,
    double matchRate,
    boolean textKeys,
    boolean index) {
  static final List<String> FIELDS =
      List.of(
          "left.rows",
          "right.rows",
          "right.distinct",
          "right.width",
          "match_rate",
          "keys",
          "index");

  private static final int TEXT_KEY_BYTES = 16;

  /** PostgreSQL compresses wider rows. */
  private static final int MAX_WIDTH = 1900;

  /** Tags are below this prime, so a product of two fits a bigint. */
  private static final long TAG_MODULUS = Integer.MAX_VALUE;

  private static final long TAG_FACTOR = 1_583_458_089;

  static LabTables of(Map<String, String> fields) {
    long rightRows = rows(fields, "right.rows", "", Table.MAX_ROWS);
    String keys = fields.getOrDefault("keys", "scattered");
    LabTables tables =
        new LabTables(
            rows(fields, "left.rows", "", Table.MAX_ROWS),
            rightRows,
            rows(fields, "right.distinct", String.valueOf(rightRows), rightRows),
            (int)
                Quantities.whole(
                    "right.width",
                    fields.getOrDefault("right.width", "100"),
                    TEXT_KEY_BYTES + Integer.BYTES + 1,
                    MAX_WIDTH),
            Quantities.positive("match_rate", fields.getOrDefault("match_rate", "1")),
            Names.find("keys", keys, List.of("scattered", "text")).equals("text"),
            Names.flag("index", fields.getOrDefault("index", "false")));
    if (tables.matchingKeys() < 1
        || tables.matchingKeys() > Math.min(tables.leftRows, tables.distinct)) {
      throw new BadInputException(
          "match_rate: that share of RIGHT's keys must be at least one, at most all, and no more"
              + " than LEFT has rows");
    }
    return tables;
  }

  /** The same shape as a generated workload. */
  Map<String, Object> workload() {
    return Map.of(
        "left.rows", leftRows,
        "left.width", keyBytes() + Integer.BYTES,
        "right.rows", rightRows,
        "right.width", width,
        "match_rate", matchRate,
        "keys", textKeys ? "text" : "scattered");
  }

  Row cells() {
    return Row.of(
        FIELDS,
        List.of(
            leftRows,
            rightRows,
            distinct,
            width,
            matchRate,
            textKeys ? "text" : "scattered",
            index));
  }

  /** LEFT's first rows match keys from all over RIGHT, and its other rows match none. */
  String leftQuery() {
    String id =
        "CASE WHEN n < %d THEN n * %d / %d ELSE %d + n END"
            .formatted(matchingKeys(), distinct, matchingKeys(), distinct);
    return "SELECT %s AS key, %s AS tag FROM %s".formatted(key(id), tag(), numbers(leftRows));
  }

  String rightQuery() {
    return "SELECT %s AS key, %s AS tag, rpad(to_hex(n), %d, 'ghijklmnop') AS payload FROM %s"
        .formatted(key("n % " + distinct), tag(), payloadBytes(), numbers(rightRows));
  }

  String keyType() {
    return textKeys ? "text" : "bigint";
  }

  /**
   * The inner join, by arithmetic on the ids alone. The digest sums the product of the tags and the
   * payload's length, so a contender must fetch every column.
   */
  Answer answer() {
    long rows = 0;
    long digest = 0;
    for (long left = 0; left < matchingKeys(); left++) {
      for (long right = left * distinct / matchingKeys(); right < rightRows; right += distinct) {
        rows++;
        digest += tag(left) * tag(right) + payloadBytes();
      }
    }
    return new Answer(rows, digest);
  }

  private long matchingKeys() {
    return Math.round(matchRate * distinct);
  }

  private int keyBytes() {
    return textKeys ? TEXT_KEY_BYTES : Long.BYTES;
  }

  private int payloadBytes() {
    return width - keyBytes() - Integer.BYTES;
  }

  private String key(String id) {
    String hash = "hashint8extended(" + id + ", 0)";
    return textKeys ? "lpad(to_hex(" + hash + "), " + TEXT_KEY_BYTES + ", '0')" : hash;
  }

  private static String tag() {
    return "((n + 1) * " + TAG_FACTOR + " % " + TAG_MODULUS + ")::integer";
  }

  private static long tag(long row) {
    return (row + 1) * TAG_FACTOR % TAG_MODULUS;
  }

  /** In a select list the series streams. In a FROM clause it would be stored first. */
  private static String numbers(long count) {
    return "(SELECT generate_series(0::bigint, " + (count - 1) + ") AS n) numbers";
  }

  private static long rows(Map<String, String> fields, String name, String fallback, long max) {
    return Quantities.whole(name, fields.getOrDefault(name, fallback), 1, max);
  }
}
