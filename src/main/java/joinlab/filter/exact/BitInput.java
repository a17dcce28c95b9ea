package joinlab.filter.exact;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Reads what a {@link BitOutput} wrote, from pieces that are still arriving. Ones follow the last
 * byte that is here, so a block of gaps needs no test for the end: it is read again if it overran.
 */
final class BitInput {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The bits that one load is sure to yield, wherever in a byte they start. */
  private static final int LOADED_BITS = Long.SIZE - Byte.SIZE;

  private final Supplier<byte[]> pieces;
  private final int padding;
  private byte[] bytes = new byte[0];
  private int length;
  private long position;
  private long marked;

  /** At most {@code overrunBits} ones are ever read past the end. */
  BitInput(byte[] first, Supplier<byte[]> pieces, int overrunBits) {
    this.pieces = pieces;
    padding = overrunBits / Byte.SIZE + 4 * Long.BYTES;
    append(first);
  }

  long awaitAndTake(int count) {
    await(count);
    return take(count);
  }

  /** Waits for a bit, and returns how many can then be taken at once. */
  int awaitSome() {
    await(1);
    return (int) Math.min(Long.SIZE, unread());
  }

  long take(int count) {
    long value = peek(bytes, position);
    position += count;
    return count == Long.SIZE ? value : value & ~(-1L << count);
  }

  void mark() {
    marked = position;
  }

  /** If the reading since the mark went past what is here, goes back and waits for a piece. */
  boolean rewindIfOverrun() {
    if (unread() >= 0) {
      return false;
    }
    position = marked;
    append(pieces.get());
    return true;
  }

  void takeGaps(long[] keys, int from, int to, int low) {
    byte[] in = bytes;
    long at = position;
    long key = keys[from - 1];
    for (int i = from; i < to; i++) {
      long start = at;
      long bits = load(in, at);
      while (bits == 0) {
        at += LOADED_BITS;
        bits = load(in, at);
      }
      at += Long.numberOfTrailingZeros(bits) + 1;
      key += 1 + ((at - start - 1) << low | (peek(in, at) & ~(-1L << low)));
      keys[i] = key;
      at += low;
    }
    position = at;
  }

  private void await(int bits) {
    while (unread() < bits) {
      append(pieces.get());
    }
  }

  private long unread() {
    return (long) length * Byte.SIZE - position;
  }

  private void append(byte[] piece) {
    int read = (int) (position / Byte.SIZE);
    int kept = length - read;
    length = kept + piece.length;
    byte[] next = bytes.length >= length + padding ? bytes : new byte[length + padding];
    System.arraycopy(bytes, read, next, 0, kept);
    System.arraycopy(piece, 0, next, kept, piece.length);
    Arrays.fill(next, length, length + padding, (byte) -1);
    bytes = next;
    position %= Byte.SIZE;
  }

  private static long load(byte[] bytes, long at) {
    return (long) LONGS.get(bytes, (int) (at >>> 3)) >>> (at & 7);
  }

  /** A full 64 bits. */
  private static long peek(byte[] bytes, long at) {
    return load(bytes, at) | (long) bytes[(int) (at >>> 3) + Long.BYTES] << 1 << ~(at & 7);
  }
}
