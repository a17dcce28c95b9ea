package joinlab.source.database.dialect;

import java.time.temporal.ChronoUnit;
import java.util.Optional;
import joinlab.source.DeclaredType;

/**
 * A column of a database's table.
 *
 * @param sql its name in quotes
 * @param type as the server names it
 * @param precision 0 where the server does not say
 */
public record DatabaseColumn(
    String name,
    String sql,
    String type,
    ValueKind kind,
    int precision,
    int scale,
    boolean signed) {
  /** Only a column of this many digits can exceed a signed integer of 64 bits. */
  private static final int UNSIGNED_DIGITS = 20;

  /** What a typed output must know beyond the kind. */
  public Optional<DeclaredType> declared() {
    if (kind == ValueKind.INSTANT) {
      return Optional.of(new DeclaredType.Timestamp(ChronoUnit.MICROS, true));
    }
    if (kind == ValueKind.INTEGER && !signed && precision >= UNSIGNED_DIGITS) {
      return Optional.of(new DeclaredType.Whole(Long.SIZE, false));
    }
    return kind == ValueKind.DECIMAL && precision > 0 && scale >= 0 && scale <= precision
        ? Optional.of(new DeclaredType.Decimal(precision, scale))
        : Optional.empty();
  }
}
