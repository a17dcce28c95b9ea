package joinlab.source.parquet.page;

import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * One stored column.
 *
 * @param definitionLevel the optional and repeated fields from the schema's root to it
 * @param repetitionLevel the repeated ones among them
 */
public record Leaf(SchemaElement element, int definitionLevel, int repetitionLevel) {
  /** The width of values that each follow their length. */
  public static final int VARIABLE = -1;

  private static final int INT96_BYTES = 12;

  /** Strings and plain bytes do. Decimals and geometries, which are stored alike, do not. */
  public boolean sortsByBytes() {
    return element.getType() == Type.BYTE_ARRAY
        && (!element.isSetLogicalType() || element.getLogicalType().isSetSTRING())
        && (!element.isSetConverted_type() || element.getConverted_type() == ConvertedType.UTF8);
  }

  /** The bytes of a value in the plain encoding, but that a boolean has a byte to itself. */
  public int width() {
    return switch (element.getType()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case FIXED_LEN_BYTE_ARRAY -> Math.max(0, element.getType_length());
      case BYTE_ARRAY -> VARIABLE;
    };
  }
}
