package joinlab.source.csv.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A copy of some text as words of eight bytes, in which bytes beyond ASCII have become DEL. No sum
 * then carries from one byte into the next, so a few operations test eight bytes at once. Each pass
 * is a small loop over a plain array, which the JIT compiles early and only once.
 */
public final class ChunkWords {
  /** The bytes that one word of a mask describes, a bit each. */
  public static final int BLOCK_BYTES = Long.SIZE;

  static final long NOT_A_NUMBER = -1;

  private static final int BLOCK_WORDS = BLOCK_BYTES / Long.BYTES;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final long LOW_BITS = ~HIGH_BITS;

  /** The digits of {@link Long#MAX_VALUE}. */
  private static final int MOST_DIGITS = 19;

  private long[] words = new long[0];
  private boolean ascii;
  private boolean quotes;
  private boolean returns;

  /** The blocks that hold a text and the position after it. */
  public static int blocks(int length) {
    return length / BLOCK_BYTES + 1;
  }

  void load(byte[] bytes, int length) {
    int count = blocks(length) * BLOCK_WORDS;
    if (words.length <= count) {
      words = new long[count + 1];
    }
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, count);
    ascii = survey(count);
    if (!ascii) {
      hideHighBytes(count);
      survey(count);
    }
  }

  /** False proves nothing, since a few bytes after the text are looked at too. */
  public boolean isAscii() {
    return ascii;
  }

  public boolean mayHaveQuotes() {
    return quotes;
  }

  boolean mayHaveCarriageReturns() {
    return returns;
  }

  /** Sets a bit in the mask for each byte that is the symbol, and clears the others. */
  void mark(byte symbol, long[] mask, int blocks) {
    long[] text = words;
    long symbols = ONES * symbol;
    for (int block = 0; block < blocks; block++) {
      int at = block * BLOCK_WORDS;
      long others =
          ((text[at] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 7
              | ((text[at + 1] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 6
              | ((text[at + 2] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 5
              | ((text[at + 3] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 4
              | ((text[at + 4] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 3
              | ((text[at + 5] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 2
              | ((text[at + 6] ^ symbols) + LOW_BITS & HIGH_BITS) >>> 1
              | ((text[at + 7] ^ symbols) + LOW_BITS & HIGH_BITS);
      mask[block] = ~transposed(others);
    }
  }

  /** The value of digits without a sign or a leading zero, or else a negative number. */
  public long naturalNumber(int from, int to) {
    int length = to - from;
    long first = wordAt(from);
    if (length < 1 || length > MOST_DIGITS || ((byte) first == '0' && length > 1)) {
      return NOT_A_NUMBER;
    }
    int leading = (length - 1) % Long.BYTES + 1;
    long digits = (first ^ ONES * '0') << ((Long.BYTES - leading) * Byte.SIZE);
    long beyondNine = digits + ONES * (Byte.MAX_VALUE - 9);
    long value = eightDigits(digits);
    for (int at = from + leading; at < to; at += Long.BYTES) {
      digits = wordAt(at) ^ ONES * '0';
      beyondNine |= digits + ONES * (Byte.MAX_VALUE - 9);
      // Nineteen digits fit 64 bits unsigned, so an overflow shows as a negative value.
      value = value * 100_000_000 + eightDigits(digits);
    }
    return (beyondNine & HIGH_BITS) == 0 ? value : NOT_A_NUMBER;
  }

  private long wordAt(int position) {
    int shift = position * Byte.SIZE;
    return words[position >>> 3] >>> shift | words[(position >>> 3) + 1] << 1 << ~shift;
  }

  /** Joins neighbouring digits, then pairs, then fours. The first digit is the lowest byte. */
  private static long eightDigits(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  /** Whether the words are ASCII; only then is what it finds of quotes and returns exact. */
  private boolean survey(int count) {
    long[] text = words;
    long any = 0;
    long quote = 0;
    long carriageReturn = 0;
    for (int at = 0; at < count; at++) {
      long word = text[at];
      any |= word;
      quote |= (word ^ ONES * '"') - ONES;
      carriageReturn |= (word ^ ONES * '\r') - ONES;
    }
    quotes = (quote & HIGH_BITS) != 0;
    returns = (carriageReturn & HIGH_BITS) != 0;
    return (any & HIGH_BITS) == 0;
  }

  private void hideHighBytes(int count) {
    long[] text = words;
    for (int at = 0; at < count; at++) {
      long high = text[at] & HIGH_BITS;
      text[at] = (text[at] | high - (high >>> 7)) & LOW_BITS;
    }
  }

  /** Bit {@code i} of byte {@code j} becomes bit {@code j} of byte {@code i}. */
  private static long transposed(long square) {
    long bits = square;
    long moved = (bits ^ bits >>> 7) & 0x00AA00AA00AA00AAL;
    bits = bits ^ moved ^ moved << 7;
    moved = (bits ^ bits >>> 14) & 0x0000CCCC0000CCCCL;
    bits = bits ^ moved ^ moved << 14;
    moved = (bits ^ bits >>> 28) & 0x00000000F0F0F0F0L;
    return bits ^ moved ^ moved << 28;
  }
}
