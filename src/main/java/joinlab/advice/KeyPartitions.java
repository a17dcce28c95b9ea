package joinlab.advice;

import java.util.BitSet;
import java.util.stream.IntStream;
import joinlab.relation.Hashing;
import joinlab.relation.Table;

/**
 * A table's key codes, sorted by partition within each chunk of rows. A chunk is sorted in the
 * cache and in one pass over the table, and a partition is its piece of every chunk.
 */
final class KeyPartitions {
  private static final int CHUNK_ROWS = 1 << 15;

  /** Even if all its keys differ, a partition's counts then fit the second-level cache. */
  private static final int PARTITION_ROWS = 1 << 15;

  /** With more, a chunk's pieces would be shorter than a few cache lines. */
  private static final int MOST_BITS = 10;

  private static final long SALT = 0x5851F42D4C957F2DL;

  private final Table table;
  private final int partitions;
  private final long[] codes;
  private final int[] rows;
  private final int[][] starts;

  KeyPartitions(Table table, int bits) {
    this.table = table;
    partitions = 1 << bits;
    codes = new long[table.rows()];
    rows = new int[table.hasIntegerKey() ? 0 : table.rows()];
    starts = new int[(table.rows() + CHUNK_ROWS - 1) / CHUNK_ROWS][];
    int threads = Runtime.getRuntime().availableProcessors();
    IntStream.range(0, threads)
        .parallel()
        .forEach(
            thread -> {
              long[] unsorted = new long[CHUNK_ROWS];
              char[] targets = new char[CHUNK_ROWS];
              for (int chunk = thread; chunk < starts.length; chunk += threads) {
                starts[chunk] = sort(chunk * CHUNK_ROWS, unsorted, targets);
              }
            });
  }

  static int bitsFor(long rows) {
    return Math.min(MOST_BITS, Long.SIZE - Long.numberOfLeadingZeros(rows / PARTITION_ROWS));
  }

  Table table() {
    return table;
  }

  long[] codes() {
    return codes;
  }

  /** Each code's row; none for an integer key, which is its own code. */
  int[] rows() {
    return rows;
  }

  int chunks() {
    return starts.length;
  }

  /** Where a piece starts among the codes. It ends where the next partition's starts. */
  int start(int chunk, int partition) {
    return starts[chunk][partition];
  }

  /** NULLs go to a partition after the last. */
  private int[] sort(int first, long[] unsorted, char[] targets) {
    int count = Math.min(CHUNK_ROWS, table.rows() - first);
    table.codes(first, count, unsorted);
    int[] next = new int[partitions + 1];
    route(unsorted, count, targets, next);
    BitSet nulls = table.nulls().get(first, first + count);
    for (int row = nulls.nextSetBit(0); row >= 0; row = nulls.nextSetBit(row + 1)) {
      next[targets[row]]--;
      targets[row] = (char) partitions;
    }
    for (int partition = 0, start = first; partition <= partitions; partition++) {
      int size = next[partition];
      next[partition] = start;
      start += size;
    }
    int[] pieces = next.clone();
    scatter(first, unsorted, count, targets, next);
    return pieces;
  }

  private void route(long[] unsorted, int count, char[] targets, int[] sizes) {
    for (int row = 0; row < count; row++) {
      int partition = Hashing.below(Hashing.upper(unsorted[row], SALT), partitions);
      targets[row] = (char) partition;
      sizes[partition]++;
    }
  }

  private void scatter(int first, long[] unsorted, int count, char[] targets, int[] next) {
    for (int row = 0; row < count; row++) {
      int at = next[targets[row]]++;
      codes[at] = unsorted[row];
      if (rows.length > 0) {
        rows[at] = first + row;
      }
    }
  }
}
