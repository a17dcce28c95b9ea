package joinlab.relation;

/**
 * One thread's way to copy rows of a payload, a few at a time. Where they lie scattered in memory,
 * fetching them together lets their cache misses overlap.
 */
public interface RowFetcher {
  /** So many rows stay in the nearest cache until they are copied. */
  int MOST_ROWS = 64;

  /** Prepares some rows, which the other methods then count from 0. */
  void fetch(int[] rows, int from, int count);

  /** As {@link Payload#length}. */
  int length(int index);

  /** As {@link Payload#copy}. */
  int copy(int index, byte[] into, int at);

  /** Asks the payload for one row after another. */
  final class OneByOne implements RowFetcher {
    private final Payload payload;
    private final int[] fetched = new int[MOST_ROWS];

    OneByOne(Payload payload) {
      this.payload = payload;
    }

    @Override
    public void fetch(int[] rows, int from, int count) {
      System.arraycopy(rows, from, fetched, 0, count);
    }

    @Override
    public int length(int index) {
      return payload.length(fetched[index]);
    }

    @Override
    public int copy(int index, byte[] into, int at) {
      return payload.copy(fetched[index], into, at);
    }
  }
}
