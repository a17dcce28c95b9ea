package joinlab.kernel;

import joinlab.relation.Run;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/**
 * A built side, which any number of threads may probe.
 *
 * <p>A look-up yields one int per row: the partner's value where there is one, {@link #ABSENT}
 * where there is none, and a lower number, that of their {@linkplain Groups group}, where there are
 * several.
 */
public interface JoinTable {
  int ABSENT = -1;

  /**
   * Fills {@code scratch.found} for a batch of at most {@link Run#BATCH} rows.
   *
   * @return true only if every row has exactly one partner
   */
  boolean lookUp(Run batch, Scratch scratch);

  /**
   * Fills {@code scratch.places} for the batch that was just looked up. Each built key has a place
   * of its own, and a row without a partner gets any place.
   */
  void locate(Run batch, Scratch scratch);

  /** All places are below this. */
  int places();

  /** Null where the keys are unique. */
  @Nullable Groups groups();

  /**
   * What stands for the key that a look-up found, where the built rows carry their row numbers: a
   * number below the built table's rows, the same for equal keys. {@link #ABSENT} stays as it is.
   */
  default int representative(int result) {
    Groups groups = groups();
    return groups == null || result >= ABSENT ? result : groups.values()[groups.start(result)];
  }

  /** This table, for probing rows that come from another table than it was built for. */
  default JoinTable probedBy(Table probing) {
    return this;
  }

  /** 1 for a look-up that found a partner, else 0. */
  static int isFound(int result) {
    return (~result | (result + 1)) >>> 31;
  }

  /** One thread's arrays for the passes over a batch. */
  final class Scratch {
    final int[] found = new int[Run.BATCH];
    final long[] differences = new long[Run.BATCH];
    final int[] places = new int[Run.BATCH];
    final int[] pending = new int[Run.BATCH];
    final int[] rows = new int[Run.BATCH];

    /** Copies out the results of the latest look-up. */
    public void copyFound(int[] into, int at, int count) {
      System.arraycopy(found, 0, into, at, count);
    }
  }
}
