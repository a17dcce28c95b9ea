package joinlab.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import joinlab.advice.KeyCounts.KeyRows;
import joinlab.cost.JoinCounts;
import joinlab.relation.JoinType;
import joinlab.relation.Side;
import joinlab.workload.TablePair;

/**
 * What two tables are like, counted exactly and without joining them.
 *
 * @param hotKeys those with the most rows in and out, the hottest first; none if all are unique
 */
public record JoinProfile(
    JoinType type, TableProfile left, TableProfile right, long outputRows, List<HotKey> hotKeys) {
  public static JoinProfile of(TablePair tables, KeyCounts counts) {
    JoinType type = counts.type();
    Map<KeyRows, Long> classes = counts.classes();
    long output =
        new KeyRows(tables.left().nulls().cardinality(), 0).output(type)
            + new KeyRows(0, tables.right().nulls().cardinality()).output(type)
            + outputOfKeys(classes, type);
    double inputRows = (double) tables.left().rows() + tables.right().rows();
    double outputRows = (double) Math.max(output, 1);
    List<HotKey> hotKeys = new ArrayList<>();
    for (KeyCounts.CountedKey key : counts.hottest()) {
      KeyRows rows = key.rows();
      hotKeys.add(
          new HotKey(
              key.values(),
              rows.left(),
              rows.right(),
              (rows.left() + rows.right()) / inputRows,
              rows.output(type) / outputRows));
    }
    return new JoinProfile(
        type,
        TableProfile.of(tables.left(), Side.LEFT, classes),
        TableProfile.of(tables.right(), Side.RIGHT, classes),
        output,
        List.copyOf(hotKeys));
  }

  public TableProfile table(Side side) {
    return side.of(left, right);
  }

  /** The hottest key's part of all rows in and out, which one worker gets unless it is split. */
  double hottestShareOfWork() {
    double input = (double) left.rows() + right.rows();
    return hotKeys.isEmpty()
        ? 0
        : (hotKeys.get(0).inputShare() * input + hotKeys.get(0).outputShare() * outputRows)
            / (input + outputRows);
  }

  /** What the cost model would otherwise count again. */
  JoinCounts counts() {
    return new JoinCounts(
        left.distinctKeys(), right.distinctKeys(), left.matchedRows(), right.matchedRows());
  }

  private static long outputOfKeys(Map<KeyRows, Long> classes, JoinType type) {
    return classes.entrySet().stream()
        .mapToLong(keys -> keys.getKey().output(type) * keys.getValue())
        .sum();
  }
}
