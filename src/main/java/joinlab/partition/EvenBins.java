package joinlab.partition;

import joinlab.relation.CodeRange;
import joinlab.relation.wire.WireReader;
import joinlab.relation.wire.WireWriter;

/**
 * Equal ranges of {@code (code - origin) × multiplier}, modulo 2^64. A random multiplier makes that
 * a hash, and a power of two leaves the keys in order.
 *
 * @param scale bins per unit of the product's upper half, as a fixed-point number
 */
public record EvenBins(int bins, long origin, long multiplier, long scale) implements Binning {
  static final int KIND = 'e';

  /** The most that leaves room in a long for the number of a bin. */
  private static final int FRACTION_BITS = 47;

  public static EvenBins ofHash(int bins, long random) {
    return new EvenBins(bins, 0, random | 1, (long) bins << (FRACTION_BITS - Integer.SIZE));
  }

  /** Every code must lie in the range. */
  public static EvenBins ofRange(int bins, CodeRange range) {
    long span = range.max() - range.min();
    int shift = Math.min(Long.numberOfLeadingZeros(span), Long.SIZE - 1);
    long units = (span << shift >>> Integer.SIZE) + Math.max(1, 1L << shift >>> Integer.SIZE);
    return new EvenBins(
        bins, range.min(), 1L << shift, Long.divideUnsigned((long) bins << FRACTION_BITS, units));
  }

  static EvenBins readBody(WireReader in) {
    return new EvenBins(in.smallNumber(), in.number(), in.number(), in.number());
  }

  /** Loops pass the fields in from local variables, which the compiler keeps in registers. */
  public static int binOf(long code, long multiplier, long offset, long scale) {
    return (int) ((((code * multiplier - offset) >>> Integer.SIZE) * scale) >>> FRACTION_BITS);
  }

  public long offset() {
    return origin * multiplier;
  }

  @Override
  public void assign(long[] codes, int from, int count, char[] out, int at) {
    long factor = multiplier;
    long offset = offset();
    long perUnit = scale;
    for (int i = 0; i < count; i++) {
      out[at + i] = (char) binOf(codes[from + i], factor, offset, perUnit);
    }
  }

  @Override
  public void write(WireWriter out) {
    writeBody(out.number(KIND));
  }

  WireWriter writeBody(WireWriter out) {
    return out.number(bins).number(origin).number(multiplier).number(scale);
  }
}
