package joinlab.source.parquet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.TextColumn;
import joinlab.source.ColumnType;
import joinlab.source.ReadOptions;
import joinlab.source.SoughtKeys;
import joinlab.source.key.KeyBuilder;
import joinlab.source.key.KeyKind;
import joinlab.source.parquet.cell.SchemaNode;
import joinlab.source.parquet.cell.ValueFormat;
import joinlab.source.parquet.page.Bytes;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * Finds the row groups between whose least and greatest key the other table has none. It trusts
 * only statistics whose order is beyond doubt, and only where keys compare as they are stored.
 */
final class RowGroupFilter {
  /**
   * No key of a slice lies below {@code least}, and none above {@code greatest} unless it starts
   * with it, since a writer may cut both short. Integers are eight bytes that sort as they do.
   */
  private record Bounds(RowGroupSlice slice, byte[] least, byte[] greatest) {}

  /** Where keys lie in no order, this many show that every row group is needed. */
  private static final int FIRST_KEYS = 1 << 10;

  private static final int DATE_BYTES = "2024-01-31".length();

  private RowGroupFilter() {}

  /** The slices in which key column {@code key}, at {@code place}, rules out every match. */
  static List<RowGroupSlice> needless(
      List<RowGroupSlice> slices,
      int key,
      int place,
      ColumnType type,
      SoughtKeys sought,
      ReadOptions options) {
    KeyColumn other = sought.compared().keys().get(key);
    if (!comparesAsStored(type, sought.types().get(key), other, options)) {
      return List.of();
    }
    List<Bounds> known = slices.stream().flatMap(slice -> bounds(slice, place).stream()).toList();
    if (known.isEmpty()) {
      return List.of();
    }
    int shared = type == ColumnType.INTEGER ? 0 : sharedPrefix(known);
    IntToLongFunction ranks =
        type == ColumnType.INTEGER
            ? row -> ((LongColumn) other).values()[row]
            : ranks(KeyBuilder.asText(other), known.get(0).least(), shared);
    BitSet nulls = sought.compared().nulls();
    List<Bounds> left = missed(known, shared, ranks, nulls, Math.min(FIRST_KEYS, other.size()));
    return missed(left, shared, ranks, nulls, other.size()).stream().map(Bounds::slice).toList();
  }

  /** Beside an untyped column, any string may stop the join by its spelling, so all are read. */
  private static boolean comparesAsStored(
      ColumnType own, ColumnType other, KeyColumn compared, ReadOptions options) {
    List<KeyKind> kinds = options.keyKinds();
    return switch (own) {
      case INTEGER -> compared instanceof LongColumn && !kinds.contains(KeyKind.DATE);
      case DATE, TIMESTAMP -> other == ColumnType.UNTYPED || other.kind() == KeyKind.DATE;
      case TEXT ->
          other == ColumnType.TEXT
              && !options.ignoreCase()
              && kinds.stream().allMatch(KeyKind.TEXT::equals);
      default -> false;
    };
  }

  /** Those that hold none of the first keys. */
  private static List<Bounds> missed(
      List<Bounds> all, int shared, IntToLongFunction ranks, BitSet nulls, int keys) {
    long[] edges =
        all.stream()
            .flatMapToLong(one -> LongStream.of(low(one, shared), high(one, shared)))
            .sorted()
            .distinct()
            .toArray();
    // Bit 2i + 1 stands for edge i, and bit 2i for the gap below it.
    BitSet hit = new BitSet();
    for (int row = 0; row < keys && edges.length > 0; row++) {
      if (!nulls.get(row)) {
        hit.set(bit(edges, ranks.applyAsLong(row)));
      }
    }
    List<Bounds> missed = new ArrayList<>();
    for (Bounds one : all) {
      int next = hit.nextSetBit(bit(edges, low(one, shared)));
      if (next < 0 || next > bit(edges, high(one, shared))) {
        missed.add(one);
      }
    }
    return missed;
  }

  private static int bit(long[] edges, long rank) {
    int found = Arrays.binarySearch(edges, rank);
    return found >= 0 ? 2 * found + 1 : 2 * (-found - 1);
  }

  private static long low(Bounds bounds, int shared) {
    return rank(bounds.least(), shared, bounds.least().length, 0);
  }

  private static long high(Bounds bounds, int shared) {
    return rank(bounds.greatest(), shared, bounds.greatest().length, 0xFF);
  }

  /** A text that lacks the bounds' common start lies outside them all. */
  private static IntToLongFunction ranks(TextColumn texts, byte[] start, int shared) {
    return row -> {
      int from = texts.offsets()[row];
      int to = texts.offsets()[row + 1];
      return Arrays.equals(texts.bytes(), from, Math.min(to, from + shared), start, 0, shared)
          ? rank(texts.bytes(), from + shared, to, 0)
          : Long.MIN_VALUE;
    };
  }

  /** Eight bytes as a number that never falls as the text rises. */
  private static long rank(byte[] text, int from, int to, int padding) {
    long rank = 0;
    for (int at = from; at < from + Long.BYTES; at++) {
      rank = rank << Byte.SIZE | (at < to ? Byte.toUnsignedInt(text[at]) : padding);
    }
    return rank ^ Long.MIN_VALUE;
  }

  private static int sharedPrefix(List<Bounds> all) {
    byte[] model = all.get(0).least();
    int shared = model.length;
    for (Bounds one : all) {
      for (byte[] bound : List.of(one.least(), one.greatest())) {
        int differs = Arrays.mismatch(model, bound);
        shared = differs < 0 ? shared : Math.min(shared, differs);
      }
    }
    return shared;
  }

  private static Optional<Bounds> bounds(RowGroupSlice slice, int place) {
    SchemaNode column = slice.part().stored().get(place);
    if (column == null || column.isNested()) {
      return Optional.empty();
    }
    Statistics stated =
        slice.group().getColumns().get(column.firstLeaf()).getMeta_data().getStatistics();
    if (stated == null) {
      return Optional.empty();
    }
    ValueFormat format = ValueFormat.of(column.element(), false);
    Type type = column.element().getType();
    boolean unsigned = format.isUnsignedInteger();
    boolean number = type == Type.INT32 || type == Type.INT64;
    // The older fields are in signed order, whatever the type.
    boolean current = stated.isSetMin_value() && slice.part().file().ordersByType();
    byte[] least = current ? stated.getMin_value() : stated.getMin();
    byte[] greatest = current ? stated.getMax_value() : stated.getMax();
    if (least == null || greatest == null || (!current && (unsigned || !number))) {
      return Optional.empty();
    }
    if (!number) {
      return column.asLeaf().sortsByBytes() ? ordered(slice, least, greatest) : Optional.empty();
    }
    int width = column.asLeaf().width();
    if (least.length != width || greatest.length != width) {
      return Optional.empty();
    }
    return sortable(least, format, unsigned)
        .flatMap(
            low -> sortable(greatest, format, unsigned).flatMap(high -> ordered(slice, low, high)));
  }

  private static Optional<Bounds> ordered(RowGroupSlice slice, byte[] least, byte[] greatest) {
    return Arrays.compareUnsigned(least, greatest) <= 0
        ? Optional.of(new Bounds(slice, least, greatest))
        : Optional.empty();
  }

  /** A date or a timestamp is bounded by the text of its day, which sorts in four-digit years. */
  private static Optional<byte[]> sortable(byte[] stored, ValueFormat format, boolean unsigned) {
    Bytes value = Bytes.of(stored);
    long number = Bytes.numberAt(value.array(), 0, stored.length);
    Bytes text = new Bytes();
    if (format.type() == ColumnType.INTEGER && !(unsigned && number < 0)) {
      text.putLong(Long.reverseBytes(number ^ Long.MIN_VALUE));
      return Optional.of(text.toArray());
    }
    if (format.type().kind() != KeyKind.DATE) {
      return Optional.empty();
    }
    format.text().write(value.array(), 0, stored.length, text);
    return Character.isDigit(text.array()[0])
        ? Optional.of(Arrays.copyOf(text.array(), DATE_BYTES))
        : Optional.empty();
  }
}
