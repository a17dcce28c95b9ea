package joinlab.source.parquet.cell;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import joinlab.source.ColumnType;
import joinlab.source.DeclaredType;
import joinlab.source.notation.DateNotation;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.ParquetFault;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/**
 * What a column's stored values mean, and how they are written as text, without loss.
 *
 * @param text {@link CellWriter#COPY} for strings and other bytes, the only texts that need quotes
 * @param range what the column's type can hold, where that differs among columns of its type
 */
public record ValueFormat(ColumnType type, CellWriter text, Optional<DeclaredType> range) {
  /** Far beyond any writer's, and keeps a damaged footer from asking for endless zeros. */
  private static final int LARGEST_SCALE = 10_000;

  private static final long NANOS_PER_DAY = ChronoUnit.DAYS.getDuration().toNanos();

  /** Strings and other bytes, and whatever is text already. */
  public static final ValueFormat BYTES = new ValueFormat(ColumnType.TEXT, CellWriter.COPY);

  private ValueFormat(ColumnType type, CellWriter text) {
    this(type, text, Optional.empty());
  }

  /**
   * A file may annotate a column in the current way, the older way, or both.
   *
   * @param asDouble whether other parts of the table hold this column's floats as doubles
   */
  public static ValueFormat of(SchemaElement column, boolean asDouble) {
    LogicalType logical = column.isSetLogicalType() ? column.getLogicalType() : new LogicalType();
    ConvertedType older = column.getConverted_type();
    boolean number = column.getType() == Type.INT32 || column.getType() == Type.INT64;
    if (logical.isSetDECIMAL()) {
      return decimal(logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale(), number);
    }
    if (older == ConvertedType.DECIMAL) {
      return decimal(column.getPrecision(), column.getScale(), number);
    }
    if (number) {
      return ofNumber(column.getType(), logical, column);
    }
    if (logical.isSetUUID()) {
      return ofBinary(ColumnType.TEXT, ValueFormat::uuid);
    }
    if (logical.isSetFLOAT16()) {
      return new ValueFormat(
          ColumnType.FLOAT,
          (value, at, length, out) -> single(half((short) Bytes.intAt(value, at)), asDouble, out));
    }
    return older == ConvertedType.INTERVAL
        ? ofBinary(ColumnType.TEXT, ValueFormat::interval)
        : plain(column.getType(), asDouble);
  }

  /** Whether the values are strings or other bytes. */
  public boolean isBytes() {
    return text == CellWriter.COPY;
  }

  public boolean isSignedInteger() {
    return range.orElse(null) instanceof DeclaredType.Whole whole && whole.signed();
  }

  public boolean isUnsignedInteger() {
    return type == ColumnType.INTEGER && !isSignedInteger();
  }

  private static ValueFormat ofNumber(Type stored, LogicalType logical, SchemaElement column) {
    ConvertedType older = column.getConverted_type();
    if (logical.isSetDATE() || older == ConvertedType.DATE) {
      return new ValueFormat(
          ColumnType.DATE,
          (value, at, length, out) -> Digits.date(Bytes.numberAt(value, at, length), out));
    }
    if (logical.isSetTIMESTAMP()) {
      return timestamp(
          unit(logical.getTIMESTAMP().getUnit()), logical.getTIMESTAMP().isIsAdjustedToUTC());
    }
    if (older == ConvertedType.TIMESTAMP_MILLIS || older == ConvertedType.TIMESTAMP_MICROS) {
      return timestamp(
          older == ConvertedType.TIMESTAMP_MILLIS ? ChronoUnit.MILLIS : ChronoUnit.MICROS, true);
    }
    if (logical.isSetTIME()) {
      return time(unit(logical.getTIME().getUnit()));
    }
    if (older == ConvertedType.TIME_MILLIS || older == ConvertedType.TIME_MICROS) {
      return time(older == ConvertedType.TIME_MILLIS ? ChronoUnit.MILLIS : ChronoUnit.MICROS);
    }
    boolean signed =
        logical.isSetINTEGER()
            ? logical.getINTEGER().isIsSigned()
            : older == null || !older.name().startsWith("UINT");
    return integer(stored == Type.INT32 ? Integer.SIZE : Long.SIZE, signed);
  }

  private static ValueFormat integer(int bits, boolean signed) {
    long mask = -1L >>> (Long.SIZE - bits);
    return new ValueFormat(
        ColumnType.INTEGER,
        signed
            ? (value, at, length, out) -> Digits.integer(Bytes.numberAt(value, at, length), out)
            : (value, at, length, out) ->
                out.put(Long.toUnsignedString(Bytes.numberAt(value, at, length) & mask)),
        Optional.of(new DeclaredType.Whole(bits, signed)));
  }

  private static ValueFormat plain(Type type, boolean asDouble) {
    return switch (type) {
      case BOOLEAN ->
          new ValueFormat(
              ColumnType.BOOLEAN,
              (value, at, length, out) -> out.put(String.valueOf(value[at] != 0)));
      case FLOAT ->
          new ValueFormat(
              ColumnType.FLOAT,
              (value, at, length, out) ->
                  single(Float.intBitsToFloat(Bytes.intAt(value, at)), asDouble, out));
      case DOUBLE ->
          new ValueFormat(
              ColumnType.DOUBLE,
              (value, at, length, out) ->
                  Digits.floating(Double.longBitsToDouble(Bytes.longAt(value, at)), out));
      case INT96 ->
          new ValueFormat(
              ColumnType.TIMESTAMP,
              ValueFormat::int96,
              Optional.of(new DeclaredType.Timestamp(ChronoUnit.NANOS, false)));
      default -> BYTES;
    };
  }

  private static ValueFormat ofBinary(ColumnType type, Function<ByteBuffer, String> text) {
    return new ValueFormat(
        type, (value, at, length, out) -> out.put(text.apply(ByteBuffer.wrap(value, at, length))));
  }

  private static ValueFormat decimal(int precision, int scale, boolean number) {
    if (Math.abs((long) scale) > LARGEST_SCALE) {
      throw new ParquetFault("a decimal has more than the limit of " + LARGEST_SCALE + " places");
    }
    return new ValueFormat(
        ColumnType.DECIMAL,
        number
            ? (value, at, length, out) ->
                Digits.decimal(Bytes.numberAt(value, at, length), scale, out)
            : (value, at, length, out) ->
                wideDecimal(new BigInteger(value, at, length), scale, out),
        Optional.of(new DeclaredType.Decimal(precision, scale)));
  }

  private static void wideDecimal(BigInteger unscaled, int scale, Bytes out) {
    if (unscaled.bitLength() < Long.SIZE) {
      Digits.decimal(unscaled.longValue(), scale, out);
    } else {
      out.put(new BigDecimal(unscaled, scale).toPlainString());
    }
  }

  private static ValueFormat timestamp(ChronoUnit unit, boolean instant) {
    long nanos = unit.getDuration().toNanos();
    long day = NANOS_PER_DAY / nanos;
    Bytes zone = new Bytes();
    zone.put(instant ? ColumnType.UTC : "");
    return new ValueFormat(
        ColumnType.TIMESTAMP,
        (value, at, length, out) -> {
          long units = Bytes.numberAt(value, at, length);
          moment(Math.floorDiv(units, day), Math.floorMod(units, day) * nanos, out);
          out.put(zone.array(), 0, zone.size());
        },
        Optional.of(new DeclaredType.Timestamp(unit, instant)));
  }

  private static void int96(byte[] value, int at, int length, Bytes out) {
    long nanos = Bytes.longAt(value, at);
    long days =
        Bytes.intAt(value, at + Long.BYTES) - JulianFields.JULIAN_DAY.getFrom(LocalDate.EPOCH);
    moment(days + Math.floorDiv(nanos, NANOS_PER_DAY), Math.floorMod(nanos, NANOS_PER_DAY), out);
  }

  /** As {@link DateNotation#spell} writes it. */
  private static void moment(long days, long nanosOfDay, Bytes out) {
    Digits.date(days, out);
    out.put(' ');
    Digits.time(nanosOfDay, out);
  }

  /** The end of a day, which some databases store, is not its start. */
  private static ValueFormat time(ChronoUnit unit) {
    long nanos = unit.getDuration().toNanos();
    long day = NANOS_PER_DAY / nanos;
    return new ValueFormat(
        ColumnType.TEXT,
        (value, at, length, out) -> {
          long units = Bytes.numberAt(value, at, length);
          Digits.time((units == day ? day : Math.floorMod(units, day)) * nanos, out);
        });
  }

  private static ChronoUnit unit(TimeUnit unit) {
    return ChronoUnit.valueOf(unit.getSetField().name());
  }

  private static void single(double value, boolean asDouble, Bytes out) {
    if (asDouble) {
      Digits.floating(value, out);
    } else {
      out.put(NumberOutput.toString((float) value, true));
    }
  }

  /** IEEE 754's 16 bits: a sign, five of exponent and ten of fraction. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    if (exponent == 0x1F) {
      return fraction == 0 ? bits * Double.POSITIVE_INFINITY : Double.NaN;
    }
    double significand = exponent == 0 ? 2 * fraction : 0x400 + fraction;
    return Math.copySign(Math.scalb(significand, exponent - 25), (double) bits);
  }

  private static String uuid(ByteBuffer bytes) {
    return new UUID(bytes.getLong(), bytes.getLong()).toString();
  }

  /** Months, days and seconds, as ISO 8601 writes them. */
  private static String interval(ByteBuffer bytes) {
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    return "P"
        + Integer.toUnsignedString(bytes.getInt())
        + "M"
        + Integer.toUnsignedString(bytes.getInt())
        + "DT"
        + BigDecimal.valueOf(Integer.toUnsignedLong(bytes.getInt()), 3)
        + "S";
  }
}
