package joinlab.source.parquet.cell;

import java.util.List;
import java.util.function.Predicate;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.ColumnCursor;
import joinlab.source.parquet.page.ParquetFault;

/** A column of lists, maps or structs, whose leaves have any number of entries to a row. */
public final class NestedReader implements CellReader {
  private final List<LeafEntries> leaves;
  private final long groupRows;
  private final Cells cells;
  private final Bytes value = new Bytes();
  private CellWriter writer = CellWriter.COPY;

  /** Appends the next row's value, unless it is NULL. */
  private Predicate<Bytes> nextValue = out -> false;

  private long position;

  private NestedReader(List<ColumnCursor> cursors, long groupRows, Cells cells) {
    leaves = cursors.stream().map(LeafEntries::new).toList();
    this.groupRows = groupRows;
    this.cells = cells;
  }

  /** Each value as JSON, which then passes through the writer. */
  public static NestedReader ofJson(
      SchemaNode column, List<ColumnCursor> cursors, long rows, CellWriter writer, Cells cells) {
    NestedReader reader = new NestedReader(cursors, rows, cells);
    reader.writer = writer;
    reader.nextValue = new NestedJson(column, reader.leaves)::next;
    return reader;
  }

  /**
   * Each value as the entries of one leaf after the other, with the levels that they have under
   * {@link SchemaNode#nullable}. An entry is its repetition level, its definition level and its
   * value's length, in four bytes each, and then the value.
   */
  public static NestedReader ofEntries(
      SchemaNode column, List<ColumnCursor> cursors, long rows, Cells cells) {
    NestedReader reader = new NestedReader(cursors, rows, cells);
    int added = column.isOptional() ? 0 : 1;
    reader.nextValue =
        out -> {
          reader.leaves.forEach(leaf -> copyRow(leaf, added, out));
          return true;
        };
    return reader;
  }

  @Override
  public Cells read(long first, int[] rows, int count) {
    long[] spans = cells.startBatch(count);
    for (int i = 0; i < count; i++, position++) {
      for (; position < first + rows[i]; position++) {
        leaves.forEach(LeafEntries::skipRow);
      }
      value.setSize(0);
      spans[i] =
          nextValue.test(value)
              ? cells.add(writer, value.array(), 0, value.size())
              : cells.absent();
    }
    ParquetFault.require(
        position < groupRows || leaves.stream().noneMatch(LeafEntries::hasNext),
        "it has more values than its row group has rows");
    return cells;
  }

  private static void copyRow(LeafEntries leaf, int addedLevels, Bytes out) {
    ParquetFault.require(leaf.repetitionLevel() == 0, "its lists do not agree on where a row ends");
    do {
      out.putInt(leaf.repetitionLevel());
      out.putInt(leaf.definitionLevel() + addedLevels);
      int length = out.startLength();
      leaf.next(CellWriter.COPY, out);
      out.endLength(length);
    } while (leaf.repetitionLevel() > 0);
  }
}
