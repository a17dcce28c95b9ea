package joinlab.source.parquet.cell;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.stream.LongStream;
import joinlab.source.parquet.page.Bytes;

/**
 * Writes the usual numbers and times straight into a buffer, several times as fast as through a
 * string. The text is what Java's own classes give, to which all unusual values are left.
 */
public final class Digits {
  public static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

  private static final int LONGEST_INTEGER = 20;

  /** Between these, Java writes a double without an exponent. */
  private static final double LEAST_PLAIN = 1e-3;

  private static final double PAST_PLAIN = 1e7;

  /** With seven digits before the point this makes 15, and no two such decimals share a double. */
  private static final int EXACT_PLACES = 8;

  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int LAST_PLAIN_YEAR = 9999;

  private Digits() {}

  static void integer(long value, Bytes out) {
    out.setSize(NumberOutput.outputLong(value, out.reserve(LONGEST_INTEGER), out.size()));
  }

  static void decimal(long unscaled, int scale, Bytes out) {
    if (scale <= 0 || scale >= POWERS_OF_TEN.length || unscaled == Long.MIN_VALUE) {
      out.put(BigDecimal.valueOf(unscaled, scale).toPlainString());
      return;
    }
    if (unscaled < 0) {
      out.put('-');
    }
    long magnitude = Math.abs(unscaled);
    long whole = magnitude / POWERS_OF_TEN[scale];
    integer(whole, out);
    after('.', magnitude - whole * POWERS_OF_TEN[scale], scale, out);
  }

  /** The fewest digits that give the value back, which Java's own methods find only from 19 on. */
  static void floating(double value, Bytes out) {
    double power = (double) POWERS_OF_TEN[EXACT_PLACES];
    double scaled = Math.rint(value * power);
    if (Math.abs(value) < LEAST_PLAIN || Math.abs(value) >= PAST_PLAIN || scaled / power != value) {
      out.put(NumberOutput.toString(value, true));
      return;
    }
    decimal((long) scaled, EXACT_PLACES, out);
    byte[] text = out.array();
    int end = out.size();
    while (text[end - 1] == '0' && text[end - 2] != '.') {
      end--;
    }
    out.setSize(end);
  }

  static void date(long days, Bytes out) {
    LocalDate date = LocalDate.ofEpochDay(days);
    if (date.getYear() < 0 || date.getYear() > LAST_PLAIN_YEAR) {
      out.put(date.toString());
      return;
    }
    padded(date.getYear(), 4, out);
    after('-', date.getMonthValue(), 2, out);
    after('-', date.getDayOfMonth(), 2, out);
  }

  /** With seconds, and with none, three, six or nine places. */
  static void time(long nanosOfDay, Bytes out) {
    int seconds = (int) (nanosOfDay / NANOS_PER_SECOND);
    padded(seconds / 3600, 2, out);
    after(':', seconds / 60 % 60, 2, out);
    after(':', seconds % 60, 2, out);
    long fraction = nanosOfDay % NANOS_PER_SECOND;
    if (fraction != 0) {
      int places = 9;
      for (; fraction % 1000 == 0; places -= 3) {
        fraction /= 1000;
      }
      after('.', fraction, places, out);
    }
  }

  /** A leading 1 keeps the zeros, and is then replaced by the mark. */
  private static void after(char mark, long value, int digits, Bytes out) {
    int start = out.size();
    if (digits == 2) {
      out.put(mark);
      padded((int) value, 2, out);
    } else {
      integer(POWERS_OF_TEN[digits] + value, out);
      out.array()[start] = (byte) mark;
    }
  }

  private static void padded(int value, int digits, Bytes out) {
    byte[] text = out.reserve(digits);
    int start = out.size();
    for (int i = digits - 1, rest = value; i >= 0; i--, rest /= 10) {
      text[start + i] = (byte) ('0' + rest % 10);
    }
    out.setSize(start + digits);
  }
}
