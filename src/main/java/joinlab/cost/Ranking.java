package joinlab.cost;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import joinlab.cluster.Codec;
import joinlab.partition.Partitioner;
import joinlab.partition.method.HashPartitioner;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.method.BloomReducer;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/** The strategies that a request allows, in the cost model's order. */
public final class Ranking {
  /** A strategy, and what the cost model expects of it. */
  public record Entry(Strategy strategy, Prediction prediction) {}

  /** In shared memory, setting so many rows aside costs more than joining the rest. */
  private static final double NEARLY_ALL = 0.85;

  /** With so few bits for each key, a semijoin's bitmap is quicker than any filter, and exact. */
  private static final int SMALL_BITMAP = 12;

  private final JoinRequest request;
  private final Calibration machine;
  private final CostModel model;
  private final Predicate<Reducer> weighed;

  public Ranking(JoinRequest request, Calibration machine) {
    this(request, machine, new CostModel(request, machine), any -> true);
  }

  private Ranking(
      JoinRequest request, Calibration machine, CostModel model, Predicate<Reducer> weighed) {
    this.request = request;
    this.machine = machine;
    this.model = model;
    this.weighed = weighed;
  }

  /** For rows that start spread over the workers, best first. */
  public List<Entry> spread(JoinStatistics facts, Side reduced) {
    List<Partitioner> partitioners = request.partitioners(facts.hasDenseKeys());
    List<Entry> all = new ArrayList<>();
    for (CostedReducer reducer : spreadReducers(facts, reduced)) {
      for (Partitioner partitioner : partitioners) {
        all.add(
            new Entry(
                new Strategy(reducer.choice(), partitioner),
                model.spread(facts, reduced, reducer, partitioner)));
      }
    }
    return sorted(all);
  }

  /** The first of {@link #spread}. Its time counts, so it skips reducers that cannot win. */
  public Strategy first(JoinStatistics facts, Side reduced) {
    Ranking open = this;
    if (request.links().isEmpty() && request.reducer().isEmpty()) {
      TableStatistics source = facts.table(reduced.other());
      if (facts.matchRate(reduced) > NEARLY_ALL) {
        open =
            new Ranking(request, machine, model, any -> any.transport() == Reducer.Transport.NONE);
      } else if (source.range().width() <= SMALL_BITMAP * source.distinct()) {
        open = new Ranking(request, machine, model, any -> !(any instanceof BloomReducer));
      }
    }
    return open.spread(facts, reduced).get(0).strategy();
  }

  /** For tables that start whole at sites 1 and 2, best first. It follows {@code SiteAssembly}. */
  public List<Entry> atSites(JoinStatistics facts, int resultAt) {
    Side first = resultAt == 2 ? Side.LEFT : Side.RIGHT;
    boolean auto = request.reducer().isEmpty();
    List<CostedReducer> allowed =
        auto && request.type().mayReduce(first)
            ? reducers(facts, first)
            : List.of(forTransfer(facts, first));
    List<Entry> all = new ArrayList<>();
    for (CostedReducer reducer : allowed) {
      Prediction moving = model.transfer(facts, first, reducer);
      JoinStatistics rest = facts.reduced(first, reducer.falsePositiveRate());
      if (resultAt == 3) {
        Ranking same = auto ? new Ranking(request.with(reducer.choice()), machine) : this;
        CostedReducer second = same.forTransfer(rest, Side.LEFT);
        moving = moving.plus(model.transfer(rest, Side.LEFT, second));
        rest = rest.reduced(Side.LEFT, second.falsePositiveRate());
      }
      Entry joining = new Ranking(request.atOneSite(), machine).spread(rest, Side.RIGHT).get(0);
      all.add(
          new Entry(
              new Strategy(reducer.choice(), joining.strategy.partitioner()),
              moving.plus(joining.prediction)));
    }
    return sorted(all);
  }

  /** The best reducer for a table that must leave its site, and may be reduced. */
  public ReducerChoice transfer(JoinStatistics facts, Side reduced) {
    JoinStatistics assumed = request.reducer().isEmpty() ? facts : facts.unmatched();
    return best(
            reducers(assumed, reduced), reducer -> model.transferAndJoin(assumed, reduced, reducer))
        .choice();
  }

  /**
   * A strategy travels as its place among those that the request allows, which all workers know.
   */
  public Codec<Strategy> codec(JoinStatistics facts, Side reduced) {
    long keys = Math.round(facts.table(reduced.other()).distinct());
    boolean dense = facts.hasDenseKeys();
    return Codec.ofStatistics(
        (strategy, out) ->
            out.number(keys)
                .number(place(request.reducers(keys), strategy.reducer()))
                .number(dense ? 1 : 0)
                .number(
                    request.partitioners(dense).stream()
                        .map(Partitioner::name)
                        .toList()
                        .indexOf(strategy.partitioner().name())),
        in ->
            new Strategy(
                request.reducers(in.number()).get(in.smallNumber()),
                request.partitioners(in.number() == 1).get(in.smallNumber())));
  }

  /** A part that has settings is a new object each time, so it is known by its name. */
  private static int place(List<ReducerChoice> all, ReducerChoice sought) {
    return all.stream()
        .map(choice -> List.of(choice.reducer().name(), choice.options()))
        .toList()
        .indexOf(List.of(sought.reducer().name(), sought.options()));
  }

  private CostedReducer forTransfer(JoinStatistics facts, Side side) {
    return CostedReducer.ofNamed(
        request.type().mayReduce(side) ? transfer(facts, side) : ReducerChoice.NONE,
        facts,
        side,
        machine);
  }

  /** A reducer that was asked for by name is sized to reject rows, even if none can be. */
  private List<CostedReducer> spreadReducers(JoinStatistics facts, Side reduced) {
    if (request.reducer().isEmpty() || request.fixedReducer().isPresent()) {
      return reducers(facts, reduced);
    }
    Ranking typical = new Ranking(request, Calibration.TYPICAL);
    JoinStatistics assumed = facts.unmatched();
    Partitioner plain = new HashPartitioner();
    CostedReducer sized =
        best(
            typical.reducers(assumed, reduced),
            reducer -> typical.model.spread(assumed, reduced, reducer, plain));
    return List.of(CostedReducer.ofNamed(sized.choice(), facts, reduced, machine));
  }

  private List<CostedReducer> reducers(JoinStatistics facts, Side reduced) {
    List<CostedReducer> all = new ArrayList<>();
    for (ReducerChoice choice :
        request.reducers(Math.round(facts.table(reduced.other()).distinct()), weighed)) {
      if (request.reducer().isPresent()) {
        all.add(CostedReducer.ofNamed(choice, facts, reduced, machine));
      } else {
        CostedReducer.of(choice, facts, reduced, machine)
            .filter(reducer -> reducer.fits(request, facts.table(reduced.other())))
            .ifPresent(all::add);
      }
    }
    return all;
  }

  private CostedReducer best(
      List<CostedReducer> reducers, Function<CostedReducer, Prediction> predict) {
    return reducers.stream()
        .map(reducer -> Map.entry(reducer, predict.apply(reducer)))
        .min(Map.Entry.comparingByValue(Prediction.order(request.goal())))
        .orElseThrow()
        .getKey();
  }

  private List<Entry> sorted(List<Entry> entries) {
    entries.sort(Comparator.comparing(Entry::prediction, Prediction.order(request.goal())));
    return entries;
  }
}
