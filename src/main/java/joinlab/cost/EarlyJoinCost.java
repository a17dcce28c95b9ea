package joinlab.cost;

import joinlab.cluster.LinkSpeed;
import joinlab.cluster.Workers;
import joinlab.exchange.Caches;
import joinlab.kernel.DenseTable;
import joinlab.kernel.HashTable;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/**
 * Weighs two ways to join rows that come over a link. Tables on all the resident rows can be built
 * and probed while they arrive, but are cold at each probe. The ordinary join works on one warm
 * bucket at a time, but starts only after the last row.
 *
 * @param side that of the resident table
 */
public record EarlyJoinCost(
    JoinRequest request, Calibration machine, Side side, TableStatistics resident) {
  // One core's nanoseconds for a row on the typical machine, without cache misses.
  private static final double BUILT_ROW = 18;
  private static final double PROBED_ROW = 6;
  private static final double FILTERED_ROW = 6;

  /**
   * A probe reads a slot and then its value. In a small table they share their pages with others.
   */
  private static final double PROBE_MISSES = 2;

  /** An insertion writes both, and a large table is built again as it grows. */
  private static final double BUILD_MISSES = 4;

  /** With more, a chunk of rows would have too few for each. */
  private static final int MAX_TABLES = 64;

  /**
   * Among how many tables the resident rows are hashed, so that each is built within the cache.
   * Dense keys need only one.
   */
  public int tables() {
    if (DenseTable.suits(resident)) {
      return 1;
    }
    double fitting = (double) Caches.LEVEL_2_BYTES / HashTable.BYTES_PER_ROW;
    return (int) Math.max(1, Math.min(MAX_TABLES, Math.ceil(resident.rows() / fitting)));
  }

  /**
   * Whether the join ends sooner if so many rows are joined as they arrive.
   *
   * @param filteredRows those that the sender tests meanwhile, on the same cores
   */
  public boolean pays(double rows, double rowBytes, double filteredRows) {
    if (resident.rows() > request.budgetRows()) {
      return false;
    }
    int workers = Math.min(request.workers(), Workers.CORES);
    boolean oneMiss = DenseTable.suits(resident) || tables() > 1;
    double probe =
        machine.work(PROBED_ROW) + (oneMiss ? 1 : PROBE_MISSES) * machine.miss(tableBytes());
    double build = buildNanos();
    double wire = wireNanos(rows * rowBytes);
    double sending =
        rows * CostModel.sentRowNanos(rowBytes, machine)
            + filteredRows * machine.work(FILTERED_ROW);
    int cores = Math.min(request.workers() + 1, Workers.CORES);
    double loneRows = request.type().tracksMatches(side) ? resident.rows() * probe : 0;
    double early =
        Math.max(
                Math.max(wire, build / Math.min(tables(), workers) + rows * probe / workers),
                (sending + build + rows * probe) / cores)
            + loneRows / workers;
    double late =
        Math.max(wire, sending / cores)
            + machine.work(resident.rows() * PROBED_ROW + rows * CostModel.JOINED_ROW) / workers;
    return early < late;
  }

  /** Whether one worker can build its tables while it sends so many bytes. */
  public boolean hidesBuild(double bytes) {
    return resident.rows() <= request.budgetRows() && buildNanos() < wireNanos(bytes);
  }

  private double wireNanos(double bytes) {
    return (double) request.links().orElse(LinkSpeed.UNLIMITED).nanosFor(bytes);
  }

  private double buildNanos() {
    double misses = DenseTable.suits(resident) ? 1 : BUILD_MISSES;
    return resident.rows()
        * (machine.work(BUILT_ROW) + misses * machine.miss(tableBytes() / tables()));
  }

  private double tableBytes() {
    return DenseTable.suits(resident)
        ? Integer.BYTES * resident.range().width()
        : (double) HashTable.bytesFor((long) resident.rows());
  }
}
