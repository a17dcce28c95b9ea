package joinlab.source.parquet.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A growing buffer whose numbers are little-endian. Its array always has {@link #SLACK} bytes to
 * spare, so that short values are read and copied as whole words.
 */
public final class Bytes {
  public static final int SLACK = 2 * Long.BYTES;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private byte[] array = new byte[2 * SLACK];
  private int size;

  public static Bytes of(byte[] content) {
    Bytes bytes = new Bytes();
    bytes.put(content);
    return bytes;
  }

  public static int intAt(byte[] bytes, int at) {
    return (int) INTS.get(bytes, at);
  }

  public static long longAt(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void setInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  /** A signed number of four or eight bytes. */
  public static long numberAt(byte[] bytes, int at, int length) {
    return length == Long.BYTES ? longAt(bytes, at) : intAt(bytes, at);
  }

  /** Both arrays must have slack, and up to that many bytes after the copy are overwritten. */
  public static void copy(byte[] from, int start, byte[] into, int at, int length) {
    if (length <= SLACK) {
      LONGS.set(into, at, longAt(from, start));
      LONGS.set(into, at + Long.BYTES, longAt(from, start + Long.BYTES));
    } else {
      System.arraycopy(from, start, into, at, length);
    }
  }

  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  /** Cuts the content short, or takes in what was written to reserved room. */
  public void setSize(int bytes) {
    size = bytes;
  }

  /** Returns the array, with room for so many more bytes. */
  public byte[] reserve(int more) {
    if (more > array.length - SLACK - size) {
      grow(more);
    }
    return array;
  }

  public void put(int value) {
    reserve(1)[size++] = (byte) value;
  }

  public void put(byte[] bytes) {
    System.arraycopy(bytes, 0, reserve(bytes.length), size, bytes.length);
    size += bytes.length;
  }

  /** From an array with slack. */
  public void put(byte[] bytes, int at, int length) {
    copy(bytes, at, reserve(length), size, length);
    size += length;
  }

  public void put(String text) {
    put(text.getBytes(UTF_8));
  }

  public void putInt(int value) {
    setInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }

  public void putLong(long value) {
    LONGS.set(reserve(Long.BYTES), size, value);
    size += Long.BYTES;
  }

  /** Leaves room for the length of what follows, and returns its place for {@link #endLength}. */
  public int startLength() {
    putInt(0);
    return size - Integer.BYTES;
  }

  public void endLength(int place) {
    setInt(array, place, size - place - Integer.BYTES);
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, size);
  }

  /** Pages of one column differ little, so an eighth to spare saves most of the later growing. */
  private void grow(int more) {
    long needed = (long) size + more + SLACK;
    long generous = Math.min(needed + Math.max(size, more / 8), Integer.MAX_VALUE - SLACK);
    array = Arrays.copyOf(array, Math.toIntExact(Math.max(needed, generous)));
  }
}
