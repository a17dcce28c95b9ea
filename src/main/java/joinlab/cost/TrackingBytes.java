package joinlab.cost;

import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/**
 * What routing by key sends, if all keys have equally many rows and these start on random workers.
 * Partners that start together make it less.
 */
record TrackingBytes(JoinStatistics facts, int workers) {
  /** In an answer: a key's place in the report, or one of its destinations. */
  private static final int NUMBER_BYTES = 1;

  double total() {
    double routes = Math.min(moving(Side.LEFT), moving(Side.RIGHT));
    return (reports(facts.left()) + reports(facts.right()) + routes) * (workers - 1) / workers;
  }

  private double reports(TableStatistics table) {
    double width = facts.left().range().union(facts.right().range()).width();
    double codeBytes = Math.min(Math.ceil(Math.log(width) / Math.log(256)), Long.BYTES);
    return table.distinct() * holders(table) * (codeBytes + (table.repeats() ? NUMBER_BYTES : 0));
  }

  /** If this side's matching rows go to every worker that holds partners. */
  private double moving(Side side) {
    TableStatistics table = facts.table(side);
    double keys = Math.max(facts.commonKeys(), 1);
    double destinations = holders(facts.matched(side.other()) / keys);
    return facts.matched(side) * destinations * table.rowBytes()
        + keys * holders(facts.matched(side) / keys) * NUMBER_BYTES * (1 + destinations);
  }

  private double holders(TableStatistics table) {
    return holders(table.rows() / Math.max(table.distinct(), 1));
  }

  private double holders(double rowsOfKey) {
    return workers * (1 - Math.pow(1 - 1.0 / workers, rowsOfKey));
  }
}
