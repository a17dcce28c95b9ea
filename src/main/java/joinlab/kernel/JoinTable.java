package joinlab.kernel;

import joinlab.relation.Run;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/**
 * A built side, which any number of threads may probe.
 *
 * <p>A look-up yields one int per row, {@link #ABSENT} where there is no partner. Where the keys
 * are unique it is the partner's value, and otherwise the number of the partners' group.
 */
public interface JoinTable {
  int ABSENT = -1;

  /** Fills {@code scratch.found} for a batch of at most {@link Run#BATCH} rows. */
  void lookUp(Run batch, Scratch scratch);

  /** Null where the keys are unique and no groups were asked for. */
  @Nullable Groups groups();

  /**
   * What stands for the key that a look-up found, where the built rows carry their row numbers: a
   * number below the built table's rows, the same for equal keys. {@link #ABSENT} stays as it is.
   */
  default int representative(int result) {
    return result;
  }

  /** This table, for probing rows that come from another table than it was built for. */
  default JoinTable probedBy(Table probing) {
    return this;
  }

  /** 1 for a look-up that found a partner, else 0. */
  static int isFound(int result) {
    return ~result >>> 31;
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
