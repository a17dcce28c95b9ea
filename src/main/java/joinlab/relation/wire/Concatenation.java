package joinlab.relation.wire;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import joinlab.relation.FillerPayload;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.PagedPayload;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;

/** Puts decoded messages together as the one table that their receiver joins. */
public final class Concatenation {
  private Concatenation() {}

  /** The parts end to end. There must be one at least, and any payload must be paged. */
  public static Table of(List<Table> parts) {
    int rows = parts.stream().mapToInt(Table::rows).sum();
    int[] tags = new int[rows];
    BitSet nulls = new BitSet();
    List<PagedPayload.RowPage> pages = new ArrayList<>();
    int at = 0;
    for (Table part : parts) {
      int first = at;
      System.arraycopy(part.tags(), 0, tags, first, part.rows());
      part.nulls().stream().forEach(row -> nulls.set(first + row));
      if (part.payload() instanceof PagedPayload paged) {
        pages.addAll(paged.pages());
      }
      at += part.rows();
    }
    List<KeyColumn> keys = new ArrayList<>();
    for (int i = 0; i < parts.get(0).keys().size(); i++) {
      int index = i;
      List<KeyColumn> columns = parts.stream().map(part -> part.keys().get(index)).toList();
      keys.add(
          columns.get(0) instanceof LongColumn first
              ? integers(columns, first.width(), rows)
              : texts(columns, rows));
    }
    return new Table(
        keys,
        nulls,
        tags,
        pages.isEmpty()
            ? new FillerPayload(rows, 0)
            : new PagedPayload(pages, RepeatedKeys.of(parts, rows)));
  }

  private static LongColumn integers(List<KeyColumn> columns, int width, int rows) {
    long[] values = new long[rows];
    int at = 0;
    LongSummaryStatistics bounds = new LongSummaryStatistics();
    for (KeyColumn column : columns) {
      LongColumn integers = (LongColumn) column;
      System.arraycopy(integers.values(), 0, values, at, column.size());
      if (column.size() > 0) {
        bounds.accept(integers.min());
        bounds.accept(integers.max());
      }
      at += column.size();
    }
    return rows == 0
        ? LongColumn.ofWidth(width, values)
        : new LongColumn(values, width, bounds.getMin(), bounds.getMax());
  }

  private static TextColumn texts(List<KeyColumn> columns, int rows) {
    byte[] bytes =
        new byte[Math.toIntExact(columns.stream().mapToLong(KeyColumn::wireBytes).sum())];
    int[] offsets = new int[rows + 1];
    int at = 0;
    for (KeyColumn column : columns) {
      TextColumn texts = (TextColumn) column;
      int start = offsets[at];
      System.arraycopy(texts.bytes(), 0, bytes, start, (int) texts.wireBytes());
      for (int row = 1; row <= texts.size(); row++) {
        offsets[++at] = start + texts.offsets()[row];
      }
    }
    return TextColumn.measured(bytes, offsets);
  }
}
