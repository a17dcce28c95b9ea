package joinlab.exchange;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import joinlab.cluster.Cluster;
import joinlab.cluster.Codec;
import joinlab.cluster.Phase;
import joinlab.partition.Plan;
import joinlab.partition.Slice;
import joinlab.partition.sample.KeyIndex;
import joinlab.partition.track.KeyReport;
import joinlab.partition.track.KeyRouter;
import joinlab.partition.track.KeyRoutes;
import joinlab.partition.track.Tracker;
import joinlab.relation.BadInputException;
import joinlab.relation.CodeRange;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;

/**
 * Routes rows key by key. The worker that a plan gives a bucket to tracks its keys: it learns who
 * holds them, and answers where their rows go. The rows are then sorted into the buckets of those
 * workers, and move as any others do.
 */
final class Tracking {
  private static final Codec<KeyRoutes> ROUTES =
      Codec.ofStatistics(
          (routes, out) -> out.numbers(routes.numbers()), in -> new KeyRoutes(in.numbers()));

  private final Cluster cluster;
  private final List<Plan> plans;
  private final Function<Side, Buckets> scattered;
  private final Buffers buffers;
  private final List<List<HeldKeys.Routed>> routed;

  /** Has the workers report their keys to the trackers, and takes in the answers. */
  Tracking(
      Cluster cluster,
      List<Plan> plans,
      Function<Side, Buckets> scattered,
      KeyRouter router,
      Tracker.Facts facts,
      CodeRange range,
      Buffers buffers) {
    this.cluster = cluster;
    this.plans = plans;
    this.scattered = scattered;
    this.buffers = buffers;
    List<int[][]> buckets =
        cluster.each(Phase.PARTITION, w -> plans.get(w).wholeBucketsByWorker(cluster.size()));
    List<List<HeldKeys>> held = cluster.each(Phase.PARTITION, w -> hold(w, buckets.get(w)));
    List<List<KeyReport>> reports =
        cluster.allToAll(
            Phase.PARTITION,
            held.stream().map(own -> own.stream().map(HeldKeys::report).toList()).toList(),
            Codec.ofStatistics(
                (report, out) -> report.write(out, range), in -> KeyReport.read(in, range)));
    List<List<KeyRoutes>> answers =
        cluster.allToAll(
            Phase.PARTITION,
            cluster.each(Phase.PARTITION, w -> track(reports.get(w), router, facts)),
            ROUTES);
    routed =
        cluster.each(
            Phase.PARTITION,
            w ->
                IntStream.range(0, cluster.size())
                    .mapToObj(
                        t -> held.get(w).get(t).routed(w, answers.get(w).get(t), buckets.get(w)))
                    .toList());
  }

  /** One side's rows, each in a bucket of every worker that it goes to. */
  Buckets rerouted(Side side) {
    int buckets = plans.get(0).buckets().bins();
    List<int[]> counts =
        cluster.each(
            Phase.PARTITION,
            worker -> {
              int[] own = new int[buckets];
              routed.get(worker).forEach(rows -> rows.count(side, own));
              return own;
            });
    long copies = counts.stream().flatMapToInt(Arrays::stream).asLongStream().sum();
    if (copies > 2L * Table.MAX_ROWS) {
      throw new BadInputException(
          "partition: routing by key would make "
              + copies
              + " copies of rows, and at most 2^30 fit; use fewer workers or another partitioner");
    }
    int[][] starts = Buckets.spaced(counts, (int) copies);
    int size = starts[cluster.size()][buckets - 1];
    Run sorted = new Run(buffers.longs(size), buffers.ints(size), 0, size);
    cluster
        .workers()
        .run(
            Phase.PARTITION,
            worker -> {
              int[] cursors = starts[worker].clone();
              routed.get(worker).forEach(rows -> rows.copy(side, cursors, sorted));
            });
    return new Buckets(scattered.apply(side).table(), List.of(sorted), starts);
  }

  private List<HeldKeys> hold(int worker, int[][] bucketsByTracker) {
    KeyIndex index = new KeyIndex(0);
    List<HeldKeys> held = new ArrayList<>();
    for (int[] buckets : bucketsByTracker) {
      List<HashedBatches> sections = new ArrayList<>();
      for (int bucket : buckets) {
        for (Side side : Side.values()) {
          Buckets rows = scattered.apply(side);
          sections.add(
              new HashedBatches(rows.table(), rows.startedOn(worker, bucket, Slice.WHOLE)));
        }
      }
      held.add(HeldKeys.of(sections, index, buffers));
    }
    return held;
  }

  private List<KeyRoutes> track(List<KeyReport> reports, KeyRouter router, Tracker.Facts facts) {
    Tracker tracker = new Tracker(reports, facts);
    List<KeyRoutes> answers = tracker.route(router);
    // Each reported key gets a route at its holder, and over links a second copy here.
    int keyBytes = Integer.BYTES + (cluster.network().isPresent() ? Run.ROW_BYTES : 0);
    buffers.hold(
        tracker.memoryBytes() + keyBytes * reports.stream().mapToLong(KeyReport::size).sum());
    return answers;
  }
}
