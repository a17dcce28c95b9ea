package joinlab.source.parquet;

import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import joinlab.source.DeclaredType;
import joinlab.source.DeclaredType.Decimal;
import joinlab.source.DeclaredType.Timestamp;
import joinlab.source.DeclaredType.Whole;
import joinlab.source.parquet.cell.SchemaNode;
import joinlab.source.parquet.cell.StoredColumn;
import joinlab.source.parquet.cell.ValueFormat;

/** The type in which a Parquet output holds a column of all of a table's parts. */
final class CommonType {
  private CommonType() {}

  /** The parts' own if they agree, or else the narrowest that holds the values of all. */
  static Optional<DeclaredType> of(List<TableColumns.FileColumns> parts, int place) {
    if (parts.stream().anyMatch(part -> part.constants().containsKey(place))) {
      return Optional.empty();
    }
    List<SchemaNode> all =
        parts.stream().map(part -> part.stored().get(place)).filter(Objects::nonNull).toList();
    List<SchemaNode> typed = all.stream().filter(column -> !column.isAlwaysNull()).toList();
    List<SchemaNode> columns = typed.isEmpty() ? all : typed;
    if (columns.stream().map(SchemaNode::nullable).distinct().count() == 1) {
      return Optional.of(new StoredColumn(columns.get(0).nullable()));
    }
    return columns.stream()
        .filter(column -> !column.isNested() && !column.isAlwaysNull())
        .flatMap(column -> ValueFormat.of(column.element(), false).range().stream())
        .reduce(CommonType::wider);
  }

  /** {@link TableColumns} has refused the types that cannot meet. */
  private static DeclaredType wider(DeclaredType one, DeclaredType other) {
    if (one instanceof Timestamp a && other instanceof Timestamp b) {
      ChronoUnit finer = Collections.min(List.of(a.unit(), b.unit()));
      return new Timestamp(finer, a.instant() && b.instant());
    }
    if (one instanceof Whole a && other instanceof Whole b) {
      boolean signed = a.signed() || b.signed();
      int bits = Math.max(bits(a, signed), bits(b, signed));
      if (bits <= Long.SIZE) {
        return new Whole(bits, signed);
      }
    }
    Decimal a = asDecimal(one);
    Decimal b = asDecimal(other);
    int scale = Math.max(a.scale(), b.scale());
    return new Decimal(
        scale + Math.max(a.precision() - a.scale(), b.precision() - b.scale()), scale);
  }

  private static int bits(Whole type, boolean withSign) {
    return type.bits() + (withSign && !type.signed() ? 1 : 0);
  }

  private static Decimal asDecimal(DeclaredType type) {
    return type instanceof Whole whole
        ? new Decimal((int) Math.ceil(whole.bits() * Math.log10(2)), 0)
        : (Decimal) type;
  }
}
