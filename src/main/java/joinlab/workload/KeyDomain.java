package joinlab.workload;

import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongUnaryOperator;
import joinlab.relation.BadInputException;
import joinlab.relation.Hashing;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.TextColumn;

/** Turns slots into keys of the workload's kind. A larger slot always gives a larger key. */
final class KeyDomain {
  /** A text key spells its number in the letters a to p, so that no reader takes it for one. */
  private static final int LETTER_BITS = 4;

  private static final int MAX_LETTERS = Long.SIZE / LETTER_BITS;

  /** Gives each slot an equal stretch of the signed integers of so many bits, and a point in it. */
  private record Spread(long min, long stride, long salt) {
    static Spread of(long slots, int bits, long seed) {
      long stride = Long.divideUnsigned(-1L >>> (Long.SIZE - bits), slots);
      Fields.require(stride != 0, "key_width", "too narrow for the workload's keys");
      return new Spread(-1L << (bits - 1), stride, Hashing.mix(seed));
    }

    long value(long slot) {
      return min + slot * stride + (Hashing.mix(slot + salt) & (Long.highestOneBit(stride) - 1));
    }
  }

  private final SyntheticPair.KeyShape kind;
  private final int width;
  private final Spread spread;

  /** A composite key is a row and a column of a square of this side. */
  private final long squareSide;

  KeyDomain(SyntheticPair shape, long slots) {
    kind = shape.keys();
    width = shape.keyWidth();
    squareSide = (long) Math.ceil(Math.sqrt((double) slots));
    spread =
        switch (kind) {
          case SCATTERED -> Spread.of(slots, width * Byte.SIZE, shape.seed());
          // Dense keys count from 1, so they have the positive half alone.
          case DENSE -> Spread.of(slots, width * Byte.SIZE - 1, shape.seed());
          case TEXT -> Spread.of(slots, Math.min(width, MAX_LETTERS) * LETTER_BITS, shape.seed());
          case COMPOSITE -> Spread.of(squareSide, width / 2 * Byte.SIZE, shape.seed());
        };
  }

  /** The key's columns. They may take over the array. */
  List<KeyColumn> columns(long[] slots, ParallelRanges chunks) {
    return switch (kind) {
      case DENSE -> List.of(integers(slots, slots, width, chunks, slot -> slot + 1));
      case SCATTERED -> List.of(integers(slots, slots, width, chunks, spread::value));
      case TEXT -> List.of(texts(slots, chunks));
      case COMPOSITE ->
          List.of(
              integers(
                  slots,
                  new long[slots.length],
                  width / 2,
                  chunks,
                  slot -> spread.value(slot / squareSide)),
              integers(
                  slots,
                  slots,
                  width - width / 2,
                  chunks,
                  slot -> spread.value(slot % squareSide)));
    };
  }

  private static LongColumn integers(
      long[] slots, long[] values, int width, ParallelRanges chunks, LongUnaryOperator value) {
    LongSummaryStatistics bounds = new LongSummaryStatistics();
    chunks
        .map(
            (from, to) -> {
              long min = Long.MAX_VALUE;
              long max = Long.MIN_VALUE;
              for (int row = from; row < to; row++) {
                long key = value.applyAsLong(slots[row]);
                values[row] = key;
                min = key < min ? key : min;
                max = key > max ? key : max;
              }
              return new long[] {min, max};
            })
        .forEach(extremes -> Arrays.stream(extremes).forEach(bounds));
    return values.length == 0
        ? LongColumn.ofWidth(width, values)
        : new LongColumn(values, width, bounds.getMin(), bounds.getMax());
  }

  private TextColumn texts(long[] slots, ParallelRanges chunks) {
    if ((long) slots.length * width > Integer.MAX_VALUE - Long.BYTES) {
      throw new BadInputException("rows × key_width: a table's text keys may take at most 2 GiB");
    }
    byte[] bytes = new byte[slots.length * width];
    int[] offsets = new int[slots.length + 1];
    chunks.run(
        (from, to) -> {
          for (int row = from; row < to; row++) {
            long number = spread.value(slots[row]) - spread.min;
            offsets[row + 1] = (row + 1) * width;
            for (int at = (row + 1) * width - 1; at >= row * width; at--) {
              bytes[at] = (byte) ('a' + (number & ((1 << LETTER_BITS) - 1)));
              number >>>= LETTER_BITS;
            }
          }
        });
    return new TextColumn(bytes, offsets, width);
  }
}
