package joinlab.source.key;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import joinlab.relation.Table;
import joinlab.source.notation.Notation;
import org.jspecify.annotations.Nullable;

/** A table's key columns in any notation, each parsed once. */
public final class ColumnReadings {
  private final Table table;
  private final @Nullable BiPredicate<Integer, Notation> isText;
  private final boolean isBeginning;
  private final Map<List<Object>, ParsedKeys> parsed = new ConcurrentHashMap<>();

  /**
   * Takes all of a table's keys, or some that stand for them.
   *
   * @param isText null if the keys are all; else whether the whole of a column is plain text
   */
  ColumnReadings(Table table, @Nullable BiPredicate<Integer, Notation> isText) {
    this(table, isText, false);
  }

  private ColumnReadings(
      Table table, @Nullable BiPredicate<Integer, Notation> isText, boolean isBeginning) {
    this.table = table;
    this.isText = isText;
    this.isBeginning = isBeginning;
  }

  /** Of a table's first rows. */
  static ColumnReadings ofBeginning(Table table) {
    return new ColumnReadings(table, null, true);
  }

  /** Whether later rows may yet decide between two notations. */
  boolean isBeginning() {
    return isBeginning;
  }

  ParsedKeys of(int column, Notation notation) {
    return parsed.computeIfAbsent(
        List.of(column, notation),
        key -> ParsedKeys.of(notation, table.keys().get(column), table.nulls()));
  }

  /** Whether the column proves to be plain text to this notation without being parsed. */
  boolean isSurelyText(int column, Notation notation) {
    return isText == null
        ? ParsedKeys.sampleIsText(notation, table.keys().get(column), table.nulls())
        : isText.test(column, notation);
  }

  /** Empty if the column is plain text to this notation, in whatever order its rows stand. */
  Optional<ParsedKeys> unlessText(int column, Notation notation) {
    return isSurelyText(column, notation)
        ? Optional.empty()
        : Optional.of(of(column, notation))
            .filter(reading -> isText != null || !reading.isText(table.nulls()));
  }
}
