package joinlab.source.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import joinlab.relation.BadInputException;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.TextColumn;

/**
 * Collects one key column. It holds integers for as long as every value is spelt as {@link
 * Long#toString} would spell it: only then do integers and texts compare alike.
 */
public final class KeyBuilder {
  private static final int LONGEST_INTEGER = 19;

  /** Text offsets are ints. */
  public static final int MAX_TEXT_BYTES = Integer.MAX_VALUE - 8;

  private long[] integers = new long[1 << 10];
  private byte[] text = new byte[1 << 10];
  private int[] offsets = new int[1 << 10];
  private boolean allIntegers = true;
  private int leadingNulls;
  private int size;

  public static TextColumn asText(KeyColumn column) {
    if (column instanceof TextColumn texts) {
      return texts;
    }
    KeyBuilder builder = new KeyBuilder();
    builder.integers = ((LongColumn) column).values();
    builder.size = column.size();
    builder.switchToText();
    return (TextColumn) builder.take();
  }

  public static BadInputException tooMuchText() {
    return new BadInputException(
        "a key column holds more than the limit of 2 GiB of text; join with --engine spark");
  }

  public void add(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    add(bytes, 0, bytes.length);
  }

  public void add(byte[] bytes, int from, int to) {
    if (allIntegers) {
      if (addInteger(bytes, from, to)) {
        return;
      }
      switchToText();
    }
    addText(bytes, from, to);
  }

  public void add(long value) {
    if (allIntegers) {
      append(value);
    } else {
      add(Long.toString(value));
    }
  }

  public boolean holdsIntegers() {
    return allIntegers;
  }

  /** A NULL repeats a neighbour, so that it does not widen the column's range. */
  public void addNull() {
    if (allIntegers) {
      leadingNulls += leadingNulls == size ? 1 : 0;
      append(size == 0 ? 0 : integers[size - 1]);
    } else {
      addText(text, 0, 0);
    }
  }

  /** The values so far; the builder starts again. */
  public KeyColumn take() {
    fillLeadingNulls();
    KeyColumn column =
        allIntegers
            ? LongColumn.of(Arrays.copyOf(integers, size))
            : new TextColumn(Arrays.copyOf(text, offsets[size]), Arrays.copyOf(offsets, size + 1));
    clear();
    return column;
  }

  /** Starts again, for fewer values than {@code capacity}, which are then lent. */
  public void restart(int capacity) {
    if (integers.length != capacity || offsets.length != capacity + 1) {
      integers = new long[capacity];
      offsets = new int[capacity + 1];
    }
    clear();
  }

  /**
   * The builder's own arrays, as a column of the size given to {@link #restart}. Its bounds, and
   * its rows beyond the values so far, mean nothing.
   */
  public KeyColumn lend() {
    fillLeadingNulls();
    return allIntegers
        ? new LongColumn(integers, Long.BYTES, Long.MIN_VALUE, Long.MAX_VALUE)
        : TextColumn.measured(text, offsets, size);
  }

  private void clear() {
    allIntegers = true;
    leadingNulls = 0;
    size = 0;
  }

  private void fillLeadingNulls() {
    if (allIntegers && leadingNulls < size) {
      Arrays.fill(integers, 0, leadingNulls, integers[leadingNulls]);
    }
  }

  /** Adds nothing unless the text is a plain integer. The builder must hold integers. */
  boolean addInteger(byte[] bytes, int from, int to) {
    boolean negative = from < to && bytes[from] == '-';
    int first = negative ? from + 1 : from;
    if (first == to || to - first > LONGEST_INTEGER || (bytes[first] == '0' && to - from > 1)) {
      return false;
    }
    long magnitude = 0;
    int outside = 0;
    for (int at = first; at < to; at++) {
      int digit = bytes[at] - '0';
      outside |= digit | (9 - digit);
      magnitude = magnitude * 10 + digit;
    }
    // Nineteen digits fit 64 bits unsigned, so an overflow shows as the wrong sign.
    long value = negative ? -magnitude : magnitude;
    if (outside < 0 || (value < 0) != negative) {
      return false;
    }
    append(value);
    return true;
  }

  private void append(long value) {
    if (size == integers.length) {
      integers = Arrays.copyOf(integers, 2 * size);
    }
    integers[size++] = value;
  }

  private void switchToText() {
    int count = size;
    allIntegers = false;
    size = 0;
    for (int row = 0; row < count; row++) {
      byte[] digits = Long.toString(integers[row]).getBytes(UTF_8);
      addText(digits, 0, digits.length);
    }
  }

  private void addText(byte[] bytes, int from, int to) {
    long end = (long) offsets[size] + to - from;
    if (end > text.length) {
      if (end > MAX_TEXT_BYTES) {
        throw tooMuchText();
      }
      text = Arrays.copyOf(text, (int) Math.min(2 * end, MAX_TEXT_BYTES));
    }
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    System.arraycopy(bytes, from, text, offsets[size], to - from);
    offsets[++size] = (int) end;
  }
}
