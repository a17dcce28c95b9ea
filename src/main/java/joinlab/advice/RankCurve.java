package joinlab.advice;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The rows of a table's keys by their rank, the commonest first. */
public final class RankCurve {
  /** Ranks this far apart are evenly spaced on a logarithmic axis, about ten to a decade. */
  private static final double RANK_RATIO = 1.25;

  /** Each number of rows that occurs, falling, and the last rank that has it. */
  private final int[] steps;

  private final int[] lastRanks;

  /** Takes the keys for each number of rows; those with 0 are keys that this table lacks. */
  RankCurve(Map<Integer, Long> keysByRows) {
    Map<Integer, Long> falling = new TreeMap<>(keysByRows).tailMap(0, false).descendingMap();
    steps = falling.keySet().stream().mapToInt(Integer::intValue).toArray();
    lastRanks = falling.values().stream().mapToInt(Math::toIntExact).toArray();
    for (int step = 1; step < lastRanks.length; step++) {
      lastRanks[step] += lastRanks[step - 1];
    }
  }

  public int keys() {
    return lastRanks.length == 0 ? 0 : lastRanks[lastRanks.length - 1];
  }

  /** The rows of the key of that rank, from 1. */
  public int rows(int rank) {
    int found = Arrays.binarySearch(lastRanks, rank);
    return steps[found >= 0 ? found : -found - 1];
  }

  /** Ranks from 1 to {@code last}, evenly spaced on a logarithmic axis. */
  static int[] ranksUpTo(int last) {
    return IntStream.iterate(
            1, rank -> rank <= last, rank -> (int) Math.max(rank + 1, rank * RANK_RATIO))
        .toArray();
  }
}
