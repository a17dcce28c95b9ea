package joinlab.spark.exec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.kernel.Groups;
import joinlab.kernel.HashTable;
import joinlab.kernel.JoinTable;
import joinlab.kernel.Kernel;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.spark.shuffle.Blocks;
import joinlab.spark.shuffle.RowFormat;
import org.jspecify.annotations.Nullable;

/** As many of a task's built rows as fit its memory, in the kernel's tables. */
final class BuildChunk {
  /** A row is held in its block, in the concatenation, and with its key taken out. */
  private static final int COPIES = 3;

  /** Its slots, and its code, its number and its start twice. */
  private static final int BYTES_PER_ROW = HashTable.BYTES_PER_ROW + 20;

  /** A header, the NULL bits and a code. */
  private static final int NARROWEST_ROW = Blocks.HEADER_BYTES + 2 * Long.BYTES;

  /** What a byte of a block can grow to, once it is in a table. */
  static final long MOST_HELD_PER_BYTE = heldBytes(NARROWEST_ROW, 1) / NARROWEST_ROW + 1;

  private final KeyedBlock rows;
  private final @Nullable JoinTable partners;
  private final @Nullable JoinTable witnesses;
  private final JoinTable.Scratch scratch = new JoinTable.Scratch();
  private final int[] groupedStarts;

  /** The rows that some probing row has met. */
  private final BitSet met = new BitSet();

  private long heldBytes;

  /** Keeps the compiler from dropping the reads. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  /** Takes blocks until the budget is reached, and always one if there is any. */
  BuildChunk(Iterator<byte[]> blocks, RowFormat format, long budgetBytes) {
    List<byte[]> taken = new ArrayList<>();
    while (heldBytes < budgetBytes && blocks.hasNext()) {
      byte[] block = blocks.next();
      taken.add(block);
      heldBytes += heldBytes(block.length, Blocks.rows(block));
    }
    rows = new KeyedBlock(Blocks.concatenate(taken), format);
    partners = build(rows, rows.pairing());
    witnesses = build(rows, rows.witnesses());
    Groups groups = groups();
    groupedStarts =
        groups == null ? new int[0] : Arrays.stream(groups.values()).map(rows::start).toArray();
  }

  /** The most that it takes to hold so many rows, which have so many bytes in blocks. */
  static long heldBytes(long blockBytes, long rows) {
    return COPIES * blockBytes + BYTES_PER_ROW * rows;
  }

  KeyedBlock rows() {
    return rows;
  }

  /** An upper bound. */
  long heldBytes() {
    return heldBytes;
  }

  /** Null if no key has several rows. */
  @Nullable Groups groups() {
    return partners == null ? null : partners.groups();
  }

  /** Where the rows of the groups start in their block, in the order of the groups' values. */
  int[] groupedStarts() {
    return groupedStarts;
  }

  /** Each probing row's look-up result, as {@link JoinTable} defines it. */
  int[] partnersOf(KeyedBlock probing) {
    return lookUp(partners, probing);
  }

  /**
   * Reads both ends of each first partner. A short loop's cache misses overlap, and Spark's code
   * for a pair would wait for them one at a time.
   */
  void prefetch(int[] found) {
    Groups groups = groups();
    int[] starts = new int[found.length];
    int count = 0;
    for (int partner : found) {
      if (partner != JoinTable.ABSENT) {
        starts[count++] =
            groups == null || partner >= 0
                ? rows.start(partner)
                : groupedStarts[groups.start(partner)];
      }
    }
    byte[] block = rows.block();
    int sum = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = Blocks.after(block, starts[i]);
    }
    for (int i = 0; i < count; i++) {
      sum += block[starts[i] - 1];
    }
    prefetched = sum;
  }

  /** Marks the rows whose key has a witness here. */
  void markWitnessed(KeyedBlock probing, BitSet matched) {
    if (witnesses != null) {
      int[] found = lookUp(witnesses, probing);
      IntStream.range(0, found.length)
          .filter(row -> found[row] != JoinTable.ABSENT)
          .forEach(matched::set);
    }
  }

  void markMet(int[] found) {
    Groups groups = groups();
    for (int partner : found) {
      if (partner >= 0) {
        met.set(partner);
      } else if (groups != null
          && partner != JoinTable.ABSENT
          && !met.get(groups.values()[groups.start(partner)])) {
        Arrays.stream(groups.values(), groups.start(partner), groups.end(partner))
            .forEach(met::set);
      }
    }
  }

  /** Where this task's own rows start that no {@linkplain #markMet marked} look-up has met. */
  int[] unmetStarts() {
    return IntStream.range(0, rows.size())
        .filter(row -> !met.get(row) && rows.isOwn(row))
        .map(rows::start)
        .toArray();
  }

  private static @Nullable JoinTable build(KeyedBlock rows, Run run) {
    return run.size() == 0
        ? null
        : new Kernel().build(rows.keys(), List.of(run), rows.keys(), Parallel.SERIAL);
  }

  private int[] lookUp(@Nullable JoinTable built, KeyedBlock probing) {
    int[] found = new int[probing.size()];
    Arrays.fill(found, JoinTable.ABSENT);
    if (built != null) {
      JoinTable table = built.probedBy(probing.keys());
      for (Run batch : Run.batches(List.of(probing.all()))) {
        table.lookUp(batch, scratch);
        scratch.copyFound(found, batch.from(), batch.size());
      }
      probing.keys().nulls().stream().forEach(row -> found[row] = JoinTable.ABSENT);
    }
    return found;
  }
}
