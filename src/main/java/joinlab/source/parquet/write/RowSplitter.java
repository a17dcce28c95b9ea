package joinlab.source.parquet.write;

import joinlab.relation.RowFetcher;
import joinlab.source.Schema;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.page.Bytes;

/** Collects some rows of one table, and takes them apart a column at a time. */
final class RowSplitter {
  static final int MOST_ROWS = 1 << 10;

  private final int columns;
  private final boolean csv;
  private final Bytes rows = new Bytes();
  private final Bytes converted = new Bytes();
  private final int[] next = new int[MOST_ROWS];
  private final int[] ends = new int[MOST_ROWS];
  private final int[] starts = new int[MOST_ROWS];
  private final int[] lengths = new int[MOST_ROWS];
  private int count;

  RowSplitter(Schema table) {
    columns = table.count();
    csv = !table.hasStoredRows();
  }

  int columns() {
    return columns;
  }

  int count() {
    return count;
  }

  int bytes() {
    return rows.size();
  }

  void clear() {
    count = 0;
    rows.setSize(0);
  }

  /** Copies fetched rows, or adds as many rows of NULLs if they are not {@code present}. */
  void add(RowFetcher fetched, int some, boolean present) {
    for (int i = 0; i < some; i++, count++) {
      int start = rows.size();
      byte[] bytes = rows.reserve(1 + (present ? fetched.length(i) : 0));
      int end = present ? fetched.copy(i, bytes, start) : start;
      bytes[end] = ',';
      rows.setSize(end + 1);
      next[count] = start;
      ends[count] = end;
    }
  }

  /** Moves to the next column, and returns the array in which its converted values lie. */
  byte[] nextColumn(CellWriter conversion) {
    if (csv) {
      splitCsv();
    } else {
      splitStored();
    }
    if (conversion == CellWriter.COPY) {
      return rows.array();
    }
    converted.setSize(0);
    for (int i = 0; i < count; i++) {
      if (lengths[i] != Cells.NULL_LENGTH) {
        int start = converted.size();
        conversion.write(rows.array(), starts[i], lengths[i], converted);
        starts[i] = start;
        lengths[i] = converted.size() - start;
      }
    }
    return converted.array();
  }

  int[] starts() {
    return starts;
  }

  /** {@link Cells#NULL_LENGTH} for a NULL. */
  int[] lengths() {
    return lengths;
  }

  private void splitStored() {
    byte[] bytes = rows.array();
    for (int i = 0; i < count; i++) {
      int length = next[i] < ends[i] ? Bytes.intAt(bytes, next[i]) : Cells.NULL_LENGTH;
      lengths[i] = length;
      starts[i] = next[i] + Integer.BYTES;
      next[i] = starts[i] + Math.max(length, 0);
    }
  }

  private void splitCsv() {
    byte[] bytes = rows.array();
    for (int i = 0; i < count; i++) {
      int start = Math.min(next[i], ends[i]);
      starts[i] = start;
      if (bytes[start] == '"') {
        unquote(bytes, i);
      } else {
        int end = start;
        while (bytes[end] != ',') {
          end++;
        }
        lengths[i] = end == start ? Cells.NULL_LENGTH : end - start;
        next[i] = end + 1;
      }
    }
  }

  /** In place. The comma after a closing quote tells it from the first of a doubled one. */
  private void unquote(byte[] bytes, int row) {
    int to = starts[row];
    int at = to + 1;
    while (at < ends[row] && (bytes[at] != '"' || bytes[++at] == '"')) {
      bytes[to++] = bytes[at++];
    }
    lengths[row] = to - starts[row];
    next[row] = at + 1;
  }
}
