package joinlab.source.key;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.ColumnType;
import joinlab.source.ReadOptions;
import joinlab.source.notation.Notation;

/** Makes two tables' keys comparable, in the way that the options ask. */
public final class KeyAgreement {
  private KeyAgreement() {}

  public static ComparableTables of(
      LoadedTable left, LoadedTable right, ReadOptions options, Consumer<String> notes) {
    ComparableTables tables =
        spelt(left, right, options, (key, notation) -> {}, SpellingCheck::numbersAndDates);
    if (options.ignoreCase()) {
      return new ComparableTables(
          KeyColumns.foldCase(tables.left()), KeyColumns.foldCase(tables.right()));
    }
    if (checksCase(left, right, options)) {
      SpellingCheck.letterCase(tables, left.name(), right.name(), notes);
    }
    return tables;
  }

  /**
   * With numbers and dates in canonical spelling. Each notation that is used is told to {@code
   * chosen}, and each pair of columns that may lose matches as text to {@code unspelt}.
   */
  public static ComparableTables spelt(
      LoadedTable left,
      LoadedTable right,
      ReadOptions options,
      BiConsumer<KeySide, Notation> chosen,
      BiConsumer<KeySide, KeySide> unspelt) {
    List<KeyKind> kinds = options.keyKinds();
    List<KeyKind> wanted = wanted(options);
    List<KeyKind> unused = new ArrayList<>(wanted);
    List<Runnable> checks = new ArrayList<>();
    Table leftTable = left.table();
    Table rightTable = right.table();
    for (int i = 0; i < leftTable.keys().size(); i++) {
      KeySide a = KeySide.of(Side.LEFT, i, left, right, options);
      KeySide b = KeySide.of(Side.RIGHT, i, left, right, options);
      Optional<Values> values =
          wanted.stream()
              .flatMap(kind -> values(kind, a, b).stream())
              .findFirst()
              .or(() -> declaredValues(a, b, kinds))
              .or(
                  () ->
                      kinds.contains(KeyKind.TRIMMED)
                          ? values(KeyKind.TRIMMED, a, b)
                          : Optional.empty());
      if (values.isPresent()) {
        unused.remove(values.get().kind());
        leftTable = KeyColumns.replace(leftTable, i, values.get().left().values());
        rightTable = KeyColumns.replace(rightTable, i, values.get().right().values());
        chosen.accept(a, values.get().left().notation());
        chosen.accept(b, values.get().right().notation());
      } else if (!kinds.contains(KeyKind.TEXT)
          && !(a.type() == ColumnType.TEXT && b.type() == ColumnType.TEXT)) {
        checks.add(() -> unspelt.accept(a, b));
      }
    }
    if (!wanted.isEmpty() && unused.size() == wanted.size()) {
      throw noSuchColumn(
          kinds.stream().filter(wanted::contains).findFirst().orElseThrow(),
          KeySide.of(Side.LEFT, 0, left, right, options),
          KeySide.of(Side.RIGHT, 0, left, right, options));
    }
    checks.forEach(Runnable::run);
    return KeyColumns.alike(leftTable, rightTable);
  }

  /** Whether keys that match only in another letter case stop the join. */
  static boolean checksCase(LoadedTable left, LoadedTable right, ReadOptions options) {
    boolean guessed =
        left.keyTypes().contains(ColumnType.UNTYPED)
            || right.keyTypes().contains(ColumnType.UNTYPED);
    return guessed && !options.ignoreCase() && !options.keyKinds().contains(KeyKind.TEXT);
  }

  /** The kinds of value that the user asks for. 20240102 is also a number, so dates come first. */
  static List<KeyKind> wanted(ReadOptions options) {
    return Stream.of(KeyKind.DATE, KeyKind.NUMBER).filter(options.keyKinds()::contains).toList();
  }

  private record Values(KeyKind kind, ParsedKeys left, ParsedKeys right) {}

  /** Both sides in canonical spelling, if every key of both is of this kind. */
  private static Optional<Values> values(KeyKind kind, KeySide left, KeySide right) {
    List<ParsedKeys> a = left.readings(kind);
    List<ParsedKeys> b = right.readings(kind);
    return isClean(a) && isClean(b)
        ? Optional.of(new Values(kind, left.certain(a), right.certain(b)))
        : Optional.empty();
  }

  /**
   * Where a file declares numbers or dates, an untyped column is read as the same, and a text that
   * is none matches nothing. Only integers have a spelling by which they can compare as text.
   */
  private static Optional<Values> declaredValues(KeySide left, KeySide right, List<KeyKind> asked) {
    ColumnType declared = left.type() == ColumnType.UNTYPED ? right.type() : left.type();
    ColumnType other = left.type() == ColumnType.UNTYPED ? left.type() : right.type();
    KeyKind kind = declared.kind();
    if (kind == KeyKind.TEXT
        || (other != ColumnType.UNTYPED && other.kind() != kind)
        || (declared == ColumnType.INTEGER && asked.contains(KeyKind.TEXT))) {
      return Optional.empty();
    }
    return Optional.of(
        new Values(kind, left.certain(left.readings(kind)), right.certain(right.readings(kind))));
  }

  static boolean isClean(List<ParsedKeys> readings) {
    return !readings.isEmpty() && readings.get(0).strays().isEmpty();
  }

  private static BadInputException noSuchColumn(KeyKind kind, KeySide left, KeySide right) {
    KeySide side = isClean(left.readings(kind)) ? right : left;
    String name = Names.of(kind);
    return new BadInputException(
        "--keys "
            + name
            + ": "
            + side.show(side.firstStray(kind))
            + " is no "
            + name
            + "; if it marks a missing key, name it with --null");
  }
}
