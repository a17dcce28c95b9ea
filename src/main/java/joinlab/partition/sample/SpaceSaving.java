package joinlab.partition.sample;

import java.util.Arrays;
import joinlab.relation.Hashing;
import joinlab.relation.Run;

/**
 * The Space-Saving histogram: a key that finds no counter of its own takes over the lowest one and
 * goes on counting from there. So a key with more than its share of the counters is never lost.
 */
public final class SpaceSaving {
  private static final int CHAINS_PER_COUNTER = 4;

  private final long[] codes;
  private final int[] counts;

  /** The part of each count that earlier keys left behind. */
  private final int[] inherited;

  /** Chains of the counters whose codes hash alike. Each link is a counter plus one. */
  private final int[] heads;

  private final int[] next;
  private int lowest;
  private int cursor;

  private SpaceSaving(int counters) {
    codes = new long[counters];
    counts = new int[counters];
    inherited = new int[counters];
    next = new int[counters];
    heads = new int[CHAINS_PER_COUNTER * counters];
  }

  /** The keys that hold a counter after these rows, each with the rows that it surely has. */
  public static FrequentKeys of(Iterable<Run> rows, int counters) {
    SpaceSaving histogram = new SpaceSaving(counters);
    int seen = 0;
    for (Run run : rows) {
      for (int i = run.from(); i < run.to(); i++) {
        histogram.add(run.codes()[i]);
      }
      seen += run.size();
    }
    return histogram.summary(seen);
  }

  private void add(long code) {
    int chain = chainOf(code);
    for (int link = heads[chain]; link != 0; link = next[link - 1]) {
      if (codes[link - 1] == code) {
        counts[link - 1]++;
        return;
      }
    }
    int counter = lowestCounter();
    if (counts[counter] > 0) {
      unlink(counter);
    }
    codes[counter] = code;
    inherited[counter] = counts[counter]++;
    next[counter] = heads[chain];
    heads[chain] = counter + 1;
  }

  /** Counts only grow, so one sweep finds all the lowest, and there is a sweep per count. */
  private int lowestCounter() {
    while (counts[cursor] != lowest) {
      if (++cursor == counts.length) {
        cursor = 0;
        lowest++;
      }
    }
    return cursor;
  }

  private void unlink(int counter) {
    int[] links = heads;
    int at = chainOf(codes[counter]);
    while (links[at] != counter + 1) {
      at = links[at] - 1;
      links = next;
    }
    links[at] = next[counter];
  }

  private int chainOf(long code) {
    return Hashing.below(Hashing.upper(code, 0), heads.length);
  }

  /** Counters are first taken in order, so those in use lie at the start. */
  private FrequentKeys summary(int seen) {
    int used = 0;
    while (used < counts.length && counts[used] > 0) {
      used++;
    }
    int[] sure = new int[used];
    Arrays.setAll(sure, counter -> counts[counter] - inherited[counter]);
    return new FrequentKeys(seen, Arrays.copyOf(codes, used), sure);
  }
}
