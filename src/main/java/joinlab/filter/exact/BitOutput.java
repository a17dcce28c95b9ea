package joinlab.filter.exact;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes the bits of {@link PackedKeys}, lowest first, and gives them up a piece at a time. */
final class BitOutput {
  private long[] words = new long[0];
  private long position;

  void put(long value, int count) {
    reserve(count);
    write(words, position, value);
    position += count;
  }

  /** Each key's gap to the one before: its high part in zeros, a one, and its low bits. */
  void putGaps(long[] keys, int from, int to, int low) {
    reserve((low + 1L) * (to - from) + ((keys[to - 1] - keys[from - 1]) >>> low));
    long[] out = words;
    long at = position;
    for (int i = from; i < to; i++) {
      long gap = keys[i] - keys[i - 1] - 1;
      at += gap >>> low;
      write(out, at, (gap & ~(-1L << low)) << 1 | 1);
      at += low + 1;
    }
    position = at;
  }

  /** The same as gaps without low bits, and quicker. */
  void putBitmap(long[] keys, int from, int to) {
    long span = keys[to - 1] - keys[from - 1];
    reserve(span);
    long[] out = words;
    long origin = keys[from - 1] + 1 - position;
    for (int i = from; i < to; i++) {
      long bit = keys[i] - origin;
      out[(int) (bit >>> 6)] |= 1L << bit;
    }
    position += span;
  }

  /** The bits of an unfinished byte stay, and open the next piece. */
  byte[] takeWholeBytes() {
    int whole = Math.toIntExact(position / Byte.SIZE);
    long unfinished = words[whole / Long.BYTES] >>> (whole % Long.BYTES * Byte.SIZE);
    byte[] piece = bytes(whole);
    Arrays.fill(words, 0);
    words[0] = unfinished;
    position %= Byte.SIZE;
    return piece;
  }

  byte[] takeRest() {
    return bytes(Math.toIntExact((position + Byte.SIZE - 1) / Byte.SIZE));
  }

  private byte[] bytes(int length) {
    int used = length / Long.BYTES + 1;
    ByteBuffer bytes = ByteBuffer.allocate(used * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(words, 0, used);
    return Arrays.copyOf(bytes.array(), length);
  }

  private void reserve(long bits) {
    int needed = Math.toIntExact((position + bits) / Long.SIZE + 2);
    if (words.length < needed) {
      words = Arrays.copyOf(words, Math.max(needed, 2 * words.length));
    }
  }

  private static void write(long[] words, long at, long value) {
    int word = (int) (at >>> 6);
    words[word] |= value << at;
    words[word + 1] = value >>> 1 >>> ~at;
  }
}
