package joinlab.source.key;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import joinlab.relation.FillerPayload;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.source.ReadOptions;
import joinlab.source.RowBatch;
import joinlab.source.key.StreamedColumn.Rule;
import joinlab.source.notation.Notation;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@link KeyAgreement} to a loaded table and one that passes by in batches, on any thread.
 * The rules are asked twice: beforehand, how to compare, and at the end, on the streamed table's
 * {@link KeyWitnesses}, whether to stop.
 */
public final class StreamedKeys {
  private record Agreed(ComparableTables tables, List<Rule> rules) {}

  private final Side side;
  private final LoadedTable loaded;
  private final ReadOptions options;
  private final KeyWitnesses witnesses;
  private final List<StreamedColumn> columns = new ArrayList<>();
  private final Table compared;
  private final boolean checksCase;
  private @Nullable FirstRowIndex folded;

  /**
   * Settles how the keys compare.
   *
   * @param side the loaded table's
   * @param preview the first rows of the streamed table, which may be none
   */
  public StreamedKeys(Side side, LoadedTable loaded, LoadedTable preview, ReadOptions options) {
    this.side = side;
    this.loaded = loaded;
    this.options = options;
    witnesses = new KeyWitnesses(preview);
    checksCase = KeyAgreement.checksCase(loaded, preview, options);
    LoadedTable beginning =
        new LoadedTable(
            preview.name(),
            preview.table(),
            preview.semicolons(),
            preview.keyTypes(),
            ColumnReadings.ofBeginning(preview.table()));
    Agreed agreed = agree(beginning, (left, right) -> {});
    Table spelt = side.of(agreed.tables.left(), agreed.tables.right());
    compared = options.ignoreCase() ? KeyColumns.foldCase(spelt) : spelt;
    LoadedTable none = witnesses.table();
    for (int i = 0; i < agreed.rules.size(); i++) {
      columns.add(
          new StreamedColumn(
              new KeySide(loaded, i, side, options, none.keyTypes().get(i)),
              new KeySide(none, i, side.other(), options, loaded.keyTypes().get(i)),
              agreed.rules.get(i),
              witnesses));
    }
  }

  /** Whether it rests on the values which columns are numbers, dates and text. */
  public static boolean needsPreview(ReadOptions options) {
    return KeyAgreement.wanted(options).size() * options.on().size() > 1;
  }

  /** The loaded table, with its keys as they compare. */
  public Table loaded() {
    return compared;
  }

  /**
   * A batch's keys, in columns of the loaded table's kinds; those that can match none are NULL.
   * Empty if the batch must wait until {@link #conclude} has told how to read it.
   *
   * @param fresh false for a batch that has waited
   */
  public Optional<Table> compare(RowBatch batch, boolean fresh) {
    if (fresh) {
      witnesses.count(batch);
    }
    List<KeyColumn> keys = new ArrayList<>();
    for (StreamedColumn column : columns) {
      column.compare(batch, fresh).ifPresent(keys::add);
    }
    return keys.size() < columns.size() ? Optional.empty() : Optional.of(alike(batch, keys));
  }

  /** Lets no more batches wait. */
  public void guess() {
    columns.forEach(StreamedColumn::guess);
  }

  /** Must see every batch for as long as no key has matched. */
  public void watchUnmatched(RowBatch batch, Table keys) {
    int first = batch.keys().nulls().nextClearBit(0);
    if (!checksCase || first >= batch.rows()) {
      return;
    }
    witnesses.offer(List.of("first"), batch, first);
    if (compared.keys().stream().allMatch(LongColumn.class::isInstance)) {
      // Integers have no letter case, but a word among them earns a note.
      BitSet words = keys.nulls().get(0, batch.rows());
      words.andNot(batch.keys().nulls());
      words.stream().limit(1).forEach(row -> witnesses.offer(List.of("word"), batch, row));
      return;
    }
    FirstRowIndex index = folded();
    Table lower =
        KeyColumns.foldCase(keys.select(IntStream.range(0, batch.rows()).toArray(), batch.rows()));
    IntStream.range(0, batch.rows())
        .filter(row -> index.find(lower, row) != FirstRowIndex.ABSENT)
        .findFirst()
        .ifPresent(row -> witnesses.offer(List.of("other case"), batch, row));
  }

  /** After the last batch: refuses what the rules refuse in the two whole tables' spellings. */
  public void conclude() {
    Agreed whole =
        agree(
            witnesses.table(),
            (left, right) -> {
              if (columns.get(left.index()).hasOtherSpelling()) {
                SpellingCheck.numbersAndDates(left, right);
              }
            });
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).confirm(whole.rules.get(i));
    }
  }

  /** Where no key has matched in the end: stops or notes, as the rules do. */
  public void explainNoMatch(Consumer<String> notes) {
    if (checksCase) {
      LoadedTable seen = witnesses.table();
      SpellingCheck.letterCase(
          agree(seen, (left, right) -> {}).tables,
          side.of(loaded, seen).name(),
          side.of(seen, loaded).name(),
          notes);
    }
  }

  private Agreed agree(LoadedTable streamed, BiConsumer<KeySide, KeySide> unspelt) {
    int count = options.on().size();
    Notation[][] chosen = new Notation[2][count];
    BitSet checked = new BitSet();
    ComparableTables tables =
        KeyAgreement.spelt(
            side.of(loaded, streamed),
            side.of(streamed, loaded),
            options,
            (key, notation) -> chosen[key.side() == side ? 0 : 1][key.index()] = notation,
            (left, right) -> {
              checked.set(left.index());
              unspelt.accept(left, right);
            });
    return new Agreed(
        tables,
        IntStream.range(0, count)
            .mapToObj(i -> new Rule(chosen[0][i], chosen[1][i], checked.get(i)))
            .toList());
  }

  private synchronized FirstRowIndex folded() {
    if (folded == null) {
      folded = new FirstRowIndex(KeyColumns.foldCase(compared), compared.rows());
    }
    return folded;
  }

  /** Most batches are fit to compare as they are. */
  @SuppressWarnings("ReferenceEquality")
  private Table alike(RowBatch batch, List<KeyColumn> keys) {
    boolean fit = true;
    for (int i = 0; i < keys.size(); i++) {
      fit &=
          keys.get(i) == batch.keys().keys().get(i)
              && keys.get(i).getClass() == compared.keys().get(i).getClass()
              && !(options.ignoreCase() && keys.get(i) instanceof TextColumn);
    }
    if (fit) {
      return batch.keys();
    }
    int rows = batch.rows();
    BitSet nulls = batch.keys().nulls().get(0, rows);
    List<KeyColumn> alike = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      alike.add(
          compared.keys().get(i) instanceof LongColumn
              ? KeyColumns.asIntegers(keys.get(i), rows, nulls)
              : KeyColumns.asText(keys.get(i), rows));
    }
    Table table = new Table(alike, nulls, new int[rows], new FillerPayload(rows, 0));
    return options.ignoreCase() ? KeyColumns.foldCase(table) : table;
  }
}
