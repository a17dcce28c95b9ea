package joinlab.source.database.dialect;

/**
 * What a server's planner says of finding one key's rows.
 *
 * @param indexed whether it would use an index, at a small part of the cost of a scan
 * @param rowsPerKey infinite where it has no idea
 */
public record KeyAccess(boolean indexed, double rowsPerKey) {
  public static final KeyAccess UNKNOWN = new KeyAccess(false, Double.POSITIVE_INFINITY);
}
