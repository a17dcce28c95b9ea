package joinlab.cost;

import java.util.OptionalDouble;
import joinlab.cluster.Cluster;
import joinlab.cluster.LinkSpeed;
import joinlab.cluster.Message;
import joinlab.cluster.Workers;
import joinlab.exchange.RowSender;
import joinlab.filter.DistinctKeys;
import joinlab.partition.Partitioner;
import joinlab.partition.Partitioner.Routing;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerCost;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/**
 * Predicts a strategy's bytes and time. Bytes follow from the encodings. Time is that of this
 * machine with its emulated links, where sending and computing overlap and all sites share the
 * cores.
 */
final class CostModel {
  /** One core's nanoseconds to encode, decode and append a row, and each of its bytes. */
  private static final double SENT_ROW = 22;

  private static final double SENT_BYTE = 0.2;

  /** A received row's part in the join that follows. */
  static final double JOINED_ROW = 10;

  private static final double FETCHED_ROW = 150;

  /**
   * Of a staged reducer and its rows, so much of the shorter is taken to hide behind the longer. At
   * best nearly all does, but counting on that would double a filter to save a few percent of time.
   */
  private static final double HIDDEN_SHARE = 0.3;

  /** What waking the threads at both ends adds to a trip over an emulated link. */
  private static final double WAKING_NANOS = 300_000;

  /** The header and framing of a message. */
  private static final int MESSAGE_OVERHEAD = Message.HEADER_BYTES + 7;

  /** Histogram bins for each worker, times the bytes of a bin's two counts and its bucket. */
  private static final int HISTOGRAM_BYTES = 128 * 3;

  private final JoinRequest request;
  private final Calibration machine;
  private final LocalCost local;
  private final LinkSpeed link;
  private final double tripNanos;

  CostModel(JoinRequest request, Calibration machine) {
    this.request = request;
    this.machine = machine;
    local = new LocalCost(request, machine);
    link = request.links().orElse(LinkSpeed.UNLIMITED);
    tripNanos = link.latencyNanos() + WAKING_NANOS;
  }

  /** A whole join whose rows start spread over the workers. */
  Prediction spread(
      JoinStatistics facts, Side reduced, CostedReducer reducer, Partitioner partitioner) {
    TableStatistics source = facts.table(reduced.other());
    TableStatistics target = facts.table(reduced);
    ReducerCost cost = reducer.cost();
    boolean none = reducer.choice().isNone();
    JoinStatistics rest = none ? facts : facts.reduced(reduced, reducer.falsePositiveRate());
    // The rows that a full join's reducer rejects are set aside too.
    double collected = (request.type().mayReduce(reduced) ? rest.table(reduced) : target).rows();
    double collecting = none ? 0 : local.collecting(target, collected);
    double shared =
        local.hashing(source)
            + local.hashing(target)
            + cost.buildNanos()
            + cost.probeNanos()
            + collecting;
    double nanos =
        shared / local.cores()
            + cost.serialNanos()
            + local.steps(none ? 2 : 6)
            + local.nanos(rest, partitioner);
    Prediction inMemory = new Prediction(0, nanos, local.imbalance(rest, partitioner));
    return request.links().isEmpty() || request.workers() == 1
        ? inMemory
        : inMemory
            .plus(publish(reducer, source))
            .plus(partitioner.keyRouter().isEmpty() ? shuffle(rest, partitioner) : tracking(rest));
  }

  /** Reports, answers and rows each cross once. {@link LocalCost} has the trackers' work. */
  private Prediction tracking(JoinStatistics facts) {
    double bytes = new TrackingBytes(facts, request.workers()).total();
    return new Prediction(bytes, link.nanosFor(bytes / request.workers()) + 5 * tripNanos, 1);
  }

  /** Sending one site's reducer to another, and the rows that pass it on to the result's site. */
  Prediction transfer(JoinStatistics facts, Side reduced, CostedReducer reducer) {
    TableStatistics source = facts.table(reduced.other());
    TableStatistics target = facts.table(reduced);
    boolean none = reducer.choice().isNone();
    ReducerCost cost = reducer.cost();
    double rows =
        none
            ? target.rows() + target.nullRows()
            : facts.reduced(reduced, reducer.falsePositiveRate()).table(reduced).rows();
    if (reducer.choice().transport() == Reducer.Transport.REQUESTS) {
      double requests = Math.ceil(source.distinct() / reducer.choice().options().fetchBatch());
      double bytes =
          cost.bytes()
              + framed(rows * target.rowBytes(), Math.min(requests, rows))
              + requests * (MESSAGE_OVERHEAD + Message.HEADER_BYTES);
      return new Prediction(
          bytes,
          link.nanosFor(bytes)
              + 2 * requests * link.latencyNanos()
              + machine.work(FETCHED_ROW * (source.rows() + target.rows()) / 2),
          1);
    }
    boolean sendsReducer = reducer.sendsMessages();
    double forward = sendsReducer ? cost.bytes() + MESSAGE_OVERHEAD : 0;
    double back = framed(rows * target.rowBytes(), 2.0 * request.workers());
    double preparing =
        ((none ? 0 : local.hashing(source)) + cost.buildNanos()) / local.cores()
            + cost.serialNanos()
            + (sendsReducer ? cost.codingNanos() : 0);
    double sending =
        ((none ? 0 : local.hashing(target)) + cost.probeNanos() + sending(rows, target))
            / Math.min(request.workers() + 1, Workers.CORES);
    double returning = Math.max(sending, (double) link.nanosFor(back));
    double hidden = HIDDEN_SHARE * Math.min((double) link.nanosFor(forward), returning);
    double nanos =
        preparing
            + link.nanosFor(forward)
            + returning
            - (sendsReducer && reducer.design().staged().isPresent() ? hidden : 0)
            + (sendsReducer ? 2.0 : 1.0) * tripNanos;
    return new Prediction(forward + back, nanos, 1);
  }

  /** A transfer, and what the rows that it brings will cost at their destination. */
  Prediction transferAndJoin(JoinStatistics facts, Side reduced, CostedReducer reducer) {
    double rows = facts.reduced(reduced, reducer.falsePositiveRate()).table(reduced).rows();
    return transfer(facts, reduced, reducer)
        .plus(new Prediction(0, machine.work(JOINED_ROW * rows) / local.cores(), 1));
  }

  /** Gathering the workers' keys or filters at the coordinator, and sending everyone the union. */
  private Prediction publish(CostedReducer reducer, TableStatistics source) {
    if (!reducer.sendsMessages()) {
      return Prediction.FREE;
    }
    int workers = request.workers();
    double ownKeys =
        source.distinct()
            * (1 - Math.pow(1 - 1.0 / workers, source.rows() / Math.max(source.distinct(), 1)));
    ReducerCost cost = reducer.cost();
    OptionalDouble smallerPart = reducer.design().partBytes(source, ownKeys);
    boolean merges = smallerPart.isEmpty();
    double part = smallerPart.orElse(cost.bytes());
    boolean counts = reducer.choice().reducer().countsKeys();
    double sketch = counts ? 1 << DistinctKeys.SENT_PRECISION : 0;
    double trips = counts ? 4 : 2;
    if (workers == 2) {
      // They swap their parts.
      return new Prediction(
          2 * part + sketch + trips * MESSAGE_OVERHEAD,
          link.nanosFor(part + sketch) + (trips - 1) * tripNanos + cost.codingNanos(),
          1);
    }
    double copies = cost.bytes() > Cluster.RELAY_BYTES ? 2 : workers - 1;
    double coding = cost.codingNanos() * (merges ? workers : 2 + 0.5 * workers / local.cores());
    return new Prediction(
        (workers - 1) * (part + sketch + cost.bytes() + trips * MESSAGE_OVERHEAD),
        link.nanosFor(part + sketch + copies * cost.bytes()) + trips * tripNanos + coding,
        1);
  }

  /** Planning over links, and moving the rows to their workers. */
  private Prediction shuffle(JoinStatistics facts, Partitioner partitioner) {
    int workers = request.workers();
    double bytes = 0;
    double work = 0;
    for (Side side : Side.values()) {
      TableStatistics table = facts.table(side);
      double copies =
          partitioner.routing() != Routing.BROADCAST
              ? (workers - 1.0) / workers
              : side == local.replicated(facts) ? workers - 1 : 0;
      bytes +=
          framed(
              copies * table.rows() * table.rowBytes(),
              copies == 0 ? 0 : workers * (workers - 1.0));
      work += sending(copies * table.rows(), table) + machine.work(SENT_ROW / 2) * table.rows();
    }
    boolean blind = !partitioner.usesStatistics();
    double sampled =
        Math.min(local.sampleRows(facts), facts.left().rows())
            + Math.min(local.sampleRows(facts), facts.right().rows());
    double planning =
        (workers - 1)
            * (workers * 2.0 * MESSAGE_OVERHEAD
                + (blind ? 0 : workers * HISTOGRAM_BYTES + Long.BYTES * sampled / workers));
    double nanos =
        link.nanosFor(planning / 2)
            + (blind ? 3.0 : 10.0) * tripNanos
            + Math.max(work / local.cores(), (double) link.nanosFor(bytes / workers));
    return new Prediction(bytes + planning, nanos, 1);
  }

  private double sending(double rows, TableStatistics table) {
    return rows * sentRowNanos(table.rowBytes(), machine);
  }

  static double sentRowNanos(double rowBytes, Calibration machine) {
    return machine.work(SENT_ROW + SENT_BYTE * rowBytes);
  }

  /** Rows with the headers of their full messages, and of so many that end half full. */
  private static double framed(double rowBytes, double streams) {
    return rowBytes + MESSAGE_OVERHEAD * (rowBytes / RowSender.MESSAGE_BYTES + streams);
  }
}
