package joinlab.source.parquet.cell;

import java.util.Arrays;
import java.util.BitSet;
import joinlab.source.parquet.page.Bytes;

/**
 * One column's cells in a batch, framed so that a row is its cells one after the other. Cells that
 * repeat a dictionary's entry share its bytes.
 */
public final class Cells {
  /** How cells are told apart in a row. */
  public enum Framing {
    /** A comma follows each. A NULL is empty. */
    COMMAS,
    /** Four bytes of length precede each. A NULL has {@link #NULL_LENGTH}. */
    LENGTHS
  }

  public static final int NULL_LENGTH = -1;

  private final Bytes bytes = new Bytes();

  /** Each cell's start in the upper half, and its length in the lower. Both include the frame. */
  private long[] spans = new long[0];

  private Framing framing = Framing.COMMAS;
  private long absent;
  private int kept;

  /** Forgets all cells, the kept ones too. */
  public Cells reset(Framing newFraming) {
    framing = newFraming;
    bytes.setSize(0);
    if (framing == Framing.COMMAS) {
      bytes.put(',');
    } else {
      bytes.putInt(NULL_LENGTH);
    }
    absent = bytes.size();
    keep();
    return this;
  }

  /** The bytes of all cells. */
  public byte[] array() {
    return bytes.array();
  }

  public boolean isNull(int cell) {
    return spans[cell] == absent;
  }

  /** Where a value starts, in a cell framed by its length. */
  public int start(int cell) {
    return (int) (spans[cell] >>> Integer.SIZE) + Integer.BYTES;
  }

  /** The length of a value, in a cell framed by it. */
  public int length(int cell) {
    return (int) spans[cell] - Integer.BYTES;
  }

  /** Takes some of another column's cells, which are framed by their lengths. */
  public void convert(Cells other, int[] chosen, int count, CellWriter writer) {
    long[] into = startBatch(count);
    byte[] values = other.array();
    for (int i = 0; i < count; i++) {
      int cell = chosen[i];
      into[i] =
          other.isNull(cell) ? absent : add(writer, values, other.start(cell), other.length(cell));
    }
  }

  /** Takes some of a column's integers, as they would be stored in so many bytes. */
  public void convert(
      long[] values, BitSet nulls, int width, int[] chosen, int count, CellWriter writer) {
    long[] into = startBatch(count);
    Bytes stored = new Bytes();
    for (int i = 0; i < count; i++) {
      stored.setSize(0);
      stored.putLong(values[chosen[i]]);
      into[i] = nulls.get(chosen[i]) ? absent : add(writer, stored.array(), 0, width);
    }
  }

  /** Makes every cell the same, or NULL if there is no value. */
  public void fill(int count, CellWriter writer, Bytes value, boolean present) {
    long[] into = startBatch(count);
    Arrays.fill(into, 0, count, present ? add(writer, value.array(), 0, value.size()) : absent);
  }

  /** Drops the last batch's bytes, and returns the spans to be filled. */
  long[] startBatch(int count) {
    bytes.setSize(kept);
    if (spans.length < count) {
      spans = new long[Math.max(count, 2 * spans.length)];
    }
    return spans;
  }

  long[] spans() {
    return spans;
  }

  long absent() {
    return absent;
  }

  /** Returns the new cell's span, which is never 0. */
  long add(CellWriter writer, byte[] value, int at, int length) {
    int start = bytes.size();
    if (framing == Framing.LENGTHS && writer == CellWriter.COPY) {
      byte[] into = bytes.reserve(Integer.BYTES + length);
      Bytes.setInt(into, start, length);
      Bytes.copy(value, at, into, start + Integer.BYTES, length);
      bytes.setSize(start + Integer.BYTES + length);
    } else if (framing == Framing.COMMAS) {
      writer.write(value, at, length, bytes);
      bytes.put(',');
    } else {
      bytes.startLength();
      writer.write(value, at, length, bytes);
      bytes.endLength(start);
    }
    return (long) start << Integer.SIZE | (bytes.size() - start);
  }

  /** The spans so far stay valid in later batches. */
  void keep() {
    kept = bytes.size();
  }
}
