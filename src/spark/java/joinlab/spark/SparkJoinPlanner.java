package joinlab.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.cost.JoinRequest;
import joinlab.cost.Strategy;
import joinlab.join.JoinOptions;
import joinlab.partition.Binning;
import joinlab.partition.Partitioner;
import joinlab.partition.Plan;
import joinlab.partition.Target;
import joinlab.partition.method.BroadcastPartitioner;
import joinlab.partition.method.EqualizedPartitioner;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerReport;
import joinlab.relation.JoinType;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.spark.PlannedJoin.RowCounts;
import joinlab.spark.exec.ShuffleHint;
import joinlab.spark.exec.ShuffleSpec;
import joinlab.spark.plan.BroadcastEstimate;
import joinlab.spark.plan.CachedKeys;
import joinlab.spark.plan.DriverLimit;
import joinlab.spark.plan.JobPhase;
import joinlab.spark.plan.JoinInput;
import joinlab.spark.plan.JoinInputs;
import joinlab.spark.plan.KeyStatistics;
import joinlab.spark.reduce.AutoReducer;
import joinlab.spark.reduce.BuiltReducer;
import joinlab.spark.reduce.RuntimeFilter;
import joinlab.spark.shuffle.RowRouter;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Reads the keys that it needs to, and settles the reducer and where the rows go. */
final class SparkJoinPlanner {
  /** {@code auto} weighs a side for a broadcast up to so many rows, whatever Spark estimates. */
  private static final long BROADCAST_ROWS = 1 << 18;

  /** Without {@code workers}, a task builds on about this much, and probes with this many rows. */
  private static final double TASK_BUILD_ROWS = 1 << 18;

  private static final double TASK_BUILD_BYTES = 16 << 20;
  private static final double TASK_PROBE_ROWS = 1 << 22;

  /** Leaves each task four of the histogram's bins. */
  private static final int MAX_TASKS = Binning.MAX_BINS / 4;

  private final JoinInputs inputs;
  private final JoinOptions options;
  private final JoinRequest request;
  private final JoinType type;
  private final SparkContext context;
  private final List<CachedKeys> cached = new ArrayList<>();

  /** Each side's keys, less those that a reducer has dropped. */
  private final Map<Side, CachedKeys> scanned = new EnumMap<>(Side.class);

  private final Map<Side, Boolean> small = new EnumMap<>(Side.class);
  private ReducerChoice reducer = ReducerChoice.NONE;
  private Optional<RuntimeFilter> filter = Optional.empty();

  SparkJoinPlanner(JoinInputs inputs, JoinOptions options) {
    this.inputs = inputs;
    this.options = options;
    request = options.request();
    type = options.type();
    context = inputs.session().sparkContext();
  }

  static boolean namesReducer(JoinOptions options) {
    return options
        .request()
        .reducer()
        .filter(named -> named.transport() != Reducer.Transport.NONE)
        .isPresent();
  }

  PlannedJoin plan() {
    return reading(
        () -> {
          Side lighter =
              type.untrackedSide(inputs.left().estimatedBytes(), inputs.right().estimatedBytes());
          return isSmall(lighter)
              ? broadcast(lighter, () -> reading(this::unreduced))
              : planOnBothSides();
        });
  }

  private PlannedJoin planOnBothSides() {
    boolean named =
        request
                .partitioner()
                .filter(any -> any.routing() == Partitioner.Routing.BROADCAST)
                .isPresent()
            && sparkMayBroadcast(buildSide());
    Side reduced = reducedSide();
    boolean broadcastsSource = buildSide() != reduced && (named || isSmall(reduced.other()));
    RowCounts unreduced = unreduced();
    Supplier<RowCounts> counts =
        buildReducer(reduced, broadcastsSource)
            .map(built -> reduce(reduced, built))
            .orElse(() -> unreduced);
    Side built = buildSide();
    if (named) {
      DriverLimit.of(context)
          .require(
              "partition: broadcasting " + Names.of(built),
              BroadcastEstimate.of(filtered(built), type).bytes(),
              "choose a partitioner that shuffles");
    }
    return named || (filter.isEmpty() && isSmall(built))
        ? broadcast(built, counts)
        : shuffle(built, counts);
  }

  private Optional<BuiltReducer> buildReducer(Side reduced, boolean broadcastsSource) {
    CachedKeys source = keys(reduced.other());
    if (namesReducer(options)) {
      ReducerChoice named =
          new ReducerChoice(request.reducer().orElseThrow(), request.reducerOptions());
      return Optional.of(BuiltReducer.build(options, named, source, source.distinctKeys()));
    }
    boolean mayPay = !broadcastsSource && type.mayReduce(reduced);
    return request.reducer().isEmpty() && mayPay && inputs.get(reduced.other()).keepsItsKeys()
        ? AutoReducer.choose(options, source, keys(reduced), inputs.get(reduced))
        : Optional.empty();
  }

  /** From here on, planning sees only the rows that the reducer lets through. */
  private Supplier<RowCounts> reduce(Side side, BuiltReducer built) {
    reducer = built.designed().choice();
    filter = Optional.of(new RuntimeFilter(side, built.filter()));
    CachedKeys probed = keys(side);
    CachedKeys passed = keep(probed.passing(built.filter(), !type.mayReduce(side)));
    scanned.put(side, passed);
    long joinedRows = joinedRows();
    return () -> new RowCounts(built.report(side, probed.rows(), passed.rows()), joinedRows);
  }

  private RowCounts unreduced() {
    return new RowCounts(
        ReducerReport.none(reducedSide(), keys(reducedSide()).rows()), joinedRows());
  }

  private Side reducedSide() {
    return type.reducedSide((double) keys(Side.LEFT).rows(), (double) keys(Side.RIGHT).rows());
  }

  private Side buildSide() {
    return type.untrackedSide((double) joinedRows(Side.LEFT), (double) joinedRows(Side.RIGHT));
  }

  private long joinedRows() {
    return joinedRows(Side.LEFT) + joinedRows(Side.RIGHT);
  }

  private long joinedRows(Side side) {
    return keys(side).rows() + (type.keepsUnmatched(side) ? keys(side).nulls() : 0);
  }

  /**
   * Whether {@code auto} broadcasts this side. A reducer would then have no shuffle to save, and
   * Spark's threshold is negative to forbid broadcasts.
   */
  private boolean isSmall(Side side) {
    long threshold = inputs.session().sessionState().conf().autoBroadcastJoinThreshold();
    long budget =
        Math.min(DriverLimit.of(context).bytes(), options.memory().orElse(Long.MAX_VALUE));
    JoinInput input = inputs.get(side);
    return request.partitioner().isEmpty()
        && !namesReducer(options)
        && sparkMayBroadcast(side)
        && threshold >= 0
        && small.computeIfAbsent(
            side,
            unused ->
                (input.estimatedBytes() <= threshold || keys(side).rows() <= BROADCAST_ROWS)
                    && BroadcastEstimate.of(input, type).suitsAuto(budget));
  }

  /** No one task of a broadcast join knows whether a broadcast row has a partner. */
  private boolean sparkMayBroadcast(Side side) {
    return !type.tracksMatches(side);
  }

  /** Spark's own join does this best: it streams the larger side through one generated loop. */
  private PlannedJoin broadcast(Side built, Supplier<RowCounts> counts) {
    Dataset<Row> whole = functions.broadcast(filtered(built).table());
    Dataset<Row> streamed = filtered(built.other()).table();
    return new PlannedJoin(
        inputs.join(built.of(whole, streamed), built.of(streamed, whole), type),
        new Strategy(reducer, request.partitioner().orElseGet(BroadcastPartitioner::new)),
        Optional.empty(),
        counts);
  }

  private JoinInput filtered(Side side) {
    JoinInput all = inputs.get(side);
    return filter.map(used -> used.apply(all)).orElse(all);
  }

  private PlannedJoin shuffle(Side built, Supplier<RowCounts> counts) {
    Partitioner partitioner = request.partitioner().orElseGet(EqualizedPartitioner::new);
    int tasks = options.given().containsKey("workers") ? options.workers() : tasks(built);
    KeyStatistics statistics =
        new KeyStatistics(keys(Side.LEFT), keys(Side.RIGHT), tasks, options.seed());
    // A task joins all its buckets at once, so there is no reason to keep them small.
    Target target =
        new Target(
            Collections.nCopies(tasks, 1.0),
            type,
            Long.MAX_VALUE / 2,
            options.binsPerWorker(),
            options.seed());
    Plan plan = partitioner.plan(statistics, target);
    Set<Side> counting =
        Stream.of(Side.values())
            .filter(
                side ->
                    RowRouter.fewToCount(
                        plan,
                        type,
                        side,
                        keys(side),
                        () -> statistics.totals(side, plan.buckets().fine())))
            .collect(Collectors.toSet());
    ShuffleSpec shuffle =
        new ShuffleSpec(
            String.join(", ", Names.of(type), reducer.reducer().name(), partitioner.name()),
            type,
            inputs.equalities().size(),
            built,
            options.memory().orElse(0),
            filter.orElse(null),
            ShuffleSpec.routes(context, plan, type, tasks),
            tasks,
            counting);
    JoinInput pinned = filter.map(used -> used.pinned(inputs.left(), type)).orElse(inputs.left());
    Dataset<Row> joined = inputs.join(pinned.table(), inputs.right().table(), type);
    return new PlannedJoin(
        ShuffleHint.mark(joined, shuffle),
        new Strategy(reducer, partitioner),
        Optional.of(plan),
        counts);
  }

  /** Whole rounds of the cluster's cores. */
  private int tasks(Side built) {
    long rows = joinedRows(built);
    double bytes = rows * inputs.get(built).estimatedRowBytes(rows);
    double wanted =
        Math.max(
            Math.max(rows / TASK_BUILD_ROWS, bytes / TASK_BUILD_BYTES),
            joinedRows(built.other()) / TASK_PROBE_ROWS);
    int slots = context.defaultParallelism();
    return (int) Math.min(Math.max(Math.ceil(wanted / slots), 1) * slots, MAX_TASKS);
  }

  /** The executors keep the keys only for as long as this takes. */
  private <T> T reading(Supplier<T> jobs) {
    try {
      return JobPhase.STATISTICS.during(context, jobs);
    } finally {
      cached.forEach(CachedKeys::release);
      cached.clear();
      scanned.clear();
    }
  }

  private CachedKeys keys(Side side) {
    return scanned.computeIfAbsent(side, unused -> keep(CachedKeys.scan(inputs.get(side))));
  }

  private CachedKeys keep(CachedKeys keys) {
    cached.add(keys);
    return keys;
  }
}
