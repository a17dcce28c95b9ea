package joinlab.spark.exec;

import java.net.URI;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import joinlab.join.JoinOptions;
import joinlab.partition.Partitioner;
import joinlab.partition.Plan;
import joinlab.partition.method.BroadcastPartitioner;
import joinlab.plugin.Origin;
import joinlab.plugin.Plugins;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerChoice;
import joinlab.relation.JoinType;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.spark.hint.JoinChoice;
import joinlab.spark.hint.JoinLabHint;
import joinlab.spark.plan.CachedKeys;
import joinlab.spark.plan.Catalyst;
import joinlab.spark.plan.DriverLimit;
import joinlab.spark.plan.FirstRows;
import joinlab.spark.plan.JobPhase;
import joinlab.spark.plan.ShufflePlan;
import joinlab.spark.plan.SideRows;
import joinlab.spark.reduce.AutoReducer;
import joinlab.spark.reduce.BuiltReducer;
import joinlab.spark.reduce.RuntimeFilter;
import joinlab.spark.shuffle.Blocks;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Settles a join's reducer and where its rows go, once an action runs it. {@code auto} reads the
 * smaller side's keys and only the start of the larger side, unless those show skew.
 */
final class RuntimePlanner {
  /**
   * With more matches than this share, a filter before a broadcast table costs more than it saves.
   */
  private static final double MOST_FILTERED_MATCHES = 0.5;

  /** Gives the match rate to within a point, and shows a key that is an eighth of a task. */
  private static final int LEAST_SAMPLE = 4096;

  private static final int SAMPLE_PER_TASK = 64;
  private static final int MOST_SAMPLE = 1 << 16;

  private final JoinLabHint hint;
  private final JoinOptions options;
  private final JoinType type;
  private final SideRows left;
  private final SideRows right;
  private final Transport transport;
  private final SparkContext context;
  private final BroadcastRule broadcasts;
  private final Map<Side, BuiltReducer> reducers = new EnumMap<>(Side.class);
  private final List<JavaRDD<InternalRow>> unshuffled = new ArrayList<>();

  /** The side that a reducer would thin: the larger, as far as is known. */
  private Side reduced;

  /** A sample of that side's codes, of which a reducer leaves those with a partner. */
  private long[] sample = new long[0];

  RuntimePlanner(
      JoinLabHint hint,
      JoinType type,
      Side larger,
      SideRows left,
      SideRows right,
      Function<Side, JoinTask> building) {
    this.hint = hint;
    this.type = type;
    this.left = left;
    this.right = right;
    options = hint.options();
    reduced = larger;
    transport = new Transport(type, Map.of(Side.LEFT, left, Side.RIGHT, right), building);
    context = left.rows().context();
    broadcasts = new BroadcastRule(options, type, context);
  }

  static boolean namesReducer(JoinOptions options) {
    return options
        .request()
        .reducer()
        .filter(named -> named.transport() != Reducer.Transport.NONE)
        .isPresent();
  }

  static boolean namesBroadcast(JoinOptions options) {
    return options
        .request()
        .partitioner()
        .filter(named -> named.routing() == Partitioner.Routing.BROADCAST)
        .isPresent();
  }

  /** The joined rows. The jobs that read and shuffle the sides have run when it returns. */
  JavaRDD<InternalRow> join() {
    shipPlugins();
    try (left;
        right) {
      JavaRDD<InternalRow> joined = JobPhase.STATISTICS.during(context, this::plan).get();
      return unshuffled.stream().reduce(joined, JavaRDD::union);
    }
  }

  /** Runs the jobs that planning needs, and returns the step that moves the rows. */
  private Supplier<JavaRDD<InternalRow>> plan() {
    boolean adapts =
        options.request().partitioner().isEmpty() || options.request().reducer().isEmpty();
    if (adapts || namesReducer(options) || !options.given().containsKey("workers")) {
      Optional<byte[]> whole = preview();
      if (whole.isPresent()) {
        return broadcast(reduced, whole.get(), true);
      }
    }
    if (namesReducer(options)) {
      reduceAsNamed();
    } else if (adapts) {
      Side source = reduced.other();
      side(source).keys(sample);
      if (broadcasts.allows(source) && broadcasts.pays(side(source), side(reduced), matchRate())) {
        return broadcast(source, collect(source), matchRate() <= MOST_FILTERED_MATCHES);
      }
      if (options.request().reducer().isEmpty()) {
        reduceIfItPays();
      }
    }
    Side built = type.untrackedSide(left.bytes(), right.bytes());
    if (namesBroadcast(options) && !type.tracksMatches(built)) {
      DriverLimit.of(context)
          .require(
              "partition: broadcasting " + Names.of(built),
              side(built).keys().bytes(),
              "choose a partitioner that shuffles");
      return broadcast(built, collect(built), true);
    }
    return shuffle();
  }

  /** Looks at the side that Spark takes for the larger, which a condition may have left small. */
  private Optional<byte[]> preview() {
    FirstRows seen = preview(reduced);
    if (seen.whole().isEmpty()
        && seen.ended()
        && side(reduced).bytes() < side(reduced.other()).bytes()) {
      reduced = reduced.other();
      seen = preview(reduced);
    }
    sample = seen.sample();
    return seen.whole();
  }

  private FirstRows preview(Side side) {
    long tasks = Math.max(options.workers(), context.defaultParallelism());
    int size = (int) Math.min(Math.max(SAMPLE_PER_TASK * tasks, LEAST_SAMPLE), MOST_SAMPLE);
    return side(side)
        .preview(size, broadcasts.smallBytes(), broadcasts.allows(side), options.seed());
  }

  private double matchRate() {
    return (double) side(reduced.other()).keys().found().length / Math.max(sample.length, 1);
  }

  /** A row that belongs in the result without a partner needs a second reading to stay behind. */
  private boolean mayThin(Side side) {
    return type.mayReduce(side) || side(side).isRereadable();
  }

  private void reduceAsNamed() {
    if (!mayThin(reduced) && type.mayReduce(reduced.other())) {
      reduced = reduced.other();
      sample = new long[0];
    }
    ReducerChoice named =
        new ReducerChoice(
            options.request().reducer().orElseThrow(), options.request().reducerOptions());
    reduce(BuiltReducer.build(options, named, side(reduced.other()).keys(sample)));
  }

  private void reduceIfItPays() {
    SideRows source = side(reduced.other());
    SideRows target = side(reduced);
    if (!mayThin(reduced) || sample.length == 0) {
      return;
    }
    AutoReducer.choose(options, source.keys(), target, 1 - matchRate(), !type.mayReduce(reduced))
        .ifPresent(
            built -> {
              reduce(built);
              reduceSource(source, target);
            });
  }

  private void reduce(BuiltReducer built) {
    double matches = sample.length == 0 ? 1 : matchRate();
    sample = side(reduced.other()).keys().found();
    apply(
        reduced,
        built,
        matches + (1 - matches) * built.designed().design().falsePositiveRate().orElse(0));
  }

  /** Where far fewer rows are left than the source has keys, most of its rows have no partner. */
  private void reduceSource(SideRows source, SideRows survivors) {
    double distinct = (double) source.keys().distinctKeys();
    if (mayThin(reduced.other())
        && AutoReducer.mayPayBack(source, survivors, 1 - survivors.count() / distinct)) {
      survivors.hold();
      CachedKeys keys = JobPhase.ROWS.during(context, survivors::keys);
      double partnerless = 1 - keys.distinctKeys() / distinct;
      AutoReducer.choose(options, keys, source, partnerless, !type.mayReduce(reduced.other()))
          .ifPresent(built -> apply(reduced.other(), built, 1 - partnerless));
    }
  }

  private void apply(Side side, BuiltReducer built, double passingShare) {
    RuntimeFilter filter = built.runtimeFilter();
    reducers.put(side, built);
    side(side.other()).check(filter::unchanged);
    if (!mayThin(side)) {
      side(side).unkey(filter::rejects);
      return;
    }
    if (!type.mayReduce(side)) {
      unshuffled.add(transport.alone(side, side(side).where(filter::rejects)));
    }
    side(side).thin(filter::passes, passingShare);
  }

  private byte[] collect(Side side) {
    return Blocks.concatenate(side(side).rows().mapPartitions(Blocks::pack).collect());
  }

  private Supplier<JavaRDD<InternalRow>> broadcast(
      Side built, byte[] block, boolean mayBeSelective) {
    if (mayBeSelective && options.request().reducer().isEmpty() && type.mayReduce(built.other())) {
      // It costs less to test a key in the scan than to copy a row that finds no partner.
      reduced = built.other();
      BuiltReducer filter = AutoReducer.of(options, context, block, side(built).format());
      reducers.put(reduced, filter);
      side(reduced).thin(filter.runtimeFilter()::passes, 1);
    }
    chose(options.request().partitioner().orElseGet(BroadcastPartitioner::new), Optional.empty());
    return () -> transport.broadcast(built, block);
  }

  private Supplier<JavaRDD<InternalRow>> shuffle() {
    ShufflePlan shuffle = new ShufflePlan(options, type, left, right, reduced, sample);
    chose(shuffle.partitioner(), Optional.of(shuffle.plan()));
    Set<Side> counting = shuffle.fewToCount();
    return () -> {
      JavaRDD<InternalRow> joined =
          transport.shuffle(shuffle.plan(), shuffle.tasks(), counting::contains);
      if (unshuffled.isEmpty()) {
        reducers.values().forEach(built -> built.filter().release());
      }
      return joined;
    };
  }

  private void chose(Partitioner partitioner, Optional<Plan> plan) {
    hint.chose(new JoinChoice(partitioner, plan, reduced, reducers));
  }

  private SideRows side(Side side) {
    return side.of(left, right);
  }

  /** Parts travel by name, and the executors look them up in these jars. */
  private void shipPlugins() {
    List<String> shipped = Catalyst.list(context.listJars());
    for (Origin jar : Plugins.jars()) {
      URI uri = jar.path().toUri();
      if (shipped.stream()
          .noneMatch(url -> url.endsWith(uri.getRawPath().replaceFirst(".*/", "/")))) {
        context.addJar(uri.toString());
      }
    }
  }
}
