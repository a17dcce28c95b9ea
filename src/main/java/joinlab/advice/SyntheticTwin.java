package joinlab.advice;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import joinlab.io.OwnedFiles;
import joinlab.relation.LongColumn;
import joinlab.relation.Names;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.wire.EncodedRows;
import joinlab.workload.TablePair;
import joinlab.workload.Workload;
import joinlab.workload.distribution.FrequencyClasses;
import joinlab.workload.distribution.FrequencyClasses.Frequency;

/** The two files of a workload that has the shape of two tables and none of their values. */
record SyntheticTwin(String workload, String frequencies) {
  static final String WORKLOAD = "workload.yaml";
  static final String FREQUENCIES = "frequencies.csv";

  /** Integers count as dense if they fill one in so many of the values in their range. */
  private static final int DENSE_SPREAD = 4;

  /** Hot keys are neighbours if they lie within one such part of all keys' range. */
  private static final int CLUSTER_PARTS = 8;

  /** Fewer lie that close by chance in over 1% of tables. */
  private static final int CLUSTER_KEYS = 4;

  /** Empty if a table has no keys, since a workload cannot describe that. */
  static Optional<SyntheticTwin> of(TablePair tables, KeyCounts counts, JoinProfile facts) {
    if (facts.left().distinctKeys() == 0 || facts.right().distinctKeys() == 0) {
      return Optional.empty();
    }
    Map<Frequency, Long> classes = new HashMap<>();
    counts
        .classes()
        .forEach((rows, size) -> classes.put(new Frequency(rows.left(), rows.right()), size));
    int keys = Math.toIntExact(classes.values().stream().mapToLong(Long::longValue).sum());
    String keyKind = keyKind(tables, keys);
    // Unique keys multiply when the twin is scaled up, so they need room.
    boolean unique = facts.left().curve().rows(1) == 1 || facts.right().curve().rows(1) == 1;
    int keyWidth = keyWidth(tables.left(), keyKind, unique ? Integer.MAX_VALUE : keys);
    Map<String, String> fields = new LinkedHashMap<>();
    for (Side side : Side.values()) {
      TableProfile table = facts.table(side);
      String prefix = Names.of(side) + ".";
      fields.put(prefix + "rows", String.valueOf(table.rows()));
      fields.put(
          prefix + "width",
          String.valueOf(rowWidth(side.of(tables.left(), tables.right()), keyWidth)));
      if (table.nulls() > 0) {
        fields.put(prefix + "nulls", share(table.nulls(), table.rows()));
      }
    }
    fields.put("frequencies", FREQUENCIES);
    fields.put("keys", keyKind);
    fields.put("key_width", String.valueOf(keyWidth));
    if (hotKeysAreNeighbours(tables, facts)) {
      fields.put("clustered", "true");
    }
    return Optional.of(
        new SyntheticTwin(Workload.toYaml(fields), new FrequencyClasses(classes, true).toCsv()));
  }

  void write(Path folder) {
    OwnedFiles.writeString(folder.resolve(FREQUENCIES), frequencies);
    OwnedFiles.writeString(folder.resolve(WORKLOAD), workload);
  }

  private static String keyKind(TablePair tables, int keys) {
    Table left = tables.left();
    if (left.hasIntegerKey()) {
      return range(tables) < (double) DENSE_SPREAD * keys ? "dense" : "scattered";
    }
    return left.keys().size() == 2 && left.keys().stream().allMatch(LongColumn.class::isInstance)
        ? "composite"
        : "text";
  }

  /** LEFT's mean, unless generated keys need more to differ. A letter holds four bits. */
  private static int keyWidth(Table left, String kind, int keys) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(keys);
    int least =
        switch (kind) {
          case "text" -> (bits + 3) / 4;
          case "composite" -> 2 * (bits / 2 / Byte.SIZE + 1);
          default -> bits / Byte.SIZE + 1;
        };
    return width((double) left.keyBytes() / left.rows(), least);
  }

  /** Generated rows are equally wide and need no lengths, so their width takes in those bytes. */
  private static int rowWidth(Table table, int keyWidth) {
    double bytes = (double) table.rowBytes() / table.rows();
    if (bytes < Workload.MAX_WIDTH) {
      int count = Math.min(table.rows(), Run.BATCH);
      int[] sample = IntStream.range(0, count).map(i -> i * (table.rows() / count)).toArray();
      bytes += (double) EncodedRows.of(table, sample, count).framing().length / count;
    }
    return width(bytes, keyWidth);
  }

  private static int width(double bytes, int least) {
    return (int) Math.max(least, Math.min(Math.round(bytes), Workload.MAX_WIDTH));
  }

  /** Ranges put neighbours on one worker, and hashing spreads them more evenly than chance. */
  private static boolean hotKeysAreNeighbours(TablePair tables, JoinProfile facts) {
    if (!tables.left().hasIntegerKey() || facts.hotKeys().size() < CLUSTER_KEYS) {
      return false;
    }
    LongSummaryStatistics hot =
        facts.hotKeys().stream()
            .mapToLong(key -> Long.parseLong(key.values().get(0)))
            .summaryStatistics();
    return ((double) hot.getMax() - (double) hot.getMin()) * CLUSTER_PARTS < range(tables);
  }

  private static double range(TablePair tables) {
    LongColumn left = tables.left().integerKey();
    LongColumn right = tables.right().integerKey();
    return (double) Math.max(left.max(), right.max()) - (double) Math.min(left.min(), right.min());
  }

  /** With just enough digits to give the same count again, even when it is rounded down. */
  private static String share(long count, int rows) {
    return BigDecimal.valueOf(count + 0.5)
        .divide(BigDecimal.valueOf(rows), String.valueOf(rows).length() + 1, RoundingMode.UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
