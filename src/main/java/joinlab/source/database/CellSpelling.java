package joinlab.source.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import joinlab.source.ColumnType;
import joinlab.source.database.dialect.RowCells;
import joinlab.source.database.dialect.ValueKind;
import joinlab.source.parquet.cell.CellText;

/** Spells a server's cells as Parquet's values are spelt, so that equal keys meet. */
final class CellSpelling {
  private static final String BEFORE_CHRIST = " BC";
  private static final int YEAR_DIGITS = 4;

  /** Fractions of a second are spelt in whole groups of so many digits. */
  private static final int FRACTION_GROUP = 3;

  private CellSpelling() {}

  /** Whether a cell's text is its key already. */
  static boolean isKey(ValueKind kind) {
    return switch (kind) {
      case INTEGER, BOOLEAN, UUID, TEXT, PADDED, OTHER -> true;
      default -> false;
    };
  }

  /** For the other kinds. */
  static byte[] key(ValueKind kind, RowCells row, int cell) {
    int start = row.start(cell);
    String text = new String(row.bytes(), start, row.end(cell) - start, ISO_8859_1);
    return kind == ValueKind.BINARY
        ? HexFormat.of().parseHex(text)
        : key(kind, text).getBytes(UTF_8);
  }

  /** Bytes are written as the text that they are, or else as {@code \x} and hexadecimal. */
  static String written(ValueKind kind, RowCells row, int cell) {
    String text = new String(row.bytes(), row.start(cell), row.end(cell) - row.start(cell), UTF_8);
    if (kind != ValueKind.BINARY) {
      return text;
    }
    byte[] bytes = HexFormat.of().parseHex(text);
    return CellText.of(bytes, 0, bytes.length);
  }

  /** NaN and the infinities end in a letter, and are spelt as a double's are. */
  private static String key(ValueKind kind, String text) {
    return switch (kind) {
      case DECIMAL ->
          Character.isLetter(text.charAt(text.length() - 1)) ? text : kind.type().key(text);
      case DATE -> withIsoYear(text);
      case TIME -> inGroups(text);
      case TIMESTAMP, INSTANT ->
          ColumnType.TIMESTAMP.key(inGroups(withIsoYear(text).replace(ColumnType.UTC, "")));
      default -> kind.type().key(text);
    };
  }

  /** ISO 8601 has a year 0, and gives a sign to years of five digits. */
  private static String withIsoYear(String text) {
    int yearEnd = text.indexOf('-');
    if (!text.endsWith(BEFORE_CHRIST)) {
      return yearEnd > YEAR_DIGITS ? "+" + text : text;
    }
    int year = Integer.parseInt(text.substring(0, yearEnd)) - 1;
    return String.format(Locale.ROOT, year == 0 ? "%04d" : "-%04d", year)
        + text.substring(yearEnd, text.length() - BEFORE_CHRIST.length());
  }

  private static String inGroups(String time) {
    String shortest = withoutLastZeros(time);
    int point = shortest.indexOf('.');
    return point < 0
        ? shortest
        : shortest + "0".repeat(Math.floorMod(point + 1 - shortest.length(), FRACTION_GROUP));
  }

  /** Without the zeros that end a fraction, and without a point that nothing follows. */
  static String withoutLastZeros(String text) {
    if (text.indexOf('.') < 0) {
      return text;
    }
    int end = text.length();
    while (text.charAt(end - 1) == '0') {
      end--;
    }
    return text.substring(0, text.charAt(end - 1) == '.' ? end - 1 : end);
  }
}
