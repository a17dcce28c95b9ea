package joinlab.source.key;

import java.util.ArrayList;
import java.util.List;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.source.csv.text.ByteSearch;

/** Makes tables that differ from a loaded one in their keys alone. */
public final class KeyColumns {
  private KeyColumns() {}

  public static Table replace(Table table, int index, KeyColumn column) {
    List<KeyColumn> keys = new ArrayList<>(table.keys());
    keys.set(index, column);
    return with(table, keys);
  }

  static Table with(Table table, List<KeyColumn> keys) {
    return new Table(keys, table.nulls(), table.tags(), table.payload());
  }

  /**
   * Gives each key column one kind on both sides: text unless both are integers, and integers of 4
   * bytes where all fit, as a database would store them.
   */
  static ComparableTables alike(Table left, Table right) {
    List<KeyColumn> leftKeys = new ArrayList<>();
    List<KeyColumn> rightKeys = new ArrayList<>();
    for (int i = 0; i < left.keys().size(); i++) {
      if (left.keys().get(i) instanceof LongColumn a
          && right.keys().get(i) instanceof LongColumn b) {
        boolean narrow =
            Math.min(a.min(), b.min()) >= Integer.MIN_VALUE
                && Math.max(a.max(), b.max()) <= Integer.MAX_VALUE;
        int width = narrow ? Integer.BYTES : Long.BYTES;
        leftKeys.add(new LongColumn(a.values(), width, a.min(), a.max()));
        rightKeys.add(new LongColumn(b.values(), width, b.min(), b.max()));
      } else {
        leftKeys.add(KeyBuilder.asText(left.keys().get(i)));
        rightKeys.add(KeyBuilder.asText(right.keys().get(i)));
      }
    }
    return new ComparableTables(with(left, leftKeys), with(right, rightKeys));
  }

  static Table foldCase(Table table) {
    return with(
        table,
        table.keys().stream()
            .map(column -> column instanceof TextColumn texts ? foldCase(texts) : column)
            .toList());
  }

  private static KeyColumn foldCase(TextColumn column) {
    if (ByteSearch.isAscii(column.bytes(), 0, column.bytes().length)) {
      byte[] lower = column.bytes().clone();
      for (int at = 0; at < lower.length; at++) {
        lower[at] = (byte) Character.toLowerCase(lower[at]);
      }
      return new TextColumn(lower, column.offsets());
    }
    KeyBuilder folded = new KeyBuilder();
    for (int row = 0; row < column.size(); row++) {
      String text = column.text(row);
      // Binary keys that are no text have no letter case, and decoding would merge them.
      if (text.indexOf('\uFFFD') >= 0) {
        folded.add(column.bytes(), column.offsets()[row], column.offsets()[row + 1]);
      } else {
        folded.add(KeyText.foldCase(text));
      }
    }
    return KeyBuilder.asText(folded.take());
  }
}
