package joinlab.source.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import joinlab.relation.Payload;
import joinlab.relation.Table;
import joinlab.source.RowBatch;
import joinlab.source.RowReader;
import joinlab.source.Schema;
import joinlab.source.parquet.RowGroupReader.WholeColumn;
import joinlab.source.parquet.cell.CellReader;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.cell.RowAssembler;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way through a table, which is also its current batch. It decodes the keys of every
 * row, and other columns only for the rows that are asked for. Closing it waits for the decoding
 * under way.
 */
final class ParquetScan implements RowReader, RowBatch, Closeable {
  static final int BATCH_ROWS = 1 << 12;

  /** Batches of wide rows are shorter, so that they stay near this size. */
  private static final long BATCH_BYTES = 1 << 20;

  private static final int[] ALL_ROWS = IntStream.range(0, BATCH_ROWS).toArray();

  private final Queue<RowGroupSlice> slices;
  private final Schema schema;
  private final List<Integer> keyPlaces;
  private final List<Integer> fieldPlaces;
  private final BatchKeys keys;
  private final ScanBuffers buffers = new ScanBuffers();
  private final RowAssembler assembler = new RowAssembler();
  private final List<WholeColumn> keyColumns = new ArrayList<>();
  private final List<CellReader> fields = new ArrayList<>();
  private @Nullable FileChannel channel;
  private @Nullable RowGroupReader group;
  private long position;
  private long first;
  private long end;
  private int rows;
  private int mostRows;
  private long sampledRow;
  private double storedRowBytes;

  ParquetScan(
      Queue<RowGroupSlice> slices,
      Schema schema,
      List<Integer> keyPlaces,
      List<Integer> fieldPlaces,
      BatchKeys keys) {
    this.slices = slices;
    this.schema = schema;
    this.keyPlaces = keyPlaces;
    this.fieldPlaces = fieldPlaces;
    this.keys = keys;
  }

  @Override
  public synchronized Optional<RowBatch> next() throws IOException {
    first += rows;
    position++;
    if (group == null || first >= end) {
      close();
      RowGroupSlice slice = slices.poll();
      if (slice == null) {
        return Optional.empty();
      }
      group = open(slice);
    }
    rows = (int) Math.min(end - first, mostRows);
    keys.start(rows);
    for (int key = 0; key < keyColumns.size(); key++) {
      WholeColumn column = keyColumns.get(key);
      column.reader().read(first, ALL_ROWS, rows);
      try {
        keys.add(key, column.cells(), column.format(), schema.types().get(column.place()));
      } catch (RuntimeException e) {
        throw group.unreadable(column.place(), e);
      }
    }
    return Optional.of(this);
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public long storedBytes() {
    return (long) (storedRowBytes * (first + rows)) - (long) (storedRowBytes * first);
  }

  @Override
  public Table keys() {
    return keys.table();
  }

  @Override
  public synchronized Payload fields(int[] chosen, int count) {
    List<Cells> columns = new ArrayList<>(fields.size());
    try {
      for (CellReader field : fields) {
        columns.add(field.read(first, chosen, count));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return assembler.assemble(columns, chosen, count, RowGroupReader.framing(schema));
  }

  @Override
  public int[] sample() {
    return Arrays.copyOf(ALL_ROWS, first == sampledRow ? rows : 0);
  }

  /** The batch's key columns, before they are spelt as keys. */
  List<WholeColumn> keyColumns() {
    return keyColumns;
  }

  @Override
  public synchronized void close() throws IOException {
    group = null;
    if (channel != null) {
      channel.close();
    }
  }

  /** Another thread may have closed the scan, but the batch under way is still read in full. */
  private FileChannel channel(Path file) throws IOException {
    if (channel == null || !channel.isOpen()) {
      channel = FileChannel.open(file);
    }
    return channel;
  }

  private RowGroupReader open(RowGroupSlice slice) {
    buffers.rewind();
    RowGroupReader reader =
        new RowGroupReader(() -> channel(slice.part().file().path()), slice, schema, buffers);
    keyColumns.clear();
    fields.clear();
    keyPlaces.forEach(place -> keyColumns.add(reader.whole(place)));
    for (int place : fieldPlaces) {
      int key = keyPlaces.indexOf(place);
      boolean read = key >= 0 && keyColumns.get(key).flat();
      fields.add(read ? reader.field(keyColumns.get(key)) : reader.field(place));
    }
    position = (long) slice.index() << Integer.SIZE;
    first = slice.from();
    end = slice.to();
    sampledRow = slice.sampled() ? first : -1;
    long rowBytes = Math.max(1, slice.group().getTotal_byte_size() / slice.group().getNum_rows());
    mostRows = (int) Math.min(BATCH_ROWS, 1 + BATCH_BYTES / rowBytes);
    storedRowBytes = slice.storedRowBytes();
    return reader;
  }
}
