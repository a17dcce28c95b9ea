package joinlab.source;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import joinlab.relation.BadInputException;
import joinlab.relation.Table;

/**
 * Refuses a job that cannot fit the heap, as soon as the first rows of its files show it. It counts
 * what every join needs, so one over links may still run out.
 */
final class HeapBudget {
  /** A row's place in its page, and its tag. */
  private static final int ROW_OVERHEAD_BYTES = 8;

  /** A partitioned copy of each key's code and row number. */
  private static final int PARTITIONED_BYTES_PER_ROW = 12;

  /** The same, and a hash table that holds them all. */
  private static final int HASHED_BYTES_PER_ROW = 56;

  /** The program's own objects, and the buffers of a streamed join's readers and writers. */
  private static final long STREAMING_BYTES = 16 << 20;

  /** A collector cannot fill its heap, so the suggested one is this much larger than the need. */
  private static final double HEADROOM = 1.5;

  /** Fewer bytes say too little about the rest of a table. */
  private static final long SAMPLE_BYTES = 4 << 20;

  private static final long STORED_SAMPLE_BYTES = 2 << 20;

  private final long heapBytes;
  private final String needs;
  private final long fixedBytes;
  private final int joinBytesPerRow;
  private final Map<TableSource, HeapTally> tallies = new LinkedHashMap<>();

  private static final class HeapTally {
    long rows;
    long heldBytes;
    long storedBytesRead;

    /**
     * Bytes in memory for each byte in the files. A reader may credit one chunk with the bytes of
     * the next few, and another thread may bring those first.
     */
    double growthOr(double unsampled) {
      return heldBytes < SAMPLE_BYTES || storedBytesRead < STORED_SAMPLE_BYTES
          ? unsampled
          : (double) heldBytes / storedBytesRead;
    }
  }

  private HeapBudget(
      long heapBytes, String needs, long fixedBytes, int joinBytesPerRow, TableSource... sources) {
    this.heapBytes = heapBytes;
    this.needs = needs;
    this.fixedBytes = fixedBytes;
    this.joinBytesPerRow = joinBytesPerRow;
    for (TableSource source : sources) {
      tallies.put(source, new HeapTally());
    }
  }

  static HeapBudget ofBoth(long heapBytes, TableSource left, TableSource right) {
    return new HeapBudget(
        heapBytes, "these tables need", 0, PARTITIONED_BYTES_PER_ROW, left, right);
  }

  /** For a streamed join. */
  static HeapBudget ofSmaller(long heapBytes, TableSource source) {
    return new HeapBudget(
        heapBytes,
        "even the smaller table, " + source.name() + ", needs",
        STREAMING_BYTES,
        HASHED_BYTES_PER_ROW,
        source);
  }

  /** The heap that a loaded chunk holds. */
  static long heldBytes(Table chunk) {
    return chunk.rowBytes() + (long) chunk.rows() * ROW_OVERHEAD_BYTES;
  }

  /** Counts a chunk that was loaded from {@code storedBytes} of the source's files. */
  synchronized void add(TableSource source, Table chunk, long storedBytes) {
    HeapTally tally = Objects.requireNonNull(tallies.get(source));
    tally.rows += chunk.rows();
    tally.heldBytes += heldBytes(chunk) + (long) chunk.rows() * joinBytesPerRow;
    tally.storedBytesRead += storedBytes;
    if (tally.rows > Table.MAX_ROWS) {
      throw new BadInputException(
          source.name()
              + ": more than the limit of "
              + Table.MAX_ROWS
              + " rows; join with --engine spark");
    }
    if (tally.heldBytes >= SAMPLE_BYTES && need(1) > heapBytes) {
      double likely = need(Math.max(1, tally.growthOr(1)));
      throw new BadInputException(
          needs
              + " about "
              + ((long) likely >> 20)
              + " MiB of memory, but the heap is "
              + (heapBytes >> 20)
              + " MiB; raise it with JOINLAB_OPTS=-Xmx"
              + ((long) (likely * HEADROOM) >> 20)
              + "m, or join with --engine spark");
    }
  }

  /** A table that is not yet sampled is taken to grow by {@code unsampledGrowth}. */
  private double need(double unsampledGrowth) {
    double need = fixedBytes;
    for (Map.Entry<TableSource, HeapTally> table : tallies.entrySet()) {
      HeapTally tally = table.getValue();
      double growth = tally.growthOr(unsampledGrowth);
      need +=
          tally.heldBytes
              + growth * Math.max(0, table.getKey().storedBytes() - tally.storedBytesRead);
    }
    return need;
  }
}
