package joinlab.source.parquet.page;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** Has Parquet's library decode what {@link ColumnCursor} cannot use where it lies. */
final class RareEncodings {
  private final Leaf leaf;
  private final ValuesReader reader;

  /** For a page's values, which start at {@code from}. */
  RareEncodings(Leaf leaf, Encoding encoding, Bytes page, int from, int entries)
      throws IOException {
    this.leaf = leaf;
    reader = reader(leaf, encoding);
    reader.initFromPage(entries, stream(page, from));
  }

  /** Rewrites levels of the format's first years as runs, and returns where they end. */
  static int bitPackedLevels(Bytes page, int from, int entries, int width, Bytes runs) {
    long bits = (long) entries * width;
    ParquetFault.require(
        bits <= (long) (page.size() - from) * Byte.SIZE, "a page is shorter than its levels");
    int[] levels = new int[entries];
    // Unlike in runs, the highest bit comes first.
    for (long bit = 0; bit < bits; bit++) {
      int entry = (int) (bit / width);
      levels[entry] =
          levels[entry] << 1 | (page.array()[from + (int) (bit >>> 3)] >> (~bit & 7) & 1);
    }
    PackedRuns.write(levels, entries, width, runs);
    return from + (int) ((bits + Byte.SIZE - 1) / Byte.SIZE);
  }

  /** Appends the next values in the plain encoding, as {@link Leaf#width} describes it. */
  void read(int count, Bytes plain) {
    Type type = leaf.element().getType();
    for (int i = 0; i < count; i++) {
      switch (type) {
        case BOOLEAN -> plain.put(reader.readBoolean() ? 1 : 0);
        case INT32 -> plain.putInt(reader.readInteger());
        case INT64 -> plain.putLong(reader.readLong());
        case FLOAT -> plain.putInt(Float.floatToRawIntBits(reader.readFloat()));
        case DOUBLE -> plain.putLong(Double.doubleToRawLongBits(reader.readDouble()));
        default -> {
          byte[] value = reader.readBytes().getBytesUnsafe();
          if (type == Type.BYTE_ARRAY) {
            plain.putInt(value.length);
          }
          plain.put(value);
        }
      }
    }
  }

  private static ValuesReader reader(Leaf leaf, Encoding encoding) {
    Type stored = leaf.element().getType();
    PrimitiveTypeName type =
        stored == Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(stored.name());
    String name = leaf.element().getName();
    ColumnDescriptor column =
        new ColumnDescriptor(
            new String[] {name},
            new PrimitiveType(Repetition.OPTIONAL, type, leaf.element().getType_length(), name),
            leaf.repetitionLevel(),
            leaf.definitionLevel());
    return org.apache.parquet.column.Encoding.valueOf(encoding.name())
        .getValuesReader(column, ValuesType.VALUES);
  }

  private static ByteBufferInputStream stream(Bytes page, int from) {
    return ByteBufferInputStream.wrap(
        ByteBuffer.wrap(page.array(), from, page.size() - from).slice());
  }
}
