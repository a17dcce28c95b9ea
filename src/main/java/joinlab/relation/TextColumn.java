package joinlab.relation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * Text keys as UTF-8, compared byte for byte.
 *
 * @param offsets row {@code r} is {@code bytes[offsets[r]]} until {@code bytes[offsets[r + 1]]}
 */
public record TextColumn(byte[] bytes, int[] offsets) implements KeyColumn {
  public static TextColumn of(List<String> values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int[] offsets = new int[values.size() + 1];
    int row = 0;
    for (String value : values) {
      bytes.writeBytes(value.getBytes(UTF_8));
      offsets[++row] = bytes.size();
    }
    return new TextColumn(bytes.toByteArray(), offsets);
  }

  @Override
  public int size() {
    return offsets.length - 1;
  }

  public int length(int row) {
    return offsets[row + 1] - offsets[row];
  }

  /** Writes the row's bytes at {@code at}, and returns the position after them. */
  public int copy(int row, byte[] into, int at) {
    int length = length(row);
    System.arraycopy(bytes, offsets[row], into, at, length);
    return at + length;
  }

  @Override
  public void hashInto(int from, int count, long[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(bytes, offsets[from + i], length(from + i), hashes[i]);
    }
  }

  @Override
  public boolean sameValue(int row, KeyColumn other, int otherRow) {
    TextColumn that = (TextColumn) other;
    int length = length(row);
    if (length != that.length(otherRow)) {
      return false;
    }
    return difference(bytes, offsets[row], that.bytes, that.offsets[otherRow], length) == 0;
  }

  @Override
  public void compare(int[] rows, KeyColumn other, int[] otherRows, int count, long[] differences) {
    TextColumn that = (TextColumn) other;
    for (int i = 0; i < count; i++) {
      int length = length(rows[i]);
      differences[i] =
          length == that.length(otherRows[i])
              ? (long) length << Integer.SIZE | that.offsets[otherRows[i]]
              : -1;
    }
    for (int i = 0; i < count; i++) {
      long found = differences[i];
      if (found >= 0) {
        differences[i] =
            difference(
                bytes, offsets[rows[i]], that.bytes, (int) found, (int) (found >>> Integer.SIZE));
      }
    }
  }

  @Override
  public String text(int row) {
    return new String(bytes, offsets[row], length(row), UTF_8);
  }

  @Override
  public TextColumn select(int[] rows, int count) {
    int[] starts = new int[count + 1];
    for (int i = 0; i < count; i++) {
      starts[i + 1] = Math.addExact(starts[i], length(rows[i]));
    }
    byte[] selected = new byte[starts[count]];
    for (int i = 0; i < count; i++) {
      copy(rows[i], selected, starts[i]);
    }
    return new TextColumn(selected, starts);
  }

  @Override
  public long wireBytes() {
    return offsets[size()];
  }

  /**
   * Mixes in a word at a time. On keys of a few words, general hash functions take three times as
   * long.
   */
  private static long hash(byte[] text, int at, int length, long seed) {
    long hash = seed + (length + 1) * Hashing.GOLDEN;
    int last = at + length - Long.BYTES;
    for (int next = at; next < last; next = advance(next, last)) {
      hash = Hashing.mix(hash + word(text, next));
    }
    return Hashing.mix(hash + lastWord(text, at, length));
  }

  /**
   * Zero for equal texts. On keys this short, {@code Arrays.equals} spends most of its time
   * starting.
   */
  private static long difference(byte[] one, int at, byte[] other, int otherAt, int length) {
    long difference = lastWord(one, at, length) ^ lastWord(other, otherAt, length);
    int last = length - Long.BYTES;
    for (int next = 0; next < last; next = advance(next, last)) {
      difference |= word(one, at + next) ^ word(other, otherAt + next);
    }
    return difference;
  }

  /**
   * The start of the next word. The minimum hides the number of turns from the compiler, which
   * would otherwise unroll a loop of a few turns at several times their cost.
   */
  private static int advance(int at, int last) {
    return Math.min(at + Long.BYTES, last);
  }

  /** A text's last eight bytes, or all of a shorter one. */
  private static long lastWord(byte[] text, int at, int length) {
    int end = at + length;
    if (end >= Long.BYTES && length > 0) {
      return word(text, end - Long.BYTES) >>> (Byte.SIZE * Math.max(Long.BYTES - length, 0));
    }
    long word = 0;
    for (int i = end - 1; i >= at; i--) {
      word = word << Byte.SIZE | (text[i] & 0xFF);
    }
    return word;
  }

  private static long word(byte[] text, int at) {
    return (long) LongColumn.LONGS.get(text, at);
  }
}
