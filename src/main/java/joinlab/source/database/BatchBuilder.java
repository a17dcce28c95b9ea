package joinlab.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import joinlab.relation.FillerPayload;
import joinlab.relation.PagedPayload;
import joinlab.relation.Table;
import joinlab.source.database.dialect.RowCells;
import joinlab.source.database.dialect.ValueKind;
import joinlab.source.key.KeyBuilder;

/** Turns a server's rows into batches of keys and CSV text, for one thread. */
final class BatchBuilder {
  /** With the next limit, keeps a batch in the processor's cache. */
  private static final int BATCH_ROWS = 1 << 12;

  private static final int BATCH_BYTES = 1 << 18;

  private final ValueKind[] kinds;
  private final int[] keyCells;
  private final int[] fieldCells;
  private final List<byte[]> nullTexts;
  private final List<KeyBuilder> keys;
  private final int[] offsets = new int[BATCH_ROWS + 1];
  private byte[] text = new byte[BATCH_BYTES];
  private BitSet nulls = new BitSet();
  private int rows;
  private long cellBytes;

  BatchBuilder(RemoteTable table, List<Integer> selected, List<String> nullTexts) {
    List<Integer> fetched = table.fetched(selected);
    kinds =
        fetched.stream().map(place -> table.columns().get(place).kind()).toArray(ValueKind[]::new);
    keyCells = table.keys().stream().mapToInt(fetched::indexOf).toArray();
    fieldCells = selected.stream().mapToInt(fetched::indexOf).toArray();
    this.nullTexts = nullTexts.stream().map(word -> word.getBytes(UTF_8)).toList();
    keys = Stream.generate(KeyBuilder::new).limit(keyCells.length).toList();
  }

  boolean isFull() {
    return rows == BATCH_ROWS || cellBytes >= BATCH_BYTES;
  }

  boolean isEmpty() {
    return rows == 0;
  }

  void add(RowCells row) {
    for (int i = 0; i < keyCells.length; i++) {
      int cell = keyCells[i];
      if (isNull(row, cell)) {
        keys.get(i).addNull();
        nulls.set(rows);
      } else if (CellSpelling.isKey(kinds[cell])) {
        keys.get(i).add(row.bytes(), row.start(cell), row.end(cell));
      } else {
        byte[] key = CellSpelling.key(kinds[cell], row, cell);
        keys.get(i).add(key, 0, key.length);
      }
      cellBytes += row.end(cell) - row.start(cell);
    }
    if (fieldCells.length > 0) {
      offsets[rows + 1] = fields(row, offsets[rows]);
      cellBytes += offsets[rows + 1] - offsets[rows];
    }
    rows++;
  }

  /** The rows so far. Their text holds until the next is added. */
  Table take() {
    Table batch =
        new Table(
            keys.stream().map(KeyBuilder::take).toList(),
            nulls,
            new int[rows],
            fieldCells.length == 0
                ? new FillerPayload(rows, 0)
                : new PagedPayload(
                    List.of(new PagedPayload.RowPage(text, Arrays.copyOf(offsets, rows + 1)))));
    nulls = new BitSet();
    rows = 0;
    cellBytes = 0;
    return batch;
  }

  boolean isNull(RowCells row, int cell) {
    if (row.isNull(cell)) {
      return true;
    }
    for (byte[] word : nullTexts) {
      if (Arrays.equals(word, 0, word.length, row.bytes(), row.start(cell), row.end(cell))) {
        return true;
      }
    }
    return false;
  }

  /** A NULL is an empty field, and the empty string is two quotes. */
  private int fields(RowCells row, int start) {
    int at = start;
    for (int cell : fieldCells) {
      if (row.isNull(cell)) {
        reserve(at, 0);
      } else if (kinds[cell] == ValueKind.BINARY) {
        byte[] written = CellSpelling.written(kinds[cell], row, cell).getBytes(UTF_8);
        at = field(written, 0, written.length, at);
      } else {
        at = field(row.bytes(), row.start(cell), row.end(cell), at);
      }
      text[at++] = ',';
    }
    return at - 1;
  }

  private int field(byte[] cell, int from, int to, int start) {
    reserve(start, to - from);
    boolean quoted = from == to;
    for (int i = from; i < to; i++) {
      byte value = cell[i];
      if (value <= ',') {
        quoted |= value == ',' || value == '"' || value == '\n' || value == '\r';
      }
    }
    if (!quoted) {
      System.arraycopy(cell, from, text, start, to - from);
      return start + to - from;
    }
    int at = start;
    text[at++] = '"';
    for (int i = from; i < to; i++) {
      if (cell[i] == '"') {
        text[at++] = '"';
      }
      text[at++] = cell[i];
    }
    text[at++] = '"';
    return at;
  }

  /** Room for a cell of nothing but quotes, in quotes, and a comma. */
  private void reserve(int at, int length) {
    long end = at + 2L * length + 3;
    if (end > text.length) {
      text = Arrays.copyOf(text, Math.toIntExact(end + BATCH_BYTES));
    }
  }
}
