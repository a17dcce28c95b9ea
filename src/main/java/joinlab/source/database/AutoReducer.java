package joinlab.source.database;

import java.io.IOException;
import java.util.List;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerOptions;
import joinlab.reduce.Reducers;

/** Chooses the reducer for a database's table where the user has named none. */
public final class AutoReducer {
  /** Up to here a list is no longer than a few packets. */
  private static final int FEW_KEYS = 10_000;

  private AutoReducer() {}

  /** For keys that restrict the table, of which these columns are selected. */
  public static ReducerChoice choose(
      RemoteTable table, SentKeys keys, List<Integer> columns, ReducerOptions options)
      throws IOException {
    boolean filters = keys.size() > FEW_KEYS && ScanPlan.canFilter(table, keys);
    return new ReducerChoice(Reducers.REGISTRY.named(filters ? "bloom" : "semijoin"), options);
  }
}
