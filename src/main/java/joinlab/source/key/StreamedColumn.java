package joinlab.source.key;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.source.RowBatch;
import joinlab.source.notation.DateNotation;
import joinlab.source.notation.Notation;
import joinlab.source.notation.NumberNotation;
import org.jspecify.annotations.Nullable;

/**
 * One key column of a streamed table, beside its loaded counterpart. It respells each batch by the
 * column's rule, and gives the witnesses what the key rules will ask for. It decides nothing.
 */
final class StreamedColumn {
  /**
   * How the two sides of a column are read.
   *
   * @param loaded null, like {@code streamed}, where they compare as they are written
   * @param checksSpelling whether one value in two spellings stops the join
   */
  record Rule(@Nullable Notation loaded, @Nullable Notation streamed, boolean checksSpelling) {}

  /** The loaded column's readings of one kind, and the notations that this one may be in. */
  private record Rivalry(List<ParsedKeys> loaded, List<? extends Notation> rivals) {}

  /**
   * What is sought in the keys, and which of them have nothing to show.
   *
   * @param shape that of all loaded keys, if they have one
   * @param style likewise
   */
  private record Search(
      List<Rivalry> rivalries,
      boolean skipsIntegers,
      Optional<byte[]> shape,
      Optional<DecimalStyle> style) {}

  private final KeySide loaded;
  private final KeySide streamed;
  private final Rule rule;
  private final KeyWitnesses witnesses;
  private final boolean mayBeParsed;
  private final Map<Notation, Map<String, Optional<String>>> remembered = new ConcurrentHashMap<>();
  private final Map<Notation, SpellingIndex> spellings = new ConcurrentHashMap<>();
  private @Nullable Search search;
  private volatile @Nullable Notation settled;
  private volatile boolean respelt;
  private volatile boolean hasOtherSpelling;

  StreamedColumn(KeySide loaded, KeySide streamed, Rule rule, KeyWitnesses witnesses) {
    this.loaded = loaded;
    this.streamed = streamed;
    this.rule = rule;
    this.witnesses = witnesses;
    mayBeParsed =
        rule.streamed != null
            || KeyAgreement.wanted(loaded.options()).stream()
                .anyMatch(kind -> KeyAgreement.isClean(loaded.readings(kind)));
  }

  boolean hasOtherSpelling() {
    return hasOtherSpelling;
  }

  /**
   * The batch's keys as they compare; empty if only later rows can tell how to read them.
   *
   * @param fresh false if this batch has been here before
   */
  Optional<KeyColumn> compare(RowBatch batch, boolean fresh) {
    KeyColumn column = batch.keys().keys().get(streamed.index());
    if (rule.streamed == TypedNotation.AS_STORED
        || (column instanceof LongColumn && integersShowNothing())) {
      return Optional.of(column);
    }
    if (rule.streamed == null) {
      if (fresh && !search().rivalries.isEmpty()) {
        int[] odd = oddRows(batch, column);
        examine(batch, odd, batch.keys().select(odd, odd.length), fresh);
      }
      return Optional.of(column);
    }
    int[] all = IntStream.range(0, batch.rows()).toArray();
    Table keys = batch.keys().select(all, all.length);
    List<ParsedKeys> rivals =
        examine(batch, all, keys, fresh).stream()
            .filter(reading -> reading.notation().getClass() == rule.streamed.getClass())
            .toList();
    Optional<ParsedKeys> chosen =
        rivals.isEmpty() ? Optional.of(parse(rule.streamed, keys)) : choose(rivals, keys.nulls());
    KeyColumn written = keys.keys().get(streamed.index());
    if (!respelt && (chosen.isEmpty() || differ(chosen.get().values(), written, keys.nulls()))) {
      respelt = true;
    }
    return chosen.map(ParsedKeys::values);
  }

  /** Takes the likelier of two notations, for rows that cannot wait any longer. */
  synchronized void guess() {
    if (settled == null && rule.streamed != null) {
      settled =
          readingsSoFar().stream().map(ParsedKeys::notation).findFirst().orElse(rule.streamed);
    }
  }

  /** Stops the join if the rows were compared otherwise than by the whole table's rule. */
  synchronized void confirm(Rule whole) {
    boolean sameKind =
        Objects.equals(rule.loaded, whole.loaded)
            && classOf(rule.streamed) == classOf(whole.streamed);
    if (sameKind && (settled == null || settled.equals(whole.streamed))) {
      settled = whole.streamed;
    } else if (sameKind && whole.streamed != null) {
      throw tooLate("give " + whole.streamed.option());
    } else if (whole.streamed == null && !respelt && !loadedIsRespelt()) {
      settled = rule.streamed;
    } else {
      throw tooLate("name the values that mark a missing key with --null");
    }
  }

  private LateKeysException tooLate(String remedy) {
    return new LateKeysException(
        streamed.loaded().name()
            + ": only late rows show how to read the key "
            + streamed.options().keyColumns(streamed.side()).get(streamed.index())
            + ", and the earlier ones were joined otherwise; "
            + remedy
            + ", or give --partition hash to load both tables first");
  }

  private static @Nullable Class<?> classOf(@Nullable Notation notation) {
    return notation == null ? null : notation.getClass();
  }

  private boolean loadedIsRespelt() {
    return rule.loaded != null
        && isRespelt(loaded.loaded().readings().of(loaded.index(), rule.loaded));
  }

  private boolean isRespelt(ParsedKeys reading) {
    return differ(reading.values(), loaded.column(), loaded.loaded().table().nulls());
  }

  /** Two columns of plain integers need no search, which spares most joins the making of one. */
  private boolean integersShowNothing() {
    if (rule.streamed instanceof DateNotation
        || (mayBeParsed && loaded.options().keyKinds().contains(KeyKind.DATE))) {
      return false;
    }
    return !rule.checksSpelling || loaded.column() instanceof LongColumn || search().skipsIntegers;
  }

  private synchronized Search search() {
    if (search != null) {
      return search;
    }
    List<Rivalry> rivalries = new ArrayList<>();
    boolean skipsIntegers = true;
    for (KeyKind kind : List.of(KeyKind.NUMBER, KeyKind.DATE)) {
      List<? extends Notation> rivals = streamed.notations(kind, true);
      boolean matters =
          rule.checksSpelling
              || loaded.options().keyKinds().contains(kind)
              || (rule.streamed != null && rivals.contains(rule.streamed));
      List<ParsedKeys> readings = matters ? loaded.readings(kind) : List.of();
      if (!readings.isEmpty()) {
        rivalries.add(new Rivalry(readings, rivals));
        skipsIntegers &=
            loaded.column() instanceof LongColumn
                || (kind == KeyKind.NUMBER && readings.stream().noneMatch(this::isRespelt));
      }
    }
    if (rule.checksSpelling && SpellingCheck.hasTimeOfDay(loaded)) {
      rivalries.add(new Rivalry(List.of(TimeOfDay.of(loaded)), List.of(TimeOfDay.NOTATION)));
    }
    search =
        new Search(
            rivalries,
            skipsIntegers,
            rivalries.isEmpty() ? Optional.empty() : SpellingCheck.fixedShape(loaded),
            style(rivalries));
    return search;
  }

  /** Only for loaded keys that can be nothing but numbers with a decimal point. */
  private Optional<DecimalStyle> style(List<Rivalry> rivalries) {
    List<Notation> notations =
        rivalries.stream().flatMap(one -> one.loaded.stream()).map(ParsedKeys::notation).toList();
    return !mayBeParsed
            && notations.equals(List.of(NumberNotation.POINT))
            && loaded.column() instanceof TextColumn texts
        ? DecimalStyle.of(texts, loaded.loaded().table().nulls())
        : Optional.empty();
  }

  /** The rows that may be words, or may spell a loaded value in another way. */
  private int[] oddRows(RowBatch batch, KeyColumn column) {
    Search sought = search();
    TextColumn texts = KeyColumns.asText(column, batch.rows());
    BitSet odd = new BitSet();
    if (sought.skipsIntegers && !mayBeParsed) {
      KeyColumns.asIntegers(texts, batch.rows(), odd);
    } else {
      odd.set(0, batch.rows());
    }
    odd.andNot(batch.keys().nulls());
    if (sought.style.isPresent()) {
      int fractions = sought.style.get().clearPlain(texts, odd);
      witnesses.count(streamed.index(), NumberNotation.COMMA, fractions, fractions);
      return odd.stream().toArray();
    }
    byte[] shape = mayBeParsed ? null : sought.shape.orElse(null);
    return odd.stream()
        .filter(row -> shape == null || !SpellingCheck.hasShape(texts, row, shape))
        .toArray();
  }

  /** Reads {@code keys}, which are these rows of the batch, in every notation that matters. */
  private List<ParsedKeys> examine(RowBatch batch, int[] rows, Table keys, boolean fresh) {
    List<ParsedKeys> all = new ArrayList<>();
    for (Rivalry rivalry : search().rivalries) {
      List<ParsedKeys> readings = rivalry.rivals.stream().map(rival -> parse(rival, keys)).toList();
      all.addAll(readings);
      if (fresh && rows.length > 0) {
        witnessTreatments(batch, rows, keys, readings);
        for (ParsedKeys reading : readings) {
          witnesses.count(streamed.index(), reading);
          if (rule.checksSpelling) {
            rivalry.loaded.forEach(other -> seekSpelling(batch, rows, keys, reading, other));
          }
        }
      }
    }
    return all;
  }

  private ParsedKeys parse(Notation notation, Table keys) {
    return ParsedKeys.of(
        notation,
        keys.keys().get(streamed.index()),
        keys.nulls(),
        remembered.computeIfAbsent(notation, unseen -> new ConcurrentHashMap<>()));
  }

  private void witnessTreatments(
      RowBatch batch, int[] rows, Table keys, List<ParsedKeys> readings) {
    ParsedKeys first = readings.get(0);
    ParsedKeys.treatments(
        keys.keys().get(streamed.index()),
        keys.nulls(),
        first,
        readings.get(readings.size() - 1),
        (treatment, row) ->
            witnesses.offer(
                List.of(streamed.index(), first.notation(), treatment), batch, rows[row]));
  }

  private void seekSpelling(
      RowBatch batch, int[] rows, Table keys, ParsedKeys reading, ParsedKeys other) {
    if (reading.strays().cardinality() == rows.length) {
      return;
    }
    SpellingIndex index =
        spellings.computeIfAbsent(
            other.notation(),
            unseen ->
                new SpellingIndex(
                    KeyColumns.with(
                        loaded.loaded().table(), List.of(KeyBuilder.asText(other.values()))),
                    KeyBuilder.asText(loaded.column())));
    Table values = KeyColumns.with(keys, List.of(KeyBuilder.asText(reading.values())));
    KeyColumn spelling = KeyBuilder.asText(keys.keys().get(streamed.index()));
    for (int row = 0; row < rows.length; row++) {
      if (index.find(values, spelling, row) != FirstRowIndex.ABSENT) {
        hasOtherSpelling = true;
        witnesses.offer(
            List.of(streamed.index(), reading.notation(), other.notation()), batch, rows[row]);
        return;
      }
    }
  }

  private Optional<ParsedKeys> choose(List<ParsedKeys> rivals, BitSet nulls) {
    ParsedKeys first = rivals.get(0);
    if (settled == null && !differ(first.values(), rivals.get(rivals.size() - 1).values(), nulls)) {
      return Optional.of(first);
    }
    if (settled == null) {
      settleIfCertain(rivals);
    }
    return rivals.stream().filter(reading -> reading.notation().equals(settled)).findFirst();
  }

  /** Once a notation reads a value that its rival cannot, it is the column's, or none is. */
  private synchronized void settleIfCertain(List<ParsedKeys> rivals) {
    ColumnReadings seen = witnesses.table().readings();
    for (ParsedKeys reading : readingsSoFar()) {
      BitSet ownStrays = seen.of(streamed.index(), reading.notation()).strays();
      for (ParsedKeys rival : rivals) {
        BitSet strays = seen.of(streamed.index(), rival.notation()).strays();
        if (settled == null && strays.stream().anyMatch(row -> !ownStrays.get(row))) {
          settled = reading.notation();
        }
      }
    }
  }

  private List<ParsedKeys> readingsSoFar() {
    return streamed
        .on(witnesses.table())
        .readings(rule.streamed instanceof DateNotation ? KeyKind.DATE : KeyKind.NUMBER);
  }

  private static boolean differ(KeyColumn one, KeyColumn other, BitSet nulls) {
    return !ParsedKeys.differences(one, other, nulls).isEmpty();
  }
}
