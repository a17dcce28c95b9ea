package joinlab.source.parquet;

import java.io.IOException;
import java.util.List;
import joinlab.source.ColumnType;
import joinlab.source.Schema;
import joinlab.source.key.KeyText;
import joinlab.source.parquet.cell.CellReader;
import joinlab.source.parquet.cell.CellText;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.cell.FlatReader;
import joinlab.source.parquet.cell.NestedReader;
import joinlab.source.parquet.cell.SchemaNode;
import joinlab.source.parquet.cell.StoredColumn;
import joinlab.source.parquet.cell.ValueFormat;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.ChunkPages;
import joinlab.source.parquet.page.ColumnCursor;
import joinlab.source.parquet.page.ParquetFault;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Opens the columns of one row group. None is touched until its cells are asked for. */
final class RowGroupReader {
  /**
   * A column for all rows of each batch, such as a key.
   *
   * @param cells those of the last reading: stored values if the column is flat, and else text
   * @param format gives a cell's text
   */
  record WholeColumn(int place, CellReader reader, Cells cells, ValueFormat format, boolean flat) {}

  private final ChunkPages.OpenFile file;
  private final TableColumns.FileColumns part;
  private final RowGroup group;
  private final Schema schema;
  private final ScanBuffers buffers;

  RowGroupReader(
      ChunkPages.OpenFile file, RowGroupSlice slice, Schema schema, ScanBuffers buffers) {
    this.file = file;
    this.part = slice.part();
    this.group = slice.group();
    this.schema = schema;
    this.buffers = buffers;
  }

  WholeColumn whole(int place) {
    SchemaNode column = part.stored().get(place);
    Cells cells = buffers.cells(Cells.Framing.LENGTHS);
    return new WholeColumn(
        place,
        open(place, CellWriter.COPY, false, cells),
        cells,
        format(place),
        column != null && !column.isNested());
  }

  /** A column as the rows hold it. */
  CellReader field(int place) {
    return open(place, fieldWriter(place), isStored(place), buffers.cells(framing(schema)));
  }

  /** The same, taken from a flat column's cells, which spares reading it twice. */
  CellReader field(WholeColumn whole) {
    int place = whole.place();
    Cells cells = buffers.cells(framing(schema));
    CellWriter writer = fieldWriter(place);
    return named(
        place,
        (first, rows, count) -> {
          cells.convert(whole.cells(), rows, count, writer);
          return cells;
        });
  }

  static Cells.Framing framing(Schema schema) {
    return schema.hasStoredRows() ? Cells.Framing.LENGTHS : Cells.Framing.COMMAS;
  }

  RuntimeException unreadable(int place, Exception failure) {
    return ParquetFile.unreadable(
        part.file().path(), "column " + KeyText.quote(schema.names().get(place)) + ": ", failure);
  }

  private boolean isStored(int place) {
    return schema.declared().get(place) instanceof StoredColumn;
  }

  private ValueFormat format(int place) {
    SchemaNode column = part.stored().get(place);
    return column == null || column.isNested()
        ? ValueFormat.BYTES
        : ValueFormat.of(column.element(), schema.types().get(place) == ColumnType.DOUBLE);
  }

  private CellWriter fieldWriter(int place) {
    ValueFormat format = format(place);
    if (isStored(place)) {
      return CellWriter.COPY;
    }
    if (!format.isBytes()) {
      return format.text();
    }
    return schema.hasStoredRows()
        ? (value, at, length, out) -> out.put(CellText.of(value, at, length))
        : CellText::writeField;
  }

  private CellReader open(int place, CellWriter writer, boolean asEntries, Cells cells) {
    SchemaNode column = part.stored().get(place);
    if (column == null || column.isAlwaysNull()) {
      String constant = part.constants().get(place);
      Bytes value = new Bytes();
      value.put(constant == null ? "" : constant);
      return (first, rows, count) -> {
        cells.fill(count, writer, value, constant != null);
        return cells;
      };
    }
    try {
      List<ColumnCursor> leaves = column.leaves().map(leaf -> cursor(column, leaf)).toList();
      if (!column.isNested()) {
        return named(place, new FlatReader(leaves.get(0), writer, cells));
      }
      return named(
          place,
          asEntries
              ? NestedReader.ofEntries(column, leaves, group.getNum_rows(), cells)
              : NestedReader.ofJson(column, leaves, group.getNum_rows(), writer, cells));
    } catch (RuntimeException e) {
      throw unreadable(place, e);
    }
  }

  private ColumnCursor cursor(SchemaNode column, SchemaNode leaf) {
    ColumnMetaData chunk = group.getColumns().get(leaf.firstLeaf()).getMeta_data();
    ParquetFault.require(
        chunk.getNum_values() >= group.getNum_rows(),
        "it has fewer values than its row group has rows");
    ParquetFault.require(
        column.isNested() || chunk.getNum_values() == group.getNum_rows(),
        "it has more values than its row group has rows");
    return new ColumnCursor(
        leaf.asLeaf(), new ChunkPages(file, chunk, buffers.stored()), buffers::bytes);
  }

  private CellReader named(int place, CellReader reader) {
    return (first, rows, count) -> {
      try {
        return reader.read(first, rows, count);
      } catch (IOException | RuntimeException e) {
        throw unreadable(place, e);
      }
    };
  }
}
