package joinlab.cost;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import joinlab.cluster.Cluster;
import joinlab.cluster.Codec;
import joinlab.cluster.Phase;
import joinlab.cluster.Workers;
import joinlab.exchange.Buffers;
import joinlab.exchange.Sampling;
import joinlab.exchange.SpreadRows;
import joinlab.filter.DistinctKeys;
import joinlab.filter.exact.KeySet;
import joinlab.reduce.ReducerOptions;
import joinlab.relation.Hashing;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.TableStatistics;

/** Gathers the facts of a join whose rows are spread over workers. */
public final class JoinSurvey {
  /** A sampled row costs as much as a few dozen joined ones, in code that seldom runs. */
  private static final int ROWS_PER_SAMPLED = 24_000;

  /** Enough to tell a selective join from one where most rows match. */
  private static final int MIN_SAMPLE = 48;

  /** With so many keys whose partners would be seen, a match rate is known to 4%. */
  private static final int ENOUGH_SAMPLE = 200;

  private static final int MAX_SAMPLE = 1024;

  /** Partners are sought in at most this part of all rows, which costs a join about 1%. */
  private static final int ROWS_PER_READ = 64;

  /** But so many are read in a twentieth of a millisecond. */
  private static final int FREE_ROWS = 1 << 16;

  /** A part of the source is read in so many stretches, so that a sorted one is covered evenly. */
  private static final int STRETCHES = 32;

  private static final int THOROUGH_SAMPLE = 8192;

  /** Rows that cross links cost far more, so a wrong guess does too. */
  private static final int ROWS_PER_LINKED_SAMPLED = 4000;

  private JoinSurvey() {}

  /**
   * What {@code auto} can afford to learn inside the join. Over links, the messages are counted.
   */
  public static JoinStatistics sampled(
      Cluster cluster, SpreadRows source, Table target, Side reduced, long seed) {
    if (cluster.network().isEmpty()) {
      return inMemory(cluster, source, target, reduced, seed);
    }
    int size = Math.max(MIN_SAMPLE, Math.min(target.rows() / ROWS_PER_LINKED_SAMPLED, MAX_SAMPLE));
    return sampled(
        cluster,
        source,
        TableStatistics.framed(source.table())
            .withKeys((double) source.sketchDistinctKeys(cluster), 1),
        target,
        TableStatistics.framed(target),
        reduced,
        size,
        seed,
        cluster.size());
  }

  /** Samples both tables, and counts the sampled keys in the source, or in part of a large one. */
  private static JoinStatistics inMemory(
      Cluster cluster, SpreadRows source, Table target, Side reduced, long seed) {
    double rows = (double) source.size() + target.rows();
    double read = Math.min(Math.max(rows / ROWS_PER_READ, FREE_ROWS) / source.size(), 1);
    double wanted = Math.max(2 * MIN_SAMPLE, Math.min(rows / ROWS_PER_SAMPLED, ENOUGH_SAMPLE));
    int size = (int) Math.min(wanted / read, 2 * MAX_SAMPLE);
    Table own = source.table();
    MatchSample sample =
        new MatchSample(
            Sampling.ofTable(target, 0, target.rows(), size, seed),
            Sampling.ofTable(own, 0, own.rows(), size / 4, seed + 1));
    long[] partners =
        source.count(cluster, sample.keys(), worker -> part(source.byWorker().get(worker), read));
    return sample.facts(partners, read, describe(own), describe(target), reduced, cluster.size());
  }

  private static List<Run> part(List<Run> runs, double share) {
    if (share == 1) {
      return runs;
    }
    List<Run> part = new ArrayList<>();
    int stretches = Math.max(1, STRETCHES / Math.max(runs.size(), 1));
    for (Run run : runs) {
      int step = run.size() / stretches;
      for (int i = 0, from = run.from(); i < stretches; i++, from += step) {
        part.add(new Run(run.codes(), run.values(), from, from + (int) Math.ceil(share * step)));
      }
    }
    return part;
  }

  /**
   * Exact match rates, and distinct keys within 0.3%: for predictions outside any timed run.
   *
   * @param known what need not be counted again
   */
  public static JoinStatistics thorough(
      Workers surveyors, Table left, Table right, int workers, Optional<JoinCounts> known) {
    Cluster cluster = new Cluster(surveyors, Optional.empty());
    Buffers buffers = new Buffers();
    Side larger = left.rows() > right.rows() ? Side.LEFT : Side.RIGHT;
    Table target = larger.of(left, right);
    SpreadRows source =
        SpreadRows.scan(cluster, larger.of(right, left), worker -> null, false, buffers);
    JoinCounts counts = known.orElseGet(() -> count(cluster, source, target, larger, buffers));
    JoinStatistics sampled =
        sampled(
            cluster,
            source,
            counted(source.table(), larger.of(counts.rightKeys(), counts.leftKeys())),
            target,
            counted(target, larger.of(counts.leftKeys(), counts.rightKeys())),
            larger,
            THOROUGH_SAMPLE,
            ReducerOptions.DEFAULTS.seed(),
            workers);
    double partners = sampled.matched(larger) > 0 ? sampled.pairs() / sampled.matched(larger) : 1;
    return new JoinStatistics(
        sampled.left(),
        sampled.right(),
        (double) counts.leftMatched(),
        (double) counts.rightMatched(),
        (double) larger.of(counts.leftMatched(), counts.rightMatched()) * partners,
        sampled.hottestWork(),
        sampled.hottestRows(),
        sampled.rangeImbalance());
  }

  private static JoinCounts count(
      Cluster cluster, SpreadRows source, Table target, Side larger, Buffers buffers) {
    Parallel threads = cluster.workers().builders(Phase.PLAN);
    KeySet sourceKeys = KeySet.build(source.all(), threads);
    SpreadRows targetMatched =
        SpreadRows.scan(cluster, target, worker -> sourceKeys, false, buffers);
    KeySet commonKeys = KeySet.build(targetMatched.all(), threads);
    long sourceMatched =
        SpreadRows.scan(cluster, source.table(), worker -> commonKeys, false, buffers).size();
    long matched = targetMatched.size();
    long sourceDistinct = DistinctKeys.estimate(source.all(), threads);
    long distinct =
        DistinctKeys.estimate(
            SpreadRows.scan(cluster, target, worker -> null, false, buffers).all(), threads);
    return larger == Side.LEFT
        ? new JoinCounts(distinct, sourceDistinct, matched, sourceMatched)
        : new JoinCounts(sourceDistinct, distinct, sourceMatched, matched);
  }

  private static JoinStatistics sampled(
      Cluster cluster,
      SpreadRows source,
      TableStatistics built,
      Table target,
      TableStatistics probing,
      Side reduced,
      int size,
      long seed,
      int workers) {
    long[] codes =
        cluster.network().isEmpty()
            ? Sampling.ofTable(target, 0, target.rows(), size, seed)
            : gather(cluster, target, size, seed);
    MatchSample sample = new MatchSample(codes);
    long[] partners = source.count(cluster, sample.keys(), source.byWorker()::get);
    return sample.facts(partners, built, probing, reduced, workers);
  }

  private static long[] gather(Cluster cluster, Table table, int size, long seed) {
    Workers workers = cluster.workers();
    List<long[]> own =
        cluster.each(
            Phase.PLAN,
            w ->
                Sampling.ofTable(
                    table,
                    workers.sliceStart(w, table.rows()),
                    workers.sliceStart(w + 1, table.rows()),
                    workers.sliceStart(w + 1, size) - workers.sliceStart(w, size),
                    Hashing.random(seed, w)));
    return Sampling.unite(cluster.gather(Phase.PLAN, own, Codec.WORDS));
  }

  private static TableStatistics describe(Table table) {
    return TableStatistics.of(table).withKeys(table.rows(), 1 - Sampling.orderedShare(table));
  }

  private static TableStatistics counted(Table table, long distinctKeys) {
    return TableStatistics.framed(table)
        .withKeys((double) distinctKeys, 1 - Sampling.orderedShare(table));
  }
}
