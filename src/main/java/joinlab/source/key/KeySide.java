package joinlab.source.key;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.relation.BadInputException;
import joinlab.relation.KeyColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.source.ColumnType;
import joinlab.source.ReadOptions;
import joinlab.source.notation.DateNotation;
import joinlab.source.notation.FloatNotation;
import joinlab.source.notation.Notation;
import joinlab.source.notation.NumberNotation;

/**
 * One side of one key column, and the ways in which it can be read as numbers or dates.
 *
 * @param opposite the type of the column that it is compared with
 */
public record KeySide(
    LoadedTable loaded, int index, Side side, ReadOptions options, ColumnType opposite) {
  static KeySide of(
      Side side, int index, LoadedTable left, LoadedTable right, ReadOptions options) {
    return new KeySide(
        side.of(left, right), index, side, options, side.of(right, left).keyTypes().get(index));
  }

  /** The same column, in other rows of its table. */
  KeySide on(LoadedTable rows) {
    return new KeySide(rows, index, side, options, opposite);
  }

  ColumnType type() {
    return loaded.keyTypes().get(index);
  }

  KeyColumn column() {
    return loaded.table().keys().get(index);
  }

  /** The readings that no other one betters; none if the column is not of this kind. */
  List<ParsedKeys> readings(KeyKind kind) {
    boolean declared =
        type().kind() == kind || (type() == ColumnType.UNTYPED && opposite.kind() == kind);
    ColumnReadings readings = loaded.readings();
    List<ParsedKeys> all = new ArrayList<>();
    if (declared) {
      notations(kind).forEach(notation -> all.add(readings.of(index, notation)));
    } else if (!notations(kind, true).stream().allMatch(any -> readings.isSurelyText(index, any))) {
      notations(kind).forEach(notation -> readings.unlessText(index, notation).ifPresent(all::add));
    }
    return all.stream()
        .filter(reading -> all.stream().noneMatch(other -> other.readsMoreThan(reading)))
        .toList();
  }

  /** The only reading, or a refusal where two of them disagree, as on {@code 01/02/2024}. */
  ParsedKeys certain(List<ParsedKeys> readings) {
    ParsedKeys first = readings.get(0);
    ParsedKeys last = readings.get(readings.size() - 1);
    boolean inDoubt = readings.size() > 1 && !loaded.readings().isBeginning();
    for (int row = 0; inDoubt && row < column().size(); row++) {
      boolean differ = first.strays().get(row) != last.strays().get(row);
      if (differ
          || (!loaded.table().nulls().get(row)
              && !first.values().text(row).equals(last.values().text(row)))) {
        throw new BadInputException(
            show(row)
                + (differ
                    ? " is not written like others in its column"
                    : " may be " + first.values().text(row) + " or " + last.values().text(row))
                + "; give "
                + first.notation().option()
                + " or "
                + last.notation().option());
      }
    }
    return first;
  }

  /** The first text that is not of this kind, in a column that has one. */
  String firstStray(KeyKind kind) {
    Notation notation =
        readings(kind).stream()
            .map(ParsedKeys::notation)
            .findFirst()
            .orElse(notations(kind).get(0));
    return IntStream.range(0, column().size())
        .filter(row -> !loaded.table().nulls().get(row))
        .mapToObj(column()::text)
        .filter(text -> notation.canonical(text).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** The table with this column alone as its key, in the given reading. */
  Table keyedBy(ParsedKeys reading) {
    return KeyColumns.with(loaded.table(), List.of(reading.values()));
  }

  /** A value and where it stands, for a message. */
  String show(int row) {
    return show(column().text(row));
  }

  String show(String value) {
    return KeyText.quote(value)
        + " in "
        + loaded.name()
        + " (column "
        + options.keyColumns(side).get(index)
        + ")";
  }

  private List<? extends Notation> notations(KeyKind kind) {
    // Spreadsheets that write a decimal comma separate fields by semicolons.
    return notations(
        kind,
        kind == KeyKind.NUMBER
            && (loaded.semicolons() || (column() instanceof TextColumn && hasComma())));
  }

  private boolean hasComma() {
    BitSet nulls = loaded.table().nulls();
    for (int row = nulls.nextClearBit(0);
        row < column().size();
        row = nulls.nextClearBit(row + 1)) {
      if (KeyColumns.hasComma(column(), row)) {
        return true;
      }
    }
    return false;
  }

  List<? extends Notation> notations(KeyKind kind, boolean mayUseComma) {
    if (kind == KeyKind.TRIMMED) {
      return List.of(
          type().kind() == KeyKind.TEXT ? TypedNotation.TRIMMED : TypedNotation.AS_STORED);
    }
    if (type().kind() == kind) {
      boolean widens = type() == ColumnType.FLOAT && opposite == ColumnType.DOUBLE;
      return List.of(widens ? TypedNotation.WIDENED : TypedNotation.AS_STORED);
    }
    if (kind == KeyKind.DATE) {
      return options.dateOrder(side).map(List::of).orElse(List.of(DateNotation.values()));
    }
    List<NumberNotation> marks =
        options
            .decimal(side)
            .map(List::of)
            .orElse(mayUseComma ? List.of(NumberNotation.values()) : List.of(NumberNotation.POINT));
    return opposite == ColumnType.FLOAT || opposite == ColumnType.DOUBLE
        ? marks.stream().map(mark -> new FloatNotation(mark, opposite == ColumnType.FLOAT)).toList()
        : marks;
  }
}
