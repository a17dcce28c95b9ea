package joinlab.source;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.relation.KeyColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.relation.wire.Concatenation;
import joinlab.source.key.KeyBuilder;
import joinlab.source.key.KeyColumns;
import org.jspecify.annotations.Nullable;

/** Reads a source's batches: all into one table on all cores, or one at a time. */
final class TableLoader {
  private TableLoader() {}

  /**
   * The table, in file order, whose tags are not yet drawn.
   *
   * @param sizes unless null, it is told the rows' widths, and the table has their keys alone
   */
  static Table load(TableScan scan, int keyColumns, HeapBudget budget, @Nullable RowSizes sizes) {
    Map<Long, Table> batches = new ConcurrentSkipListMap<>();
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            thread ->
                scan.forEach(
                    batch -> {
                      if (sizes != null) {
                        sizes.add(batch);
                      }
                      Table kept = scan.copy(batch, sizes == null).keys();
                      budget.add(scan.source(), kept, batch.storedBytes());
                      batches.put(batch.position(), kept);
                    }));
    return concatenate(List.copyOf(batches.values()), keyColumns);
  }

  /** Rows without an order are told apart by their text, so that every reading has one digest. */
  static Table withTags(Table table, Side side, boolean hasOrder) {
    Arrays.parallelSetAll(
        table.tags(), row -> tag(side, hasOrder ? row : Arrays.hashCode(table.payload().get(row))));
    return table;
  }

  /** Hands over the table a batch at a time, on this thread, and keeps none of it. */
  static void stream(TableScan scan, Consumer<Table> batches) {
    long[] rows = {0};
    scan.forEach(
        batch -> {
          Table kept = scan.copy(batch).keys();
          Arrays.setAll(kept.tags(), row -> tag(scan.side(), rows[0] + row));
          rows[0] += kept.rows();
          batches.accept(kept);
        });
  }

  private static int tag(Side side, long row) {
    return Table.randomTag(side.of(1, 2), row);
  }

  static Table concatenate(List<Table> batches, int keyColumns) {
    List<Table> chunks = batches.stream().filter(rows -> rows.rows() > 0).toList();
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
