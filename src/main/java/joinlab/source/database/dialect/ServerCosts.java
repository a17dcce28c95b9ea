package joinlab.source.database.dialect;

/**
 * How long a kind of server takes, in nanoseconds, with the table in memory. Only the proportions
 * matter, except against a slow link.
 *
 * @param scan to pass over a row
 * @param probe to test one bit of a filter
 * @param listTest to seek a row's key in a list
 * @param listStep and more for each doubling of its length
 * @param listKey to write, send and read a key of a list
 * @param lookUp to descend an index
 * @param heapRow to read a row that an index has found
 * @param emitRow to send and decode a row
 * @param emitByte and each of its bytes
 */
public record ServerCosts(
    double scan,
    double probe,
    double listTest,
    double listStep,
    double listKey,
    double lookUp,
    double heapRow,
    double emitRow,
    double emitByte) {
  /** Measured on MariaDB 10.11, which scans on one thread. */
  public static final ServerCosts TYPICAL =
      new ServerCosts(160, 170, 0, 10, 800, 1500, 1000, 200, 1.5);

  /** Measured on PostgreSQL 15, which scanned on two cores. */
  static final ServerCosts POSTGRESQL = new ServerCosts(62, 14, 45, 2, 2000, 700, 2300, 220, 1.6);
}
