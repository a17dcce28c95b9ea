package joinlab.source.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.relation.Hashing;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.TextColumn;
import joinlab.source.ColumnType;
import joinlab.source.ReadOptions;
import joinlab.source.SoughtKeys;
import joinlab.source.ValueShape;
import joinlab.source.database.dialect.DatabaseColumn;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.dialect.KeyOperand;
import joinlab.source.database.dialect.ValueKind;
import joinlab.source.key.KeyKind;
import joinlab.source.key.KeyText;
import joinlab.source.notation.DateNotation;
import joinlab.source.notation.Notation;
import joinlab.source.notation.NumberNotation;

/**
 * Carries the rules by which keys compare over to a server, for one key column. A server cannot
 * fold or parse text as those rules do, so it judges only rows of a plain shape, on which both
 * agree.
 */
final class MatchRules {
  private static final String ASCII = "[ -~]*";
  private static final String TRIMMED_ASCII = "([!-~]([ -~]*[!-~])?)?";
  private static final String PLAIN_INTEGER = "0|-?[1-9][0-9]*";
  private static final String ISO_DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

  /** PostgreSQL's patterns count no further. */
  private static final int LONGEST_COUNT = 255;

  private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final Pattern TIME = Pattern.compile("\\d\\d?:\\d\\d.*");

  /** Dates that only some servers have, and that each spells in its own way. */
  private static final Pattern ODD_DATE =
      Pattern.compile("-?infinity|[+-]\\d{4,}-.*|0000-.*|\\d{4}-(00-.*|\\d\\d-00.*)");

  private static final List<String> NUMBER_WORDS = List.of("NaN", "Infinity", "-Infinity");
  private static final List<Notation> NUMBERS = List.of(NumberNotation.values());
  private static final List<Notation> DATES = List.of(DateNotation.values());

  /** With microseconds, beyond which no server's timestamps go. */
  private static final int LONGEST_TIMESTAMP = "2024-01-31 12:00:00.123456".length();

  private static final int DATE_LENGTH = "2024-01-31".length();

  private static final int SAMPLE_ROWS = 256;

  /**
   * The stops allow numbers a few words and one in ten. A third leaves room for a sample's error.
   */
  private static final int FEW_WORDS = 2;

  private static final int ROWS_PER_WORD = 3;

  private final RemoteTable table;
  private final DatabaseDialect dialect;
  private final DatabaseColumn column;
  private final SoughtKeys sought;
  private final int index;
  private final KeyColumn asRead;
  private final List<KeyKind> asked;
  private final boolean foldsCase;

  MatchRules(
      RemoteTable table, int index, SoughtKeys sought, ReadOptions options, boolean foldsCase) {
    this.table = table;
    this.sought = sought;
    this.index = index;
    this.foldsCase = foldsCase;
    dialect = table.dialect();
    column = table.columns().get(table.keys().get(index));
    asRead = sought.asRead().keys().get(index);
    asked = options.keyKinds();
  }

  /** Empty where any row could match. */
  Optional<ColumnMatch> match() throws IOException {
    ValueKind kind = column.kind();
    boolean asOtherKind =
        switch (kind.type().kind()) {
          case NUMBER -> mayBeDates();
          case DATE -> present().anyMatch(row -> ODD_DATE.matcher(asRead.text(row)).matches());
          default -> false;
        };
    if (asOtherKind || List.of(ValueKind.FLOAT, ValueKind.DOUBLE, ValueKind.TIME).contains(kind)) {
      return Optional.empty();
    }
    return table
        .ask(connection -> dialect.operand(connection, table.from(), column))
        .flatMap(
            operand ->
                switch (kind) {
                  case INTEGER, DECIMAL -> Optional.of(numbers(operand));
                  case DATE, TIMESTAMP, INSTANT -> Optional.of(typed(operand, DATES, this::moment));
                  case UUID -> Optional.of(typed(operand, List.of(), MatchRules::uuid));
                  case BINARY -> binary(operand);
                  default -> text(operand);
                });
  }

  /** A number such as 20240131 is also a date. */
  private boolean mayBeDates() {
    return !(asRead instanceof LongColumn)
        && sample()
            .anyMatch(
                key ->
                    readings(key, DATES).findAny().isPresent()
                        && readings(key, NUMBERS).findAny().isEmpty());
  }

  private ColumnMatch numbers(KeyOperand operand) {
    ColumnMatch match = typed(operand, NUMBERS, this::number);
    return asRead instanceof LongColumn && operand.kind() == ValueKind.INTEGER
        ? new ColumnMatch(operand, match.values(), Optional.of(asRead), Optional.empty())
        : match;
  }

  /** Every reading of a key is sent, since one that does not match may stop the join. */
  private ColumnMatch typed(
      KeyOperand operand, List<Notation> notations, Function<String, Optional<String>> spelling) {
    boolean spelt = sought.types().get(index).kind() == operand.kind().type().kind();
    IntFunction<List<String>> values =
        row -> {
          String text = asRead.text(row);
          Optional<String> direct = spelling.apply(text);
          // Most keys are written as the server writes them, and have no other reading.
          boolean clear = direct.isPresent() && (spelt || isClear(text, direct.get()));
          List<String> found =
              clear
                  ? List.of(direct.get())
                  : Stream.concat(
                          direct.stream(),
                          readings(KeyText.normalize(text), notations)
                              .flatMap(reading -> spelling.apply(reading).stream()))
                      .toList();
          return found.stream().filter(value -> dialect.holds(operand.kind(), value)).toList();
        };
    return new ColumnMatch(operand, values, Optional.empty(), Optional.empty());
  }

  /** A point before three digits may also group thousands, even if an exponent follows. */
  private static boolean isClear(String text, String spelt) {
    int point = text.indexOf('.');
    return text.startsWith(spelt)
        && (point < 0 || text.length() - point - 1 != 3)
        && text.indexOf('e') < 0
        && text.indexOf('E') < 0;
  }

  private Optional<String> number(String text) {
    for (String word : NUMBER_WORDS) {
      if (word.equalsIgnoreCase(text)) {
        return Optional.of(word).filter(any -> column.kind() == ValueKind.DECIMAL);
      }
    }
    try {
      BigDecimal value = new BigDecimal(text).stripTrailingZeros();
      // An exponent in a text that is no key's spelling could ask for endless zeros.
      boolean fits = Math.abs((long) value.scale()) < 1 << 14 && value.scale() <= mostPlaces();
      return fits ? Optional.of(value.toPlainString()) : Optional.empty();
    } catch (NumberFormatException noNumber) {
      return Optional.empty();
    }
  }

  /** An index may round a key with more, and so find a row that another key finds too. */
  private int mostPlaces() {
    if (column.kind() != ValueKind.DECIMAL) {
      return 0;
    }
    return column.declared().isPresent() ? column.scale() : Integer.MAX_VALUE;
  }

  private Optional<String> moment(String text) {
    boolean isDate = column.kind() == ValueKind.DATE;
    return DateNotation.DMY
        .canonical(text)
        .filter(moment -> !ODD_DATE.matcher(moment).matches())
        .map(CellSpelling::withoutLastZeros)
        .filter(moment -> moment.length() <= (isDate ? DATE_LENGTH : LONGEST_TIMESTAMP))
        .map(moment -> isDate || moment.length() > DATE_LENGTH ? moment : moment + " 00:00:00");
  }

  private static Optional<String> uuid(String text) {
    return Optional.of(KeyText.normalize(text).toLowerCase(Locale.ROOT))
        .filter(UUID.asMatchPredicate());
  }

  private Optional<ColumnMatch> binary(KeyOperand operand) {
    if (foldsCase || asked.contains(KeyKind.TRIMMED) || mayBeRespelt()) {
      return Optional.empty();
    }
    IntFunction<List<String>> values = row -> List.of(HexFormat.of().formatHex(bytes(row)));
    return Optional.of(new ColumnMatch(operand, values, Optional.empty(), Optional.empty()));
  }

  private Optional<ColumnMatch> text(KeyOperand operand) {
    if (mayBeRespelt()) {
      return sharedShape().flatMap(shape -> shaped(operand, shape, asRead::text));
    }
    boolean trims =
        asked.contains(KeyKind.TRIMMED)
            || (sought.trimmed().contains(index) && !asked.contains(KeyKind.TEXT));
    String plain = trims ? TRIMMED_ASCII : ASCII;
    IntFunction<String> keys = trims ? row -> KeyText.normalize(asRead.text(row)) : asRead::text;
    if (foldsCase) {
      return dialect
          .lowerCase(operand)
          .flatMap(lower -> shaped(lower, plain, row -> KeyText.foldCase(keys.apply(row))));
    }
    if (trims || (operand.asciiOnly() && !allHave(ASCII, asRead))) {
      return shaped(operand, plain, keys);
    }
    IntFunction<List<String>> values =
        row -> {
          String text = asRead.text(row);
          boolean valid =
              text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes(row));
          return valid && dialect.holds(operand.kind(), text) ? List.of(text) : List.of();
        };
    return Optional.of(
        new ColumnMatch(
            operand,
            values,
            Optional.of(asRead).filter(MatchRules::isPrintable),
            Optional.empty()));
  }

  private static boolean isPrintable(KeyColumn keys) {
    if (keys instanceof TextColumn texts) {
      for (int at = 0; at < texts.wireBytes(); at++) {
        if (texts.bytes()[at] < ' ') {
          return false;
        }
      }
    }
    return true;
  }

  private Optional<ColumnMatch> shaped(KeyOperand operand, String shape, IntFunction<String> keys) {
    Pattern pattern = Pattern.compile(shape);
    IntFunction<List<String>> values =
        row -> Stream.of(keys.apply(row)).filter(pattern.asMatchPredicate()).toList();
    return dialect
        .matches(operand, shape)
        .map(judged -> new ColumnMatch(operand, values, Optional.empty(), Optional.of(judged)));
  }

  /** Whether a row could equal a key as a number, date or time, yet differ from it as text. */
  private boolean mayBeRespelt() {
    boolean parsed = asked.contains(KeyKind.NUMBER) || asked.contains(KeyKind.DATE);
    if (!parsed && (asked.contains(KeyKind.TEXT) || sought.types().get(index) == ColumnType.TEXT)) {
      return false;
    }
    List<String> keys = sample().filter(key -> !ValueShape.isMissing(key)).toList();
    long values =
        keys.stream()
            .filter(
                key ->
                    TIME.matcher(key).matches()
                        || readings(key, NUMBERS).findAny().isPresent()
                        || readings(key, DATES).findAny().isPresent())
            .count();
    double words = (keys.size() - values) * Math.max(1, present().count() / (double) SAMPLE_ROWS);
    return values > 0 && words <= FEW_WORDS + asRead.size() / ROWS_PER_WORD;
  }

  /** A shape of all keys, within which equal values are equal texts. */
  private Optional<String> sharedShape() {
    int length = present().map(row -> asRead.text(row).length()).findFirst().orElse(1);
    return Stream.of(PLAIN_INTEGER, "[0-9]{" + Math.min(length, LONGEST_COUNT) + "}", ISO_DATE)
        .filter(shape -> allHave(shape, asRead))
        .findFirst();
  }

  private boolean allHave(String shape, KeyColumn keys) {
    return present().mapToObj(keys::text).allMatch(Pattern.compile(shape).asMatchPredicate());
  }

  private static Stream<String> readings(String text, List<Notation> notations) {
    return notations.stream().flatMap(notation -> notation.canonical(text).stream());
  }

  private Stream<String> sample() {
    int[] rows = present().toArray();
    return IntStream.range(0, Math.min(rows.length, SAMPLE_ROWS))
        .map(i -> rows.length <= SAMPLE_ROWS ? i : Hashing.below(i * Hashing.GOLDEN, rows.length))
        .mapToObj(i -> asRead.text(rows[i]));
  }

  private IntStream present() {
    return IntStream.range(0, asRead.size()).filter(row -> !sought.asRead().nulls().get(row));
  }

  private byte[] bytes(int row) {
    return asRead instanceof TextColumn texts
        ? Arrays.copyOfRange(texts.bytes(), texts.offsets()[row], texts.offsets()[row + 1])
        : asRead.text(row).getBytes(UTF_8);
  }
}
