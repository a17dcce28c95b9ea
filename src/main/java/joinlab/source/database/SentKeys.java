package joinlab.source.database;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.filter.RadixSort;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Parallel;
import joinlab.relation.Table;
import joinlab.source.ReadOptions;
import joinlab.source.SoughtKeys;
import joinlab.source.database.dialect.KeyOperand;
import joinlab.source.database.dialect.ValueKind;
import joinlab.source.key.FirstRowIndex;
import joinlab.source.key.KeyBuilder;

/**
 * The other table's keys as a server can test them: each once, and spelt as its operand is.
 *
 * @param operands the key columns that restrict the rows
 * @param columns one for each operand
 * @param judged a condition on the rows that the keys decide about; all others must pass
 */
public record SentKeys(
    SoughtKeys sought,
    List<KeyOperand> operands,
    List<KeyColumn> columns,
    Optional<String> judged) {
  /** Parsing keys is shared among the cores, in blocks whose strings take little memory. */
  private static final int SPELT_AT_ONCE = 1 << 14;

  public static SentKeys of(RemoteTable table, SoughtKeys sought, ReadOptions options)
      throws IOException {
    return of(table, sought, options, options.ignoreCase());
  }

  static SentKeys of(RemoteTable table, SoughtKeys sought, ReadOptions options, boolean foldsCase)
      throws IOException {
    List<ColumnMatch> matches = new ArrayList<>();
    for (int i = 0; i < table.keys().size(); i++) {
      new MatchRules(table, i, sought, options, foldsCase).match().ifPresent(matches::add);
    }
    List<KeyColumn> columns = new ArrayList<>();
    if (!matches.isEmpty()) {
      List<KeyColumn> values = values(matches, sought.asRead());
      for (int i = 0; i < matches.size(); i++) {
        boolean integers = matches.get(i).operand().kind() == ValueKind.INTEGER;
        columns.add(integers ? values.get(i) : KeyBuilder.asText(values.get(i)));
      }
    }
    return new SentKeys(
        sought,
        matches.stream().map(ColumnMatch::operand).toList(),
        columns.isEmpty() ? columns : distinct(columns),
        matches.stream()
            .flatMap(match -> match.judged().stream())
            .reduce((a, b) -> a + " and " + b));
  }

  /** False where no condition is safe, so that the whole table has to come. */
  public boolean restricts() {
    return !operands.isEmpty();
  }

  /** Whether some rows must pass whatever the keys, which takes a scan even with an index. */
  public boolean needsScan() {
    return judged.isPresent();
  }

  public int size() {
    return restricts() ? columns.get(0).size() : 0;
  }

  public long bytes() {
    return columns.stream().mapToLong(KeyColumn::wireBytes).sum();
  }

  private static List<KeyColumn> values(List<ColumnMatch> matches, Table sought) {
    BitSet present = new BitSet();
    present.set(0, sought.rows());
    present.andNot(sought.nulls());
    int[] rows = new int[present.cardinality()];
    for (int i = 0, row = -1; i < rows.length; i++) {
      row = present.nextSetBit(row + 1);
      rows[i] = row;
    }
    if (matches.stream().allMatch(match -> match.ready().isPresent())) {
      return matches.stream()
          .map(match -> match.ready().orElseThrow().select(rows, rows.length))
          .toList();
    }
    List<KeyBuilder> builders = Stream.generate(KeyBuilder::new).limit(matches.size()).toList();
    for (int from = 0; from < rows.length; from += SPELT_AT_ONCE) {
      Arrays.stream(rows, from, Math.min(rows.length, from + SPELT_AT_ONCE))
          .parallel()
          .mapToObj(row -> matches.stream().map(match -> match.values().apply(row)).toList())
          .toList()
          .forEach(choices -> addCombinations(choices, builders));
    }
    return builders.stream().map(KeyBuilder::take).toList();
  }

  /** Each way to take one of every column's values. */
  private static void addCombinations(List<List<String>> choices, List<KeyBuilder> builders) {
    int combinations = 1;
    for (List<String> values : choices) {
      combinations *= values.size();
    }
    for (int combination = 0; combination < combinations; combination++) {
      for (int i = 0, rest = combination; i < choices.size(); rest /= choices.get(i++).size()) {
        builders.get(i).add(choices.get(i).get(rest % choices.get(i).size()));
      }
    }
  }

  /** Integers come in order, so that neighbours in a list share an index's pages. */
  private static List<KeyColumn> distinct(List<KeyColumn> columns) {
    if (columns.size() == 1 && columns.get(0) instanceof LongColumn integers) {
      return List.of(LongColumn.of(RadixSort.distinct(integers.values(), Parallel.SERIAL)));
    }
    Table keys = Table.of(0, columns.toArray(KeyColumn[]::new));
    FirstRowIndex index = new FirstRowIndex(keys, keys.rows());
    int[] first =
        IntStream.range(0, keys.rows()).filter(row -> index.find(keys, row) == row).toArray();
    return columns.stream().map(column -> column.select(first, first.length)).toList();
  }
}
