package joinlab.peer;

import joinlab.relation.Answer;

/** A join's rows in memory, each an integer key with LEFT's tag and RIGHT's. */
@FunctionalInterface
public interface StoredJoin {
  /**
   * Reads every stored row back, and frees them. The digest takes LEFT's tag {@link #withKey with
   * the key}, so that a fault in any of the three columns shows.
   */
  Answer drain();

  static int withKey(int tag, long key) {
    return (tag ^ Long.hashCode(key)) & Integer.MAX_VALUE;
  }
}
