package joinlab.source.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import joinlab.relation.FillerPayload;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.ColumnNames;
import joinlab.source.ColumnType;
import joinlab.source.ReadOptions;
import joinlab.source.RowBatch;
import joinlab.source.RowReader;
import joinlab.source.Schema;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.key.KeyBuilder;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The Parquet files of one table. Each thread takes a row group at a time. */
public final class ParquetSource implements TableSource {
  private record RowGroupTask(int index, TableColumns.FileColumns part, RowGroup group) {}

  private final Path path;
  private final long storedBytes;
  private final boolean keepsRows;
  private final Schema schema;
  private final List<Integer> keyColumns;
  private final List<byte[]> nullTexts;
  private final Queue<RowGroupTask> tasks = new ConcurrentLinkedQueue<>();
  private final Queue<RowGroupScan> scans = new ConcurrentLinkedQueue<>();

  private ParquetSource(Path path, List<ParquetFile> files, Side side, ReadOptions options) {
    this.path = path;
    keepsRows = options.keepsRows();
    storedBytes = files.stream().mapToLong(ParquetFile::bytes).sum();
    TableColumns columns = new TableColumns(path, files);
    schema = columns.schema();
    keyColumns =
        options.keyColumns(side).stream()
            .map(key -> ColumnNames.find(key, schema.names(), path + ": "))
            .toList();
    nullTexts = options.namedNullTexts().stream().map(text -> text.getBytes(UTF_8)).toList();
    int index = 0;
    for (TableColumns.FileColumns part : columns.parts()) {
      for (RowGroup group : part.file().rowGroups()) {
        tasks.add(new RowGroupTask(index++, part, group));
      }
    }
  }

  /** Whether a table is Parquet, by its content. */
  public static boolean holds(List<Path> parts) throws IOException {
    for (Path part : parts) {
      if (ParquetFile.isParquet(part)) {
        return true;
      }
    }
    return false;
  }

  public static ParquetSource open(Path path, List<Path> parts, Side side, ReadOptions options)
      throws IOException {
    List<ParquetFile> files = new ArrayList<>();
    for (Path part : parts) {
      files.add(ParquetFile.read(part));
    }
    return new ParquetSource(path, files, side, options);
  }

  @Override
  public TableName name() {
    return TableName.of(path);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<ColumnType> keyTypes() {
    return keyColumns.stream().map(schema.types()::get).toList();
  }

  @Override
  public List<Integer> keyFields() {
    return keyColumns;
  }

  @Override
  public long storedBytes() {
    return storedBytes;
  }

  @Override
  public RowReader reader(List<Integer> columns) {
    RowGroupScan scan = new RowGroupScan();
    scans.add(scan);
    PayloadWriter payload = new PayloadWriter();
    KeyBuilder keys = new KeyBuilder();
    return () -> scan.read((position, group) -> batch(position, group, keys, payload));
  }

  @Override
  public void forEachRow(List<Integer> columns, Consumer<List<@Nullable String>> rows)
      throws IOException {
    RowGroupScan scan = new RowGroupScan();
    scans.add(scan);
    record Cells(int rows, List<byte[][]> columns) {}
    BatchDecoder<Cells> decoder =
        (position, group) -> new Cells(group.rows(), columns.stream().map(group::column).toList());
    for (var batch = scan.read(decoder); batch.isPresent(); batch = scan.read(decoder)) {
      for (int row = 0; row < batch.get().rows(); row++) {
        List<@Nullable String> cells = new ArrayList<>(columns.size());
        for (byte[][] column : batch.get().columns()) {
          cells.add(isNull(column[row]) ? null : CellText.of(column[row]));
        }
        rows.accept(cells);
      }
    }
  }

  /** Hands out no more batches. */
  @Override
  public void close() throws IOException {
    tasks.clear();
    for (RowGroupScan scan : scans) {
      scan.closeGroup();
    }
  }

  /** Decodes the key columns first. */
  private RowBatch batch(
      long position, RowGroupReader group, KeyBuilder builder, PayloadWriter payload) {
    byte[][][] columns = new byte[schema.count()][][];
    BitSet nulls = new BitSet();
    List<KeyColumn> keys = new ArrayList<>();
    for (int place : keyColumns) {
      columns[place] = columns[place] == null ? group.column(place) : columns[place];
      keys.add(key(columns[place], schema.types().get(place), builder, nulls));
    }
    int rows = group.rows();
    Table table =
        new Table(
            keys.isEmpty() ? List.of(LongColumn.of(new long[rows])) : keys,
            nulls,
            new int[rows],
            keepsRows ? payload.write(rest(group, columns), rows) : new FillerPayload(rows, 0));
    return new RowBatch.Decoded(position, table, group.storedBytes());
  }

  private static byte[][][] rest(RowGroupReader group, byte[][][] columns) {
    Arrays.setAll(columns, place -> columns[place] == null ? group.column(place) : columns[place]);
    return columns;
  }

  private KeyColumn key(byte[][] cells, ColumnType type, KeyBuilder builder, BitSet nulls) {
    for (int row = 0; row < cells.length; row++) {
      byte[] cell = cells[row];
      if (isNull(cell)) {
        builder.addNull();
        nulls.set(row);
      } else if (type.hasOneSpelling()) {
        builder.add(cell, 0, cell.length);
      } else {
        builder.add(type.key(new String(cell, ISO_8859_1)));
      }
    }
    return builder.take();
  }

  private boolean isNull(byte @Nullable [] cell) {
    return cell == null
        || (!nullTexts.isEmpty() && nullTexts.stream().anyMatch(text -> Arrays.equals(text, cell)));
  }

  private interface BatchDecoder<T> {
    T decode(long position, RowGroupReader group);
  }

  /** One thread's way through the row groups. Closing it waits for the batch under way. */
  private final class RowGroupScan {
    private @Nullable FileChannel channel;
    private @Nullable RowGroupReader group;
    private long position;

    synchronized <T> Optional<T> read(BatchDecoder<T> decoder) throws IOException {
      while (group == null || !group.next()) {
        closeGroup();
        RowGroupTask task = tasks.poll();
        if (task == null) {
          return Optional.empty();
        }
        channel = FileChannel.open(task.part().file().path());
        group = new RowGroupReader(channel, task.part(), task.group(), schema);
        position = (long) task.index() << Integer.SIZE;
      }
      return Optional.of(decoder.decode(position++, group));
    }

    synchronized void closeGroup() throws IOException {
      group = null;
      if (channel != null) {
        channel.close();
      }
    }
  }
}
