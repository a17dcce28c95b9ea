package joinlab.source.parquet.write;

import java.util.Arrays;
import joinlab.source.parquet.cell.ValueFormat;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.Leaf;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * The least and greatest value of a column in a row group, by which readers skip it. They are kept
 * for strings, and for what is stored as a signed integer, such as dates and short decimals.
 */
final class ChunkBounds {
  /** Longer bounds would swell the footer. */
  private static final int LONGEST_BOUND = 256;

  private final int width;
  private final boolean numbers;
  private final boolean strings;

  /** The bounds of numbers, or the first words of the strings' bounds. */
  private long least;

  private long greatest;
  private long leastNext;
  private long greatestNext;
  private byte[] first = new byte[0];
  private byte[] last = new byte[0];
  private boolean empty = true;

  ChunkBounds(Leaf leaf) {
    width = leaf.width();
    Type type = leaf.element().getType();
    ValueFormat format = ValueFormat.of(leaf.element(), false);
    numbers = (type == Type.INT32 || type == Type.INT64) && !format.isUnsignedInteger();
    strings = leaf.sortsByBytes();
  }

  /** Takes values in the plain encoding. */
  void add(Bytes plain) {
    if (numbers) {
      addNumbers(plain.array(), plain.size());
    } else if (strings) {
      addStrings(plain.array(), plain.size());
    }
  }

  /** Starts again afterwards. */
  Statistics take(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (!empty && numbers) {
      statistics.setMin_value(plain(least)).setMax_value(plain(greatest));
    } else if (!empty && Math.max(first.length, last.length) <= LONGEST_BOUND) {
      statistics.setMin_value(first).setMax_value(last);
    }
    empty = true;
    return statistics;
  }

  private void addNumbers(byte[] values, int end) {
    long low = empty ? Long.MAX_VALUE : least;
    long high = empty ? Long.MIN_VALUE : greatest;
    for (int at = 0; at < end; at += width) {
      long value = Bytes.numberAt(values, at, width);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    least = low;
    greatest = high;
    empty &= end == 0;
  }

  /** Most strings are known to lie between the bounds by their first two words. */
  private void addStrings(byte[] values, int end) {
    for (int at = 0; at < end; ) {
      int start = at + Integer.BYTES;
      int length = Bytes.intAt(values, at);
      long head = word(values, start, length);
      long next = word(values, start + Long.BYTES, length - Long.BYTES);
      if (empty
          || (head == least ? next <= leastNext : head < least)
          || (head == greatest ? next >= greatestNext : head > greatest)) {
        widen(Arrays.copyOfRange(values, start, start + length), head, next);
      }
      at = start + length;
    }
  }

  private void widen(byte[] value, long head, long next) {
    if (empty || Arrays.compareUnsigned(value, first) < 0) {
      first = value;
      least = head;
      leastNext = next;
    }
    if (empty || Arrays.compareUnsigned(value, last) > 0) {
      last = value;
      greatest = head;
      greatestNext = next;
    }
    empty = false;
  }

  /** Up to eight bytes, as a signed number in the strings' order. */
  private static long word(byte[] values, int start, int length) {
    int half = Byte.SIZE / 2 * Math.max(0, Math.min(length, Long.BYTES));
    // Two shifts, since one of 64 bits would do nothing.
    long mask = ~(-1L << half << half);
    return Long.reverseBytes(Bytes.longAt(values, start) & mask) ^ Long.MIN_VALUE;
  }

  private byte[] plain(long value) {
    Bytes bytes = new Bytes();
    bytes.putLong(value);
    return Arrays.copyOf(bytes.array(), width);
  }
}
