package joinlab.source;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import joinlab.io.Progress;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.key.ComparableTables;
import joinlab.source.key.KeyAgreement;
import joinlab.source.key.KeyEvidence;
import joinlab.source.key.KeyKind;
import joinlab.source.key.KeyRule;
import joinlab.source.key.KeySide;
import joinlab.source.key.LoadedTable;
import joinlab.source.key.RowPair;
import joinlab.source.key.SpellingCheck;
import joinlab.source.notation.DateNotation;
import joinlab.source.notation.Notation;

/**
 * Reads two tables of any size for another engine, a chunk at a time, under the key rules of {@link
 * TableFiles}. Where those rules look for a pair of rows, that engine is asked to find one.
 */
public final class StreamedFiles {
  /** The rules see all the keys of tables up to this size, and no search is needed. */
  public static final int KEPT_ROWS = 1 << 17;

  /** Searches the rows that were streamed. */
  public interface PairSearch {
    /**
     * The keys, as streamed, of a LEFT and a RIGHT row that are equal under the rules; or no keys.
     *
     * @param speltDifferently whether the first rule's column must differ as text
     */
    List<List<String>> find(List<KeyRule> left, List<KeyRule> right, boolean speltDifferently);
  }

  /**
   * How the keys compare.
   *
   * @param integers whether the key is one column of plain integers on both sides
   * @param files the columns and the notes; its tables hold only some of the keys
   */
  public record Agreement(
      List<KeyRule> left, List<KeyRule> right, boolean integers, TableFiles files) {}

  private record Streamed(TableSource source, KeyEvidence evidence) {
    LoadedTable loaded() {
      return TableFiles.loaded(source, evidence.table());
    }
  }

  private final ReadOptions options;
  private final ColumnSelection selection;
  private final Streamed left;
  private final Streamed right;
  private final List<String> notes = new ArrayList<>();

  /** Hands over every row, with the tag that it has on threads, and its keys still as written. */
  public StreamedFiles(
      Path leftPath,
      Path rightPath,
      ReadOptions options,
      int keptRows,
      BiConsumer<Side, Table> rows)
      throws IOException {
    this.options = options;
    try (TableSource leftSource = TableSource.open(leftPath, Side.LEFT, options);
        TableSource rightSource = TableSource.open(rightPath, Side.RIGHT, options);
        Progress progress =
            Progress.start("Staging", leftSource.storedBytes() + rightSource.storedBytes())) {

      left =
          new Streamed(
              leftSource, new KeyEvidence(leftSource.keyTypes(), rightSource.keyTypes(), keptRows));
      right =
          new Streamed(
              rightSource,
              new KeyEvidence(rightSource.keyTypes(), leftSource.keyTypes(), keptRows));
      selection = new ColumnSelection(leftSource, rightSource, options);
      KeyDoubts doubts = new KeyDoubts(leftSource, rightSource, options);
      for (Side side : Side.values()) {
        Streamed table = side.of(left, right);
        TableLoader.stream(
            new TableScan(table.source, side, selection.places(side), doubts, progress),
            chunk -> {
              table.evidence.add(chunk);
              rows.accept(side, chunk);
            });
        notes.addAll(table.source.notes());
      }
      doubts.finish();
    }
  }

  /** Refuses what {@link TableFiles} refuses. */
  public Agreement agree(PairSearch search) {
    boolean searches =
        !(left.evidence.isComplete() && right.evidence.isComplete())
            && !options.keyKinds().contains(KeyKind.TEXT);
    List<KeyRule> leftRules = new ArrayList<>();
    List<KeyRule> rightRules = new ArrayList<>();

    for (int column = 0; column < options.on().size(); column++) {
      leftRules.add(new KeyRule(column, null, options.ignoreCase()));
      rightRules.add(new KeyRule(column, null, options.ignoreCase()));
    }
    boolean integers = IntStream.range(0, options.on().size()).allMatch(this::isIntegers);
    ComparableTables spelt =
        KeyAgreement.spelt(
            left.loaded(),
            right.loaded(),
            options,
            (key, notation) ->
                key.side().of(leftRules, rightRules).set(key.index(), rule(key, notation)),
            (a, b) -> {
              if (searches && !isIntegers(a.index())) {
                seekSpellings(a, b, search);
              }
            });
    if (searches
        && !integers
        && !options.ignoreCase()
        && RowPair.matching(spelt).isEmpty()
        && !add(search.find(leftRules, rightRules, false))) {
      add(
          search.find(
              leftRules.stream().map(KeyRule::foldingCase).toList(),
              rightRules.stream().map(KeyRule::foldingCase).toList(),
              false));
    }
    ComparableTables tables = KeyAgreement.of(left.loaded(), right.loaded(), options, notes::add);
    return new Agreement(
        leftRules,
        rightRules,
        integers && leftRules.size() == 1 && leftRules.get(0).changesNothing(),
        new TableFiles(
            tables,
            selection.schema(Side.LEFT),
            selection.schema(Side.RIGHT),
            selection.order(),
            notes));
  }

  /** Plain integers are spelt alike in every notation of numbers. */
  private KeyRule rule(KeySide key, Notation notation) {
    boolean plain =
        key.side().of(left, right).evidence.isIntegers(key.index())
            && !(notation instanceof DateNotation);
    return new KeyRule(key.index(), plain ? null : notation, options.ignoreCase());
  }

  private boolean isIntegers(int column) {
    return left.evidence.isIntegers(column) && right.evidence.isIntegers(column);
  }

  private void seekSpellings(KeySide leftKey, KeySide rightKey, PairSearch search) {
    int column = leftKey.index();
    SpellingCheck.notations(
        leftKey,
        rightKey,
        (a, b) ->
            add(
                search.find(
                    List.of(new KeyRule(column, a, false)),
                    List.of(new KeyRule(column, b, false)),
                    true)));
  }

  private boolean add(List<List<String>> pair) {
    if (!pair.isEmpty()) {
      left.evidence.add(pair.get(0));
      right.evidence.add(pair.get(1));
    }
    return !pair.isEmpty();
  }
}
