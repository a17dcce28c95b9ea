package joinlab.source.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.function.BiConsumer;
import joinlab.relation.BadInputException;
import joinlab.source.ColumnType;
import joinlab.source.DeclaredType;
import joinlab.source.key.KeyText;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.page.Bytes;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The Parquet type of a column that arrives as text, and the way from its text to that type.
 * Nothing is rounded: a value that the type cannot hold stops the join.
 *
 * @param parse null for a string, whose bytes stay as they are
 */
record TextParser(SchemaElement element, @Nullable BiConsumer<String, Bytes> parse) {
  /** The digits of a decimal that fits 64 bits. */
  private static final int LONG_DIGITS = 18;

  /** Most readers take wider decimals as doubles, or not at all. */
  private static final int MOST_DIGITS = 38;

  static TextParser of(ColumnType type, @Nullable DeclaredType declared) {
    if (declared instanceof DeclaredType.Decimal decimal) {
      return decimal(decimal.precision(), decimal.scale());
    }
    return switch (type) {
      case UNTYPED, TEXT, DECIMAL -> string();
      case BOOLEAN -> new TextParser(stored(Type.BOOLEAN), TextParser::truth);
      case INTEGER ->
          integer(
              declared instanceof DeclaredType.Whole whole
                  ? whole
                  : new DeclaredType.Whole(Long.SIZE, true));
      case FLOAT ->
          new TextParser(
              stored(Type.FLOAT),
              (text, out) -> out.putInt(Float.floatToIntBits(Float.parseFloat(text))));
      case DOUBLE ->
          new TextParser(
              stored(Type.DOUBLE),
              (text, out) -> out.putLong(Double.doubleToLongBits(Double.parseDouble(text))));
      case DATE ->
          new TextParser(
              annotated(Type.INT32, ConvertedType.DATE, LogicalType.DATE(new DateType())),
              (text, out) -> out.putInt(Math.toIntExact(LocalDate.parse(text).toEpochDay())));
      case TIMESTAMP ->
          timestamp(
              declared instanceof DeclaredType.Timestamp timestamp
                  ? timestamp
                  : new DeclaredType.Timestamp(ChronoUnit.MICROS, false));
    };
  }

  /** For the column of this name. */
  CellWriter conversion(String name) {
    BiConsumer<String, Bytes> parser = parse;
    if (parser == null) {
      return CellWriter.COPY;
    }
    return (value, at, length, out) -> {
      String text = new String(value, at, length, UTF_8);
      try {
        parser.accept(text, out);
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        throw new BadInputException(
            "--out: the value "
                + KeyText.quote(text)
                + " does not fit the Parquet type of the column "
                + KeyText.quote(name)
                + "; write CSV, or read the column as text",
            e);
      }
    };
  }

  private static TextParser string() {
    return new TextParser(
        annotated(Type.BYTE_ARRAY, ConvertedType.UTF8, LogicalType.STRING(new StringType())), null);
  }

  private static void truth(String text, Bytes out) {
    out.put(
        switch (text) {
          case "true", "t", "1" -> 1;
          case "false", "f", "0" -> 0;
          default -> throw new IllegalArgumentException(text);
        });
  }

  private static TextParser integer(DeclaredType.Whole whole) {
    boolean signed = whole.signed();
    int bits = Math.max(Byte.SIZE, Integer.highestOneBit(2 * whole.bits() - 1));
    SchemaElement element =
        annotated(
            bits == Long.SIZE ? Type.INT64 : Type.INT32,
            ConvertedType.valueOf((signed ? "INT_" : "UINT_") + bits),
            LogicalType.INTEGER(new IntType((byte) bits, signed)));
    int unused = Long.SIZE - bits;
    return new TextParser(
        element,
        (text, out) -> {
          long value = signed ? Long.parseLong(text) : Long.parseUnsignedLong(text);
          require(value == (signed ? value << unused >> unused : value << unused >>> unused));
          if (bits == Long.SIZE) {
            out.putLong(value);
          } else {
            out.putInt((int) value);
          }
        });
  }

  private static TextParser decimal(int precision, int scale) {
    if (precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision) {
      return string();
    }
    boolean narrow = precision <= LONG_DIGITS;
    SchemaElement element =
        annotated(
                narrow ? Type.INT64 : Type.FIXED_LEN_BYTE_ARRAY,
                ConvertedType.DECIMAL,
                LogicalType.DECIMAL(new DecimalType(scale, precision)))
            .setPrecision(precision)
            .setScale(scale);
    return new TextParser(
        narrow ? element : element.setType_length(2 * Long.BYTES),
        (text, out) -> {
          BigDecimal value = new BigDecimal(text).setScale(scale);
          require(value.precision() <= precision);
          BigInteger unscaled = value.unscaledValue();
          if (narrow) {
            out.putLong(unscaled.longValue());
          } else {
            out.putLong(Long.reverseBytes(unscaled.shiftRight(Long.SIZE).longValue()));
            out.putLong(Long.reverseBytes(unscaled.longValue()));
          }
        });
  }

  private static TextParser timestamp(DeclaredType.Timestamp type) {
    TimeUnit unit =
        switch (type.unit()) {
          case MILLIS -> TimeUnit.MILLIS(new MilliSeconds());
          case MICROS -> TimeUnit.MICROS(new MicroSeconds());
          default -> TimeUnit.NANOS(new NanoSeconds());
        };
    long nanos = type.unit().getDuration().toNanos();
    long perDay = ChronoUnit.DAYS.getDuration().toNanos() / nanos;
    return new TextParser(
        stored(Type.INT64)
            .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(type.instant(), unit))),
        (text, out) -> {
          int end = text.length() - (text.endsWith(ColumnType.UTC) ? ColumnType.UTC.length() : 0);
          int space = text.indexOf(' ');
          LocalDate date = LocalDate.parse(space < 0 ? text : text.substring(0, space));
          LocalTime time =
              space < 0 ? LocalTime.MIDNIGHT : LocalTime.parse(text.substring(space + 1, end));
          require(time.toNanoOfDay() % nanos == 0);
          long units = Math.multiplyExact(date.toEpochDay(), perDay);
          out.putLong(Math.addExact(units, time.toNanoOfDay() / nanos));
        });
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new ArithmeticException();
    }
  }

  private static SchemaElement stored(Type type) {
    return new SchemaElement().setType(type);
  }

  private static SchemaElement annotated(Type type, ConvertedType older, LogicalType current) {
    return stored(type).setConverted_type(older).setLogicalType(current);
  }
}
