package joinlab.filter.exact;

import java.util.function.Consumer;

/**
 * Distinct keys as the smaller of a bitmap and Rice-coded gaps. The two share one format: a Rice
 * code without low bits writes a gap as zeros and then a one, which is the bitmap. Coded gaps
 * choose their low bits anew for each block, so that clusters and outliers cost little.
 */
final class PackedKeys {
  static final int BLOCK = 128;
  static final int PARAMETER_BITS = 6;

  /** The count, the form and the first key. */
  private static final int HEADER_BITS = Integer.SIZE + Long.SIZE;

  /** Coded in a twentieth of a millisecond, so the link starts early and pieces are still few. */
  private static final int PIECE_KEYS = 64 * BLOCK;

  /** Where the mean gap is longer, coded gaps always beat the bitmap. */
  private static final long MAX_BITMAP_GAP = 16;

  private PackedKeys() {}

  /** Hands over the bytes a piece at a time. The keys must be distinct and ascend. */
  static void encode(long[] keys, Consumer<byte[]> pieces) {
    if (keys.length == 0) {
      pieces.accept(new byte[0]);
      return;
    }
    boolean bitmap = suitsBitmap(keys);
    BitOutput out = new BitOutput();
    out.put(2L * keys.length + (bitmap ? 1 : 0), Integer.SIZE);
    out.put(keys[0], Long.SIZE);
    for (int from = 1; from < keys.length; from += BLOCK) {
      int to = Math.min(from + BLOCK, keys.length);
      if (bitmap) {
        out.putBitmap(keys, from, to);
      } else {
        int low = bestLowBits(keys, from, to);
        out.put(low, PARAMETER_BITS);
        out.putGaps(keys, from, to, low);
      }
      if ((to - 1) % PIECE_KEYS == 0 && to < keys.length) {
        pieces.accept(out.takeWholeBytes());
      }
    }
    pieces.accept(out.takeRest());
  }

  /** Random keys leave geometric gaps. */
  static double predictedBytes(double keys, double range) {
    if (keys < 1) {
      return 0;
    }
    double logOfAbsent = Math.log1p(-Math.min(keys / range, 1));
    double best = Double.POSITIVE_INFINITY;
    for (int low = 0; low < Long.SIZE; low++) {
      best = Math.min(best, low - 1 / Math.expm1(Math.scalb(logOfAbsent, low)));
    }
    return (HEADER_BITS + Math.min(range, (keys - 1) * (best + (double) PARAMETER_BITS / BLOCK)))
        / Byte.SIZE;
  }

  private static boolean suitsBitmap(long[] keys) {
    long span = keys[keys.length - 1] - keys[0];
    if (Long.compareUnsigned(span, MAX_BITMAP_GAP * keys.length) > 0) {
      return false;
    }
    long codedBits = 0;
    for (int from = 1; from < keys.length; from += BLOCK) {
      int to = Math.min(from + BLOCK, keys.length);
      codedBits += PARAMETER_BITS + blockBits(keys, from, to, bestLowBits(keys, from, to));
    }
    return span <= codedBits;
  }

  /** The best choice is within one of the mean gap's logarithm. */
  private static int bestLowBits(long[] keys, int from, int to) {
    long meanGap = Long.divideUnsigned(keys[to - 1] - keys[from - 1], to - from);
    int upper = Long.SIZE - 1 - Long.numberOfLeadingZeros(meanGap);
    return upper > 0 && blockBits(keys, from, to, upper - 1) <= blockBits(keys, from, to, upper)
        ? upper - 1
        : upper;
  }

  private static long blockBits(long[] keys, int from, int to, int low) {
    if (low == 0) {
      return keys[to - 1] - keys[from - 1];
    }
    long bits = (low + 1L) * (to - from);
    for (int i = from; i < to; i++) {
      bits += (keys[i] - keys[i - 1] - 1) >>> low;
    }
    return bits;
  }
}
