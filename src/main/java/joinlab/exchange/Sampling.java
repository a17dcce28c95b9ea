package joinlab.exchange;

import java.nio.LongBuffer;
import java.util.Iterator;
import java.util.List;
import joinlab.relation.Hashing;
import joinlab.relation.Run;
import joinlab.relation.Table;

/**
 * Stratified samples: one random row from each of equal stretches. No row is drawn twice, sorted
 * input is represented as well as shuffled, and memory is read in order.
 */
public final class Sampling {
  private static final int ORDER_SAMPLE = 16;

  /** Order matters little to tables that fit the cache. */
  private static final int ROWS_PER_ORDER_SAMPLE = 8_000;

  /** Dense keys this close mostly share a cache line. */
  private static final int NEIGHBOURS = 8;

  private Sampling() {}

  /** The codes of {@code size} rows, which must be no more than there are. */
  public static long[] ofRuns(List<Run> runs, int size, long seed) {
    int[] positions = positions(Run.size(runs), size, seed);
    long[] sample = new long[size];
    Iterator<Run> next = runs.iterator();
    for (int drawn = 0, before = 0; drawn < size; ) {
      Run run = next.next();
      int end = before + run.size();
      int offset = run.from() - before;
      for (long[] codes = run.codes(); drawn < size && positions[drawn] < end; drawn++) {
        sample[drawn] = codes[offset + positions[drawn]];
      }
      before = end;
    }
    return sample;
  }

  /** The codes of up to {@code size} of the rows {@code from} until {@code to}, less the NULLs. */
  public static long[] ofTable(Table table, int from, int to, int size, long seed) {
    int[] rows = positions(to - from, Math.min(size, to - from), seed);
    int count = 0;
    for (int position : rows) {
      rows[count] = from + position;
      count += table.nulls().get(from + position) ? 0 : 1;
    }
    if (table.hasIntegerKey()) {
      return table.integerKey().select(rows, count).values();
    }
    long[] codes = new long[count];
    table.select(rows, count).codes(0, count, codes);
    return codes;
  }

  /** The share of rows whose key is that of the row before, or next to it in memory. */
  public static double orderedShare(Table table) {
    int pairs = Math.min(ORDER_SAMPLE, table.rows() / ROWS_PER_ORDER_SAMPLE);
    long[] codes = new long[2];
    int close = 0;
    for (int row : positions(table.rows() - 1, pairs, 0)) {
      table.codes(row, 2, codes);
      close += Math.abs((double) (codes[1] - codes[0])) <= NEIGHBOURS ? 1 : 0;
    }
    return (double) close / Math.max(pairs, 1);
  }

  public static long[] unite(List<long[]> samples) {
    LongBuffer united =
        LongBuffer.allocate(samples.stream().mapToInt(sample -> sample.length).sum());
    samples.forEach(united::put);
    return united.array();
  }

  private static int[] positions(int rows, int size, long seed) {
    int[] positions = new int[size];
    double stretch = (double) rows / size;
    int start = 0;
    for (int i = 0; i < size; i++) {
      int end = i + 1 == size ? rows : (int) (stretch * (i + 1));
      positions[i] = start + Hashing.below(Hashing.upper(i, seed), end - start);
      start = end;
    }
    return positions;
  }
}
