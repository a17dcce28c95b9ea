package joinlab.cost;

import joinlab.cluster.LinkSpeed;
import joinlab.cluster.Workers;
import joinlab.kernel.DenseTable;
import joinlab.kernel.HashTable;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/**
 * Weighs two ways to join rows that come over a link. One table on all the resident rows can be
 * built and probed while they arrive, but may not fit the cache. A partitioned join fits it, and
 * starts only after the last row.
 *
 * @param side that of the resident table
 */
public record EarlyJoinCost(
    JoinRequest request, Calibration machine, Side side, TableStatistics resident) {
  // One core's nanoseconds for a row on the typical machine, without cache misses.
  private static final double BUILT_ROW = 8;
  private static final double PROBED_ROW = 5;

  /** A probe reads a slot and then its value, and so does an insertion. */
  private static final double HASHED_MISSES = 2;

  /** Whether the join ends sooner if so many rows are joined as they arrive. */
  public boolean pays(double rows, double rowBytes) {
    if (resident.rows() > request.budgetRows()) {
      return false;
    }
    double miss =
        DenseTable.suits(resident)
            ? machine.miss(Integer.BYTES * resident.range().width())
            : HASHED_MISSES * machine.miss((double) HashTable.bytesFor((long) resident.rows()));
    double probe = machine.work(PROBED_ROW) + miss;
    double build = resident.rows() * (machine.work(BUILT_ROW) + miss);
    double wire = request.links().orElse(LinkSpeed.UNLIMITED).nanosFor(rows * rowBytes);
    double sending = rows * CostModel.sentRowNanos(rowBytes, machine);
    int workers = Math.min(request.workers(), Workers.CORES);
    int cores = Math.min(request.workers() + 1, Workers.CORES);
    double loneRows = request.type().tracksMatches(side) ? resident.rows() * probe : 0;
    double early =
        Math.max(
                Math.max(wire, build + rows * probe / workers),
                (sending + build + rows * probe) / cores)
            + loneRows / workers;
    double late =
        Math.max(wire, sending / cores)
            + (resident.rows() + rows) * machine.work(CostModel.JOINED_ROW) / workers;
    return early < late;
  }
}
