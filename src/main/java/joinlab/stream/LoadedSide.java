package joinlab.stream;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.cost.JoinRequest;
import joinlab.kernel.JoinTable;
import joinlab.kernel.Kernel;
import joinlab.kernel.PairSink;
import joinlab.reduce.ScannedKeys;
import joinlab.relation.JoinType;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;

/** The smaller table of a streamed join: its hash table and reducer, which all workers probe. */
final class LoadedSide {
  final Side side;
  final Table table;
  final JoinTable built;
  final StreamReducer reducer;

  private final JoinType type;
  private final Run all;

  /**
   * By a key's representative plus one; empty unless the join asks. Workers only ever store true,
   * so their races are harmless.
   */
  private final boolean[] matched;

  LoadedSide(Side side, Table table, JoinRequest request, Parallel threads) {
    this.side = side;
    this.table = table;
    type = request.type();
    int rows = table.rows();
    long[] codes = table.hasIntegerKey() ? table.integerKey().values() : codes(table, threads);
    all = new Run(codes, IntStream.range(0, rows).toArray(), 0, rows);
    List<Run> keyed = keyed(all, table.nulls());
    built = new Kernel().build(table, keyed, table, threads);
    matched = new boolean[type.tracksMatches(side) ? rows + 1 : 0];
    reducer = new StreamReducer(request, ScannedKeys.of(table, keyed), built, threads);
  }

  /** Notes the keys that a batch's look-ups have found. */
  void markMatched(int[] found, int rows) {
    for (int row = 0; matched.length > 0 && row < rows; row++) {
      int key = built.representative(found[row]) + 1;
      // A store alone would take the cache line from the other workers again and again.
      if (!matched[key]) {
        matched[key] = true;
      }
    }
  }

  /** Once all batches are through, emits the rows that stand alone in the result. */
  void emitAlone(PairSink sink) {
    if (!type.tracksMatches(side)) {
      return;
    }
    Kernel kernel = new Kernel();
    int[] found = new int[table.rows()];
    for (Run batch : Run.batches(List.of(all))) {
      kernel.lookUp(built, batch, found);
      for (int row = batch.from(); row < batch.to(); row++) {
        found[row] =
            matched[built.representative(found[row]) + 1] && !table.nulls().get(row)
                ? found[row]
                : JoinTable.ABSENT;
      }
      kernel.emitAlone(side, batch, found, type, sink);
    }
  }

  private static long[] codes(Table table, Parallel threads) {
    long[] codes = new long[table.rows()];
    threads.run(
        part -> {
          long[] some = new long[Run.BATCH];
          int end = threads.start(part + 1, codes.length);
          for (int from = threads.start(part, codes.length); from < end; from += some.length) {
            int count = Math.min(some.length, end - from);
            table.codes(from, count, some);
            System.arraycopy(some, 0, codes, from, count);
          }
        });
    return codes;
  }

  /** The rows whose key is not NULL. */
  private static List<Run> keyed(Run all, BitSet nulls) {
    if (nulls.isEmpty()) {
      return List.of(all);
    }
    int[] rows = IntStream.range(0, all.size()).filter(row -> !nulls.get(row)).toArray();
    long[] codes = IntStream.of(rows).mapToLong(row -> all.codes()[row]).toArray();
    return List.of(new Run(codes, rows, 0, rows.length));
  }
}
