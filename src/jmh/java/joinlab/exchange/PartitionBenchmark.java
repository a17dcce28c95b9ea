package joinlab.exchange;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import joinlab.cluster.Cluster;
import joinlab.cluster.Phase;
import joinlab.cluster.PhaseTimer;
import joinlab.cluster.Workers;
import joinlab.filter.KeyFilter;
import joinlab.filter.exact.KeySet;
import joinlab.jmh.TableBenchmark;
import joinlab.join.JoinOptions;
import joinlab.partition.Partitioner;
import joinlab.partition.Partitioners;
import joinlab.partition.Plan;
import joinlab.partition.Target;
import joinlab.relation.JoinType;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;
import joinlab.workload.TablePair;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The histogram and plan alone, and with the scatter of both tables. It lies in this package to
 * call the very steps that a join takes.
 */
public class PartitionBenchmark extends TableBenchmark {
  @Param({"histogram", "equalized"})
  public String partition;

  @Param({"2", "8"})
  public int workers;

  /** A plug-in's settings. */
  @Param("")
  public String set = "";

  private Partitioner partitioner;
  private final Buffers buffers = new Buffers();
  private Cluster cluster;
  private Target target;
  private SpreadRows left;
  private SpreadRows right;
  private SpreadInputs inputs;
  private Plan plan;
  private List<Buckets> scattered = List.of();

  @Setup
  public void setUp() {
    partitioner =
        Partitioners.REGISTRY.named(partition, withSet(JoinOptions.of(Map.of()), set).settings());
    TablePair tables = generate(1);
    List<Double> speeds = Collections.nCopies(workers, 1.0);
    cluster = new Cluster(new Workers(speeds), Optional.empty());
    target =
        new Target(
            speeds,
            JoinType.INNER,
            Caches.bucketRows(Partitioners.named("hash"), TableStatistics.of(tables.left())),
            OptionalInt.empty(),
            1);
    left = SpreadRows.scan(cluster, tables.left(), worker -> null, false, new Buffers());
    right = SpreadRows.scan(cluster, tables.right(), worker -> null, false, new Buffers());
  }

  @Benchmark
  public Plan plan() {
    buffers.release();
    inputs = new SpreadInputs(cluster, new PhaseTimer(Phase.PLAN), left, right, 1, buffers);
    plan = partitioner.plan(inputs, target);
    scattered = List.of();
    return plan;
  }

  @Benchmark
  public Object planAndScatter() {
    plan();
    scattered = scatter();
    return scattered;
  }

  /** The plan's tasks must hold every pair that the tables have. */
  @TearDown(Level.Iteration)
  public void checkTasks() {
    List<Buckets> sides = scattered.isEmpty() ? scatter() : scattered;
    long pairs =
        plan.tasks().stream()
            .mapToLong(
                task ->
                    pairs(
                        sides.get(0).of(task.bucket(), task.left()),
                        sides.get(1).of(task.bucket(), task.right())))
            .sum();
    check(pairs == right.size(), "one partner for each row of the larger table");
  }

  @TearDown
  public void tearDown() {
    cluster.workers().close();
  }

  private List<Buckets> scatter() {
    List<Plan> plans = Collections.nCopies(workers, plan);
    return Arrays.stream(Side.values())
        .map(
            side ->
                Buckets.scatter(
                    cluster,
                    side.of(left, right),
                    plans,
                    inputs.binned(side, plan.buckets().fine()),
                    false,
                    buffers))
        .toList();
  }

  private static long pairs(List<Run> uniqueKeys, List<Run> references) {
    KeyFilter.Prober exact = KeySet.build(uniqueKeys, Parallel.SERIAL).prober();
    int[] passed = new int[Run.BATCH];
    long pairs = 0;
    for (Run run : references) {
      for (int from = run.from(); from < run.to(); from += Run.BATCH) {
        pairs += exact.select(run.codes(), from, Math.min(Run.BATCH, run.to() - from), passed);
      }
    }
    return pairs;
  }
}
