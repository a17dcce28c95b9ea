package joinlab.exchange;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import joinlab.cluster.Delivery;
import joinlab.cluster.Endpoint;
import joinlab.cluster.Message;
import joinlab.cluster.Network;
import joinlab.partition.Plan;
import joinlab.partition.Task;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.relation.wire.WireReader;
import joinlab.relation.wire.WireWriter;

/**
 * One worker's part in the all-to-all shuffle over links. It tells each worker how many rows it has
 * for each of that worker's tasks, sends them, and gathers its own tasks' rows from what it is
 * sent.
 */
final class RowExchange {
  /** One side of the join, as this worker holds it before the shuffle. */
  record Source(Table table, Buckets buckets, int rowsPerMessage) {}

  /** Copied and probed within the cache. */
  private static final int OWN_CHUNK_ROWS = 1 << 14;

  private final int worker;
  private final List<List<Task>> tasksByWorker;
  private final Function<Side, Source> sources;
  private final boolean keepsPayload;
  private final Endpoint endpoint;
  private final List<RowReceiver> receivers;

  /** By sender: the rows for each task on the LEFT, then the same on the RIGHT. */
  private final int[][] announced;

  private int announcements;
  private long expectedRows;
  private int messages;
  private Runnable afterChunk = () -> {};

  RowExchange(
      Network network,
      int worker,
      int workers,
      Plan plan,
      Function<Side, Source> sources,
      boolean keepsPayload) {
    this.worker = worker;
    this.tasksByWorker = plan.tasksByWorker(workers);
    this.sources = sources;
    this.keepsPayload = keepsPayload;
    receivers =
        Arrays.stream(Side.values())
            .map(side -> new RowReceiver(sources.apply(side).table, keepsPayload))
            .toList();
    announced = new int[workers][];
    endpoint = new Endpoint(network, worker, this::receive);
  }

  Assignment run(boolean rowNumbers, Buffers buffers) {
    sendToNext(announced.length);
    endpoint.receiveUntil(() -> hasAllFrom(announced.length));
    Table left = receivers.get(0).table(buffers);
    Table right = receivers.get(1).table(buffers);
    List<List<Run>> leftRows = byTask(Side.LEFT, Scan.collect(left, rowNumbers, buffers));
    List<List<Run>> rightRows = byTask(Side.RIGHT, Scan.collect(right, rowNumbers, buffers));
    List<Task> tasks = tasksByWorker.get(worker);
    return new Assignment(
        left,
        right,
        IntStream.range(0, tasks.size())
            .mapToObj(i -> new Assignment.Piece(tasks.get(i), leftRows.get(i), rightRows.get(i)))
            .toList());
  }

  /**
   * For a plan that replicates one side and moves no other row. The recipient builds while the link
   * works off what this worker has queued, and probes between the messages that it sends.
   */
  void runBroadcast(Side replicated, BroadcastRecipient recipient) {
    RowReceiver arriving = receivers.get(replicated.of(0, 1));
    List<Task> tasks = tasksByWorker.get(worker);
    AtomicBoolean built = new AtomicBoolean();
    Runnable catchUp =
        () -> {
          if (!built.getAndSet(true)) {
            recipient.build(own(replicated.other(), tasks));
          }
          recipient.probe(arriving.takeSoFar());
        };
    afterChunk = catchUp;
    sendToNext(announced.length - 1);
    catchUp.run();
    Source source = sources.apply(replicated);
    for (Run batch : Run.batches(own(replicated, tasks), OWN_CHUNK_ROWS)) {
      recipient.probe(source.table.select(Run.values(List.of(batch)), batch.size()));
    }
    endpoint.receiveUntil(() -> hasAllFrom(announced.length - 1));
    catchUp.run();
    recipient.finish(arriving.none());
  }

  /** Each worker starts with its neighbour, so that they do not all crowd one inbox. */
  private void sendToNext(int workers) {
    for (int step = 1; step <= workers; step++) {
      sendTo((worker + step) % announced.length);
    }
  }

  private boolean hasAllFrom(int senders) {
    return announcements == senders
        && receivers.get(0).rows() + receivers.get(1).rows() == expectedRows;
  }

  private void sendTo(int to) {
    List<Task> tasks = tasksByWorker.get(to);
    int[] counts =
        Arrays.stream(Side.values())
            .flatMapToInt(side -> tasks.stream().mapToInt(task -> Run.size(own(side, task))))
            .toArray();
    endpoint.send(
        to,
        2 * worker,
        Message.of(Message.Kind.CONTROL, new WireWriter().numbers(counts).toBytes()));
    for (Side side : Side.values()) {
      Source source = sources.apply(side);
      int[] rows = Run.values(own(side, tasks));
      if (to == worker && !keepsPayload) {
        receivers.get(side.of(0, 1)).add(worker, source.table.select(rows, rows.length));
        continue;
      }
      RowSender sender =
          new RowSender(
              source.table,
              Math.min(source.rowsPerMessage, rows.length),
              message -> endpoint.send(to, 2 * worker + side.of(0, 1), message));
      for (int row : rows) {
        sender.add(row);
      }
      sender.flush();
    }
  }

  private List<Run> own(Side side, List<Task> tasks) {
    return tasks.stream().flatMap(task -> own(side, task).stream()).toList();
  }

  private List<Run> own(Side side, Task task) {
    return sources.apply(side).buckets.startedOn(worker, task.bucket(), task.slice(side));
  }

  private void receive(Delivery delivery) {
    int sender = delivery.stream() / 2;
    if (delivery.message().kind() == Message.Kind.CONTROL) {
      announced[sender] = new WireReader(delivery.message().body()).numbers();
      expectedRows += Arrays.stream(announced[sender]).asLongStream().sum();
      announcements++;
    } else {
      receivers.get(delivery.stream() % 2).add(sender, delivery.message());
      if (++messages % RowReceiver.CHUNK_MESSAGES == 0) {
        afterChunk.run();
      }
    }
  }

  private List<List<Run>> byTask(Side side, List<Run> received) {
    int tasks = tasksByWorker.get(worker).size();
    List<List<Run>> rows =
        IntStream.range(0, tasks).<List<Run>>mapToObj(task -> new ArrayList<>()).toList();
    int at = 0;
    for (int[] counts : announced) {
      for (int task = 0; task < tasks; task++) {
        int count = counts[side.of(0, 1) * tasks + task];
        rows.get(task).addAll(Run.slice(received, at, at + count));
        at += count;
      }
    }
    return rows;
  }
}
