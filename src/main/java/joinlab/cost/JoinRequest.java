package joinlab.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import joinlab.cluster.LinkSpeed;
import joinlab.kernel.HashTable;
import joinlab.partition.Partitioner;
import joinlab.partition.Partitioners;
import joinlab.reduce.Reducer;
import joinlab.reduce.Reducer.Transport;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerOptions;
import joinlab.reduce.Reducers;
import joinlab.relation.JoinType;
import joinlab.relation.Run;

/**
 * A join as the user asked for it.
 *
 * @param links empty where the workers share memory
 * @param budgetRows the most rows that one hash table may hold
 * @param reducer empty where it is left to {@code auto}
 * @param partitioner empty where it is left to {@code auto}
 */
public record JoinRequest(
    JoinType type,
    List<Double> speeds,
    Optional<LinkSpeed> links,
    long budgetRows,
    Goal goal,
    Optional<Reducer> reducer,
    ReducerOptions reducerOptions,
    Optional<Partitioner> partitioner) {
  public int workers() {
    return speeds.size();
  }

  /** The reducer, unless the cost model has a say in it. */
  public Optional<ReducerChoice> fixedReducer() {
    return reducer
        .filter(named -> !named.leavesOpen(reducerOptions, links.isPresent()))
        .map(named -> new ReducerChoice(named, reducerOptions));
  }

  /** The strategy, unless the cost model has a say in it. */
  public Optional<Strategy> fixedStrategy() {
    return fixedReducer().flatMap(choice -> partitioner.map(named -> new Strategy(choice, named)));
  }

  /** The join that is left once both tables are at one site. */
  public JoinRequest atOneSite() {
    return new JoinRequest(
        type,
        speeds,
        Optional.empty(),
        budgetRows,
        goal,
        Optional.of(ReducerChoice.NONE.reducer()),
        reducerOptions,
        partitioner);
  }

  /** The same for text and composite keys, whose codes a table needs while it is built. */
  public JoinRequest forHashedKeys() {
    long rows = budgetBytes() / (HashTable.BYTES_PER_ROW + Run.ROW_BYTES);
    return new JoinRequest(type, speeds, links, rows, goal, reducer, reducerOptions, partitioner);
  }

  long budgetBytes() {
    return budgetRows * HashTable.BYTES_PER_ROW;
  }

  JoinRequest with(ReducerChoice choice) {
    return new JoinRequest(
        type,
        speeds,
        links,
        budgetRows,
        goal,
        Optional.of(choice.reducer()),
        choice.options(),
        partitioner);
  }

  /** The reducers among which {@code auto} chooses: no lower bound, and none that needs sites. */
  public List<Reducer> realReducers() {
    return Reducers.REGISTRY.all(reducerOptions.settings()).stream()
        .filter(any -> any.transport() == Transport.NONE || any.transport() == Transport.MESSAGES)
        .toList();
  }

  /** Every reducer that this request allows, for a source with so many distinct keys. */
  List<ReducerChoice> reducers(long distinctKeys) {
    return reducers(distinctKeys, any -> true);
  }

  List<ReducerChoice> reducers(long distinctKeys, Predicate<Reducer> wanted) {
    List<ReducerChoice> all = new ArrayList<>();
    fixedReducer().ifPresent(all::add);
    if (all.isEmpty()) {
      for (Reducer any : reducer.isPresent() ? List.of(reducer.get()) : realReducers()) {
        if (wanted.test(any)) {
          for (ReducerOptions variant :
              any.variants(reducerOptions, distinctKeys, links.isPresent())) {
            all.add(new ReducerChoice(any, variant));
          }
        }
      }
    }
    return all;
  }

  /** Every partitioner that this request allows. */
  List<Partitioner> partitioners(boolean denseKeys) {
    return partitioner
        .map(List::of)
        .orElseGet(() -> Partitioners.candidates(reducerOptions.settings(), denseKeys));
  }
}
