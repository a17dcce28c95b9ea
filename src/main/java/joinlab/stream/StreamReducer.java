package joinlab.stream;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import joinlab.cost.JoinRequest;
import joinlab.filter.DistinctKeys;
import joinlab.filter.KeyFilter;
import joinlab.kernel.DenseTable;
import joinlab.kernel.JoinTable;
import joinlab.reduce.DynamicFilter;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerOptions;
import joinlab.reduce.ScannedKeys;
import joinlab.reduce.method.BloomReducer;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import org.jspecify.annotations.Nullable;

/**
 * The reducer in front of a streamed join's hash table. A named one judges every row. The look-up
 * alone keeps a rejected row's fields from being read, so a filter saves only its cache misses:
 * {@code auto} builds a Bloom filter once the misses have cost as much as that, and applies it
 * while few rows match.
 */
final class StreamReducer {
  /** A hash table of fewer rows stays in the cache, where it is as quick as a filter. */
  private static final int CACHED_ROWS = 1 << 17;

  /** Where more than one row in so many matches, the filter and the look-up cost more than one. */
  private static final int ROWS_PER_MATCH = 4;

  private final ScannedKeys keys;
  private final ReducerOptions options;
  private final int rows;
  private final boolean named;
  private final boolean adapts;
  private final AtomicLong misses = new AtomicLong();
  private volatile DynamicFilter reducer = ReducerChoice.NONE.design(() -> 0);

  StreamReducer(JoinRequest request, ScannedKeys keys, JoinTable built, Parallel threads) {
    this.keys = keys;
    options = request.reducerOptions();
    rows = Run.size(keys.runs());
    named = request.reducer().isPresent();
    adapts = !named && rows >= CACHED_ROWS && !(built instanceof DenseTable);
    request
        .reducer()
        .ifPresent(
            asked -> build(asked, () -> DistinctKeys.estimate(keys.runs(), threads), threads));
  }

  /** What has run, without its filter. */
  DynamicFilter report() {
    return reducer.withCopies(List.of());
  }

  /** Null until there is one. */
  @Nullable KeyFilter filter() {
    return reducer.filter(0);
  }

  boolean isNamed() {
    return named;
  }

  /** Whether a worker should filter its next batch, given the look-ups of its last one. */
  boolean pays(int[] found, int probed) {
    if (!adapts) {
      return named;
    }
    int matched = 0;
    for (int row = 0; row < probed; row++) {
      matched += JoinTable.isFound(found[row]);
    }
    if (matched > probed / ROWS_PER_MATCH) {
      return false;
    }
    long before = misses.getAndAdd(probed);
    if (before < rows && before + probed >= rows) {
      // The other workers go on meanwhile. Counting distinct keys would double the cost.
      build(new BloomReducer(), () -> rows, Parallel.SERIAL);
    }
    return true;
  }

  private void build(Reducer asked, LongSupplier distinctKeys, Parallel threads) {
    ReducerChoice choice = new ReducerChoice(asked, options);
    DynamicFilter designed = choice.design(distinctKeys);
    reducer =
        choice.isNone()
            ? designed
            : designed.withCopies(List.of(designed.design().build(keys, threads)));
  }
}
