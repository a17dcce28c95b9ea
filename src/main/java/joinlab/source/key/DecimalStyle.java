package joinlab.source.key;

import java.util.BitSet;
import java.util.Optional;
import joinlab.relation.TextColumn;

/**
 * Plain numbers with a decimal point, padded with zeros to so many places and no further, as in
 * {@code 7.50} and {@code 7.125}. A value has one such spelling, so these keys need no parsing.
 */
record DecimalStyle(int leastPlaces) {
  /** In {@code 1.234}, the point may group thousands. */
  private static final int GROUP_DIGITS = 3;

  private static final int NO_DECIMAL = -1;

  /** The style of all of a column's keys, if they have one. */
  static Optional<DecimalStyle> of(TextColumn texts, BitSet nulls) {
    int least = Integer.MAX_VALUE;
    for (int row = 0; row < texts.size() && least != NO_DECIMAL; row++) {
      least = nulls.get(row) ? least : Math.min(least, places(texts, row));
    }
    DecimalStyle style = new DecimalStyle(least);
    boolean all = least != NO_DECIMAL;
    for (int row = 0; row < texts.size() && all; row++) {
      all = nulls.get(row) || style.isPadded(texts, row, places(texts, row));
    }
    return all ? Optional.of(style) : Optional.empty();
  }

  /**
   * Clears the rows in this style that can be read in no other way. The first with a fraction
   * stays, to show that the column has a decimal point.
   *
   * @return how many of the cleared rows are no numbers beside a decimal comma
   */
  int clearPlain(TextColumn texts, BitSet rows) {
    BitSet plain = new BitSet(rows.length());
    int fractions = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      int places = places(texts, row);
      if (isPadded(texts, row, places) && !mayBeGrouped(texts, row, places)) {
        plain.set(row, fractions > 0 || places == 0);
        fractions += places > 0 ? 1 : 0;
      }
    }
    rows.andNot(plain);
    return Math.max(0, fractions - 1);
  }

  private boolean isPadded(TextColumn texts, int row, int places) {
    return places == leastPlaces
        || (places > leastPlaces && texts.bytes()[texts.offsets()[row + 1] - 1] != '0');
  }

  private static boolean mayBeGrouped(TextColumn texts, int row, int places) {
    return places == GROUP_DIGITS && texts.length(row) <= "-123.456".length();
  }

  /** {@link #NO_DECIMAL} also for {@code 07}, {@code 7.}, {@code .7} and a negative zero. */
  private static int places(TextColumn texts, int row) {
    byte[] bytes = texts.bytes();
    int to = texts.offsets()[row + 1];
    boolean negative = texts.length(row) > 0 && bytes[texts.offsets()[row]] == '-';
    int from = texts.offsets()[row] + (negative ? 1 : 0);
    int point = to;
    int digits = 0;
    for (int at = from; at < to; at++) {
      if (bytes[at] >= '0' && bytes[at] <= '9') {
        digits |= bytes[at] - '0';
      } else if (bytes[at] == '.' && point == to) {
        point = at;
      } else {
        return NO_DECIMAL;
      }
    }
    boolean odd =
        point == from
            || point == to - 1
            || (bytes[from] == '0' && point > from + 1)
            || (negative && digits == 0);
    return odd ? NO_DECIMAL : Math.max(0, to - point - 1);
  }
}
