package joinlab.source.database.auto;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Table;
import joinlab.source.database.SentKeys;
import joinlab.source.key.FirstRowIndex;
import joinlab.source.key.KeyBuilder;

/**
 * A sample of a database's table, held against the other table's keys. Keys that match only under a
 * rule such as {@code --ignore-case} count as misses, which errs towards reducing.
 *
 * @param distinct the sample's keys
 */
public record SampledMatches(int rows, int distinct, int hits, boolean spread) {
  static SampledMatches of(Table sampled, SentKeys keys, boolean spread) {
    Table sought = keys.sought().compared();
    boolean integers = sampled.hasIntegerKey() && sought.hasIntegerKey();
    Table sample = integers ? sampled : asText(sampled);
    FirstRowIndex index = new FirstRowIndex(sample, sample.rows());
    int[] firsts =
        IntStream.range(0, sample.rows())
            .map(row -> index.find(sample, row))
            .filter(first -> first != FirstRowIndex.ABSENT)
            .toArray();
    BitSet found = new BitSet();
    if (integers && keys.columns().get(0) instanceof LongColumn sorted) {
      for (int first : firsts) {
        found.set(
            first, Arrays.binarySearch(sorted.values(), sample.integerKey().values()[first]) >= 0);
      }
    } else {
      Table others = integers ? sought : asText(sought);
      for (int row = 0; row < others.rows(); row++) {
        int first = index.find(others, row);
        if (first != FirstRowIndex.ABSENT) {
          found.set(first);
        }
      }
    }
    return new SampledMatches(
        sample.rows(),
        (int) Arrays.stream(firsts).distinct().count(),
        (int) Arrays.stream(firsts).filter(found::get).count(),
        spread);
  }

  /** The table's rows with a partner. */
  double matches(ScanCost cost) {
    if (hits == 0) {
      return Math.min(cost.mostMatches(), cost.rows() / (2 * rows + 1));
    }
    double scaled = cost.rows() * hits / rows;
    // Two tables in key order agree at their start, however little they share.
    return spread ? scaled : Math.min(scaled, (double) cost.keys() * rows / distinct);
  }

  private static Table asText(Table table) {
    List<KeyColumn> texts = table.keys().stream().<KeyColumn>map(KeyBuilder::asText).toList();
    return new Table(texts, table.nulls(), table.tags(), table.payload());
  }
}
