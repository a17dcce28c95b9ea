package joinlab.peer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.IntStream;
import joinlab.relation.Answer;
import joinlab.relation.JoinType;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;

/**
 * The join that a Java programmer writes first: one thread fills a presized {@link HashMap} from
 * keys to lists of rows, and all threads probe it.
 */
public final class HashMapJoin implements Peer {
  /** For a full join, which must know afterwards which of the map's rows found no partner. */
  private static final class MarkedRows extends ArrayList<Integer> {
    boolean matched;

    MarkedRows() {
      super(1);
    }
  }

  @Override
  public String name() {
    return "hashmap";
  }

  @Override
  public String description() {
    return "A java.util.HashMap that one thread fills and all probe";
  }

  @Override
  public Loaded load(Table left, Table right, int threads) {
    SlicedThreads slices = new SlicedThreads(threads);
    return new Loaded() {
      @Override
      public Answer run(JoinType type) {
        Side buildSide = type.untrackedSide(left.rows(), right.rows());
        Table built = buildSide.of(left, right);
        boolean marks = type.keepsUnmatched(buildSide);
        Map<Object, List<Integer>> tags = build(built, marks);
        Table probe = buildSide.of(right, left);
        Answer probed =
            slices.sum(
                probe.rows(), (from, to) -> probe(tags, probe, type, buildSide.other(), from, to));
        return marks ? probed.plus(unmatched(built, tags)) : probed;
      }

      @Override
      public void close() {
        slices.close();
      }
    };
  }

  private static Map<Object, List<Integer>> build(Table table, boolean marks) {
    Map<Object, List<Integer>> tags = new HashMap<>(table.rows() / 3 * 4 + 1);
    for (int row = 0; row < table.rows(); row++) {
      if (!table.nulls().get(row)) {
        tags.computeIfAbsent(
                key(table, row), marks ? key -> new MarkedRows() : key -> new ArrayList<>(1))
            .add(table.tags()[row]);
      }
    }
    return tags;
  }

  private static Answer probe(
      Map<Object, List<Integer>> tags, Table table, JoinType type, Side side, int from, int to) {
    long rows = 0;
    long digest = 0;
    for (int row = from; row < to; row++) {
      long tag = table.tags()[row];
      List<Integer> partners = table.nulls().get(row) ? null : tags.get(key(table, row));
      if (partners instanceof MarkedRows marked && !marked.matched) {
        marked.matched = true;
      }
      if (partners != null && type.emitsPairs()) {
        for (int partner : partners) {
          rows++;
          digest += tag * partner;
        }
      } else if (partners == null ? type.keepsUnmatched(side) : type.keepsMatched(side)) {
        rows++;
        digest += tag;
      }
    }
    return new Answer(rows, digest);
  }

  private static Answer unmatched(Table built, Map<Object, List<Integer>> tags) {
    LongSummaryStatistics alone =
        IntStream.concat(
                built.nulls().stream().map(row -> built.tags()[row]),
                tags.values().stream()
                    .filter(rows -> rows instanceof MarkedRows marked && !marked.matched)
                    .flatMap(List::stream)
                    .mapToInt(Integer::intValue))
            .asLongStream()
            .summaryStatistics();
    return new Answer(alone.getCount(), alone.getSum());
  }

  private static Object key(Table table, int row) {
    if (table.keys().size() == 1) {
      return value(table.keys().get(0), row);
    }
    List<Object> values = new ArrayList<>(table.keys().size());
    for (KeyColumn column : table.keys()) {
      values.add(value(column, row));
    }
    return values;
  }

  private static Object value(KeyColumn column, int row) {
    return column instanceof LongColumn integers ? integers.values()[row] : column.text(row);
  }
}
