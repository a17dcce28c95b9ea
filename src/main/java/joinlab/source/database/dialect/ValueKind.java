package joinlab.source.database.dialect;

import java.sql.Types;
import joinlab.source.ColumnType;

/** What a database's column holds, and so which text its cells arrive as. */
public enum ValueKind {
  INTEGER(ColumnType.INTEGER),
  DECIMAL(ColumnType.DECIMAL),
  FLOAT(ColumnType.FLOAT),
  DOUBLE(ColumnType.DOUBLE),
  /** As {@code 2024-01-31}. */
  DATE(ColumnType.DATE),
  /** As {@code 2024-01-31 12:00:00.25}. */
  TIMESTAMP(ColumnType.TIMESTAMP),
  /** A timestamp in UTC, followed by {@code +00}. */
  INSTANT(ColumnType.TIMESTAMP),
  TIME(ColumnType.TEXT),
  /** As {@code true} or {@code false}. */
  BOOLEAN(ColumnType.BOOLEAN),
  /** In lower case, with hyphens. */
  UUID(ColumnType.TEXT),
  TEXT(ColumnType.TEXT),
  /** Text of a fixed width, whose padding the dialect leaves out. */
  PADDED(ColumnType.TEXT),
  /** In hexadecimal. */
  BINARY(ColumnType.TEXT),
  /** Any other type, as the server writes it. */
  OTHER(ColumnType.TEXT);

  private final ColumnType type;

  ValueKind(ColumnType type) {
    this.type = type;
  }

  /** By one of JDBC's {@link Types}. */
  public static ValueKind of(int jdbcType) {
    return switch (jdbcType) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
      case Types.DECIMAL, Types.NUMERIC -> DECIMAL;
      case Types.REAL -> FLOAT;
      case Types.FLOAT, Types.DOUBLE -> DOUBLE;
      case Types.DATE -> DATE;
      case Types.TIMESTAMP -> TIMESTAMP;
      case Types.TIME -> TIME;
      case Types.BOOLEAN -> BOOLEAN;
      case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR, Types.CLOB -> TEXT;
      case Types.CHAR, Types.NCHAR -> PADDED;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BINARY;
      default -> OTHER;
    };
  }

  public ColumnType type() {
    return type;
  }
}
