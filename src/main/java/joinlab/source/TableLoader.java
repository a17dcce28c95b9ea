package joinlab.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.io.Progress;
import joinlab.relation.FillerPayload;
import joinlab.relation.KeyColumn;
import joinlab.relation.PagedPayload;
import joinlab.relation.Payload;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.relation.wire.Concatenation;
import joinlab.source.key.KeyBuilder;
import joinlab.source.key.KeyColumns;
import org.jspecify.annotations.Nullable;

/** Reads a source's batches: all into one table on all cores, or one at a time. */
final class TableLoader {
  private final TableSource source;
  private final long tagSeed;
  private final Side side;
  private final KeyDoubts doubts;
  private final Progress progress;
  private final List<Integer> columns;
  private @Nullable RowSizes sizes;

  TableLoader(
      TableSource source, Side side, List<Integer> columns, KeyDoubts doubts, Progress progress) {
    this.columns = columns;
    this.side = side;
    this.doubts = doubts;
    this.source = source;
    this.tagSeed = side.of(1, 2);
    this.progress = progress;
  }

  /** Keeps the keys alone, and tells the rows' widths to {@code rowSizes}, unless that is null. */
  TableLoader sizing(@Nullable RowSizes rowSizes) {
    sizes = rowSizes;
    return this;
  }

  /** The table, in file order. */
  Table load(int keyColumns, HeapBudget budget) {
    Map<Long, Table> batches = new ConcurrentSkipListMap<>();
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            thread ->
                read(
                    batch -> {
                      budget.add(source, batch.keys(), batch.storedBytes());
                      batches.put(batch.position(), batch.keys());
                    }));
    List<Table> filled = batches.values().stream().filter(rows -> rows.rows() > 0).toList();
    batches.clear();
    Table table = concatenate(filled, keyColumns);
    Arrays.parallelSetAll(table.tags(), row -> Table.randomTag(tagSeed, row));
    return table;
  }

  /** Hands over the table a batch at a time, on this thread, and keeps none of it. */
  void stream(Consumer<Table> batches) {
    long[] rows = {0};
    read(
        batch -> {
          Arrays.setAll(batch.keys().tags(), row -> Table.randomTag(tagSeed, rows[0] + row));
          rows[0] += batch.rows();
          batches.accept(batch.keys());
        });
  }

  /** A failure closes the source, which stops the other threads. */
  private void read(Consumer<RowBatch> batches) {
    try {
      try {
        RowReader reader = source.reader(columns);
        for (var next = reader.next(); next.isPresent(); next = reader.next()) {
          RowBatch kept = copy(next.get());
          doubts.watch(side, kept.keys());
          batches.accept(kept);
          progress.step(next.get().storedBytes());
        }
      } catch (IOException | RuntimeException e) {
        source.close();
        throw e;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private RowBatch copy(RowBatch batch) {
    int rows = batch.rows();
    int[] all = firstRows(rows);
    Payload payload = new FillerPayload(rows, 0);
    if (sizes != null) {
      sizes.add(batch);
    } else if (!columns.isEmpty() && rows > 0) {
      payload = new PagedPayload(List.of(copy(batch.fields(all, rows), all)));
    }
    List<KeyColumn> keys = batch.keys().keys().stream().map(key -> key.select(all, rows)).toList();
    return new RowBatch.Decoded(
        batch.position(),
        new Table(keys, batch.keys().nulls().get(0, rows), new int[rows], payload),
        batch.storedBytes());
  }

  static int[] firstRows(int count) {
    int[] rows = new int[count];
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
    return rows;
  }

  static PagedPayload.RowPage copy(Payload fields, int[] rows) {
    long bound = 0;
    for (int row : rows) {
      bound += fields.length(row);
    }
    byte[] bytes = new byte[Math.toIntExact(bound)];
    int[] offsets = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      offsets[i + 1] = fields.copy(rows[i], bytes, offsets[i]);
    }
    return new PagedPayload.RowPage(Arrays.copyOf(bytes, offsets[rows.length]), offsets);
  }

  private static Table concatenate(List<Table> chunks, int keyColumns) {
    if (chunks.isEmpty()) {
      return Table.of(
          0,
          Stream.generate(() -> new KeyBuilder().take())
              .limit(keyColumns)
              .toArray(KeyColumn[]::new));
    }
    List<Table> alike = chunks;
    for (int i = 0; i < keyColumns; i++) {
      int column = i;
      if (chunks.stream().anyMatch(chunk -> chunk.keys().get(column) instanceof TextColumn)) {
        alike =
            alike.parallelStream()
                .map(
                    chunk ->
                        KeyColumns.replace(
                            chunk, column, KeyBuilder.asText(chunk.keys().get(column))))
                .toList();
        if (alike.stream().mapToLong(chunk -> chunk.keys().get(column).wireBytes()).sum()
            > KeyBuilder.MAX_TEXT_BYTES) {
          throw KeyBuilder.tooMuchText();
        }
      }
    }
    return Concatenation.of(alike);
  }
}
