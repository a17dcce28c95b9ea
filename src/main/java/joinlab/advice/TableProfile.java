package joinlab.advice;

import java.util.HashMap;
import java.util.Map;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.RowSizes;

/**
 * The counts of one table.
 *
 * @param matchedRows the rows that have a partner in the other table
 * @param bytes all rows as they would cross a link, keys included
 */
public record TableProfile(
    int rows,
    int nulls,
    long matchedRows,
    long bytes,
    boolean bytesEstimated,
    RankCurve curve,
    ZipfFit zipf) {
  static TableProfile of(Table table, Side side, Map<KeyCounts.KeyRows, Long> classes) {
    Map<Integer, Long> keysByRows = new HashMap<>();
    long matched = 0;
    for (Map.Entry<KeyCounts.KeyRows, Long> keys : classes.entrySet()) {
      int rows = keys.getKey().in(side);
      keysByRows.merge(rows, keys.getValue(), Long::sum);
      matched += keys.getKey().in(side.other()) > 0 ? rows * keys.getValue() : 0;
    }
    RankCurve curve = new RankCurve(keysByRows);
    return new TableProfile(
        table.rows(),
        table.nulls().cardinality(),
        matched,
        table.rowBytes(),
        RowSizes.isEstimated(table),
        curve,
        ZipfFit.of(curve));
  }

  public int distinctKeys() {
    return curve.keys();
  }

  /** The share of all rows, NULLs included, that have a partner. */
  public double matchRate() {
    return share(matchedRows);
  }

  double share(long count) {
    return (double) count / Math.max(rows, 1);
  }
}
