package joinlab.partition;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** The cost that each worker has been given so far. */
public final class WorkerLoads {
  private static final int INDEX_BITS = 24;

  private final double[] shares;
  private final double[] costs;

  public WorkerLoads(Target target) {
    shares = target.shares();
    costs = new double[shares.length];
  }

  /** The indexes of some costs, dearest first. */
  public static int[] descending(double[] costs) {
    long[] packed = new long[costs.length];
    for (int i = 0; i < costs.length; i++) {
      // Non-negative floats order as their bits do, which allows a primitive sort.
      packed[i] = (long) -Float.floatToIntBits((float) costs[i]) << INDEX_BITS | i;
    }
    Arrays.sort(packed);
    return Arrays.stream(packed).mapToInt(entry -> (int) entry & ((1 << INDEX_BITS) - 1)).toArray();
  }

  public void add(int worker, double cost) {
    costs[worker] += cost;
  }

  /** The most that any worker has been given, over its fair share. */
  public double imbalance() {
    double most =
        IntStream.range(0, costs.length).mapToDouble(w -> costs[w] / shares[w]).max().orElseThrow();
    return most / Math.max(Arrays.stream(costs).sum(), 1);
  }

  /**
   * Largest processing time first: gives each item, from the dearest down, to the worker that would
   * be through with half of it soonest. Returns the items' workers.
   */
  public int[] schedule(double[] items) {
    double typical = Arrays.stream(items).average().orElse(0);
    PriorityQueue<Integer> soonest =
        new PriorityQueue<>(
            Comparator.comparingDouble((Integer w) -> (costs[w] + typical / 2) / shares[w]));
    IntStream.range(0, shares.length).forEach(soonest::add);
    int[] owners = new int[items.length];
    for (int item : descending(items)) {
      Integer worker = soonest.remove();
      owners[item] = worker;
      add(worker, items[item]);
      soonest.add(worker);
    }
    return owners;
  }
}
