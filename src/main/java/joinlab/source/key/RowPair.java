package joinlab.source.key;

import java.util.Optional;
import joinlab.relation.KeyColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;

/** A row of each table. */
public record RowPair(int left, int right) {
  /** Most joins match within so many rows, which spares indexing a whole table. */
  private static final int FIRST_TRY_ROWS = 1 << 16;

  /** Any two rows with equal keys. */
  public static Optional<RowPair> matching(ComparableTables tables) {
    return matching(tables, FIRST_TRY_ROWS).or(() -> matching(tables, Table.MAX_ROWS));
  }

  /** Two rows whose keys are equal in {@code values}, but are spelt differently. */
  static Optional<RowPair> speltDifferently(
      ComparableTables values, KeyColumn leftSpelling, KeyColumn rightSpelling) {
    Side side = smaller(values);
    Table indexed = side.of(values.left(), values.right());
    Table other = side.of(values.right(), values.left());
    KeyColumn otherSpelling = side.of(rightSpelling, leftSpelling);
    SpellingIndex index = new SpellingIndex(indexed, side.of(leftSpelling, rightSpelling));
    for (int row = 0; row < other.rows(); row++) {
      int unlike = index.find(other, otherSpelling, row);
      if (unlike != FirstRowIndex.ABSENT) {
        return Optional.of(of(side, unlike, row));
      }
    }
    return Optional.empty();
  }

  private static Optional<RowPair> matching(ComparableTables tables, int rows) {
    Side side = smaller(tables);
    Table indexed = side.of(tables.left(), tables.right());
    Table other = side.of(tables.right(), tables.left());
    FirstRowIndex index = new FirstRowIndex(indexed, Math.min(rows, indexed.rows()));
    for (int row = 0; row < Math.min(rows, other.rows()); row++) {
      int found = index.find(other, row);
      if (found != FirstRowIndex.ABSENT) {
        return Optional.of(of(side, found, row));
      }
    }
    return Optional.empty();
  }

  private static Side smaller(ComparableTables tables) {
    return tables.left().rows() <= tables.right().rows() ? Side.LEFT : Side.RIGHT;
  }

  private static RowPair of(Side side, int row, int otherRow) {
    return side.of(new RowPair(row, otherRow), new RowPair(otherRow, row));
  }
}
