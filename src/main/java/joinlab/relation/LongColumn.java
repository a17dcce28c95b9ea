package joinlab.relation;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Integer keys.
 *
 * @param width the bytes that a value takes in a message, 1 to 8; every value must fit, signed
 * @param min no value is smaller
 * @param max no value is larger
 */
public record LongColumn(long[] values, int width, long min, long max) implements KeyColumn {
  static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** A column of 8-byte values, which takes over the array. */
  public static LongColumn of(long... values) {
    return ofWidth(Long.BYTES, values);
  }

  public static LongColumn ofWidth(int width, long[] values) {
    long min = values.length == 0 ? 0 : values[0];
    long max = min;
    for (long value : values) {
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    return new LongColumn(values, width, min, max);
  }

  public LongColumn {
    int unused = Long.SIZE - Byte.SIZE * width;
    if (width < 1
        || unused < 0
        || (min << unused) >> unused != min
        || (max << unused) >> unused != max) {
      throw new BadInputException(
          "keys from " + min + " to " + max + " do not fit " + width + " bytes");
    }
  }

  /** Reads what {@link #write} wrote. */
  public static LongColumn read(byte[] body, int start, int width, int count) {
    long[] values = new long[count];
    for (int row = 0; row < count; row++) {
      int at = start + row * width;
      if (width == Long.BYTES) {
        values[row] = (long) LONGS.get(body, at);
      } else {
        long value = body[at + width - 1];
        for (int i = width - 2; i >= 0; i--) {
          value = value << Byte.SIZE | (body[at + i] & 0xFF);
        }
        values[row] = value;
      }
    }
    return ofWidth(width, values);
  }

  /** Writes each value in {@code width} bytes, lowest first. */
  public void write(byte[] body, int start) {
    int at = start;
    for (long value : values) {
      if (width == Long.BYTES) {
        LONGS.set(body, at, value);
      } else {
        for (int i = 0; i < width; i++) {
          body[at + i] = (byte) (value >> (i * Byte.SIZE));
        }
      }
      at += width;
    }
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public void hashInto(int from, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = Hashing.mix(hashes[i] + values[from + i]);
    }
  }

  @Override
  public boolean sameValue(int row, KeyColumn other, int otherRow) {
    return values[row] == ((LongColumn) other).values[otherRow];
  }

  @Override
  public boolean sameValues(int[] rows, KeyColumn other, int[] otherRows, int count) {
    long[] otherValues = ((LongColumn) other).values;
    long difference = 0;
    for (int i = 0; i < count; i++) {
      difference |= values[rows[i]] ^ otherValues[otherRows[i]];
    }
    return difference == 0;
  }

  @Override
  public String text(int row) {
    return Long.toString(values[row]);
  }

  @Override
  public LongColumn select(int[] rows, int count) {
    long[] selected = new long[count];
    for (int i = 0; i < count; i++) {
      selected[i] = values[rows[i]];
    }
    return ofWidth(width, selected);
  }

  @Override
  public long wireBytes() {
    return (long) width * values.length;
  }
}
