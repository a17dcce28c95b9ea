package joinlab.source.database.dialect;

import java.util.Arrays;

/** The cells of one row as UTF-8, in a buffer that the next row reuses. */
public final class RowCells {
  private static final int NULL = -1;

  private final int[] starts;
  private final int[] ends;
  private byte[] bytes = new byte[0];
  private int filled;

  public RowCells(int count) {
    starts = new int[count];
    ends = new int[count];
  }

  public int count() {
    return starts.length;
  }

  public byte[] bytes() {
    return bytes;
  }

  public boolean isNull(int cell) {
    return starts[cell] == NULL;
  }

  public int start(int cell) {
    return starts[cell];
  }

  public int end(int cell) {
    return ends[cell];
  }

  /** Starts a row whose cells lie in this array. */
  public void wrap(byte[] row) {
    bytes = row;
  }

  public void set(int cell, int start, int end) {
    starts[cell] = start;
    ends[cell] = end;
  }

  public void setNull(int cell) {
    filled = cell == 0 ? 0 : filled;
    set(cell, NULL, NULL);
  }

  /** For rows that come a cell at a time, in order. */
  public void copy(int cell, byte[] value) {
    int start = cell == 0 ? 0 : filled;
    filled = Math.addExact(start, value.length);
    if (filled > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(filled, 2 * bytes.length));
    }
    System.arraycopy(value, 0, bytes, start, value.length);
    set(cell, start, filled);
  }
}
