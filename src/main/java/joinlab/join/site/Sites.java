package joinlab.join.site;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import joinlab.cluster.Cluster;
import joinlab.cluster.Codec;
import joinlab.cluster.Delivery;
import joinlab.cluster.LinkSpeed;
import joinlab.cluster.Message;
import joinlab.cluster.Network;
import joinlab.cluster.Phase;
import joinlab.cluster.Traffic;
import joinlab.cluster.Workers;
import joinlab.cost.JoinRequest;
import joinlab.exchange.Buffers;
import joinlab.exchange.RowReceiver;
import joinlab.exchange.RowSender;
import joinlab.exchange.SpreadRows;
import joinlab.filter.DistinctKeys;
import joinlab.filter.KeyFilter;
import joinlab.reduce.DynamicFilter;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.SiteLink;
import joinlab.relation.BadInputException;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/**
 * Sites that hold whole tables, and the steps between them from which two-table joins and semijoin
 * programs are both made: send a reducer, apply it, ship rows. Sites are numbered from 0, steps run
 * one at a time, and a step from a site to itself is free.
 */
public final class Sites implements AutoCloseable {
  /** A table and the site that has it. */
  public record Located(Table table, int site) {}

  /** They join, code a reducer, decode it, and receive rows. */
  private static final int OTHER_COURIERS = 4;

  private final int count;
  private final LinkSpeed speed;
  private final long budgetBytes;
  private final Workers workers;

  /** The sending site's workers, and the threads that work beside them. */
  private final Workers couriers;

  private final Buffers buffers;
  private Network network;

  // Choosing and building a reducer share one scan of the source, and one count.
  private @Nullable SpreadRows lastKeys;
  private long lastDistinct;

  public Sites(int count, int workersPerSite, LinkSpeed speed) {
    this(count, workersPerSite, speed, Long.MAX_VALUE, new Buffers());
  }

  /** The budget bounds each site's messages, and the buffers count what the sites hold. */
  public Sites(int count, int workersPerSite, LinkSpeed speed, long budgetBytes, Buffers buffers) {
    this.buffers = buffers;
    this.budgetBytes = budgetBytes;
    this.count = count;
    this.speed = speed;
    workers = new Workers(Collections.nCopies(workersPerSite, 1.0));
    couriers = new Workers(Collections.nCopies(workersPerSite + OTHER_COURIERS, 1.0));
    network = new Network(count, speed, budgetBytes, couriers::failed);
  }

  /** Starts a new count of bytes, and returns the memory that the steps since the last one held. */
  public long reset() {
    network = new Network(count, speed, budgetBytes, couriers::failed);
    lastKeys = null;
    return buffers.release();
  }

  public Traffic traffic() {
    return network.traffic();
  }

  /** Settles whatever the request leaves open about the reducer that {@code source} will send. */
  public ReducerChoice choose(Located source, Located target, JoinRequest request) {
    return request
        .fixedReducer()
        .orElseGet(
            () ->
                new Negotiation(
                        this,
                        new Cluster(workers, Optional.empty()),
                        speed,
                        source,
                        target,
                        request)
                    .settle());
  }

  /** Builds a reducer from the source's keys, and returns it as the target's site decodes it. */
  public DynamicFilter sendReducer(Located source, Located target, ReducerChoice choice) {
    if (choice.transport() == Reducer.Transport.REQUESTS) {
      throw new BadInputException(
          "reduce: "
              + choice.reducer().name()
              + " moves rows, so it cannot reduce a table in place");
    }
    return sendReducer(
        source,
        target,
        design(source, choice),
        target.site(),
        new RowReceiver(target.table(), false));
  }

  /** The numbers of the rows that pass, in order. A row with a NULL key never does. */
  public int[] passingRows(Table table, DynamicFilter reducer) {
    return Run.values(scan(table, reducer::filter, true, new Buffers()).all());
  }

  /** Sends all of a table. */
  public Table ship(Located source, int to, boolean keepsPayload) {
    return ship(source, to, ReducerChoice.NONE.design(() -> 0), keepsPayload);
  }

  /**
   * Sends the rows that pass, and returns them as site {@code to} decodes them. Filtering,
   * encoding, the link and decoding all overlap.
   *
   * @param keepsPayload false drops the payloads on arrival
   */
  public Table ship(Located source, int to, DynamicFilter reducer, boolean keepsPayload) {
    RowReceiver receiver = new RowReceiver(source.table(), keepsPayload);
    ship(source, to, (worker, rows) -> rows.send(reducer.filter(worker)), receiver::add, List.of());
    return receiver.table(buffers);
  }

  @Override
  public void close() {
    workers.close();
    couriers.close();
  }

  /**
   * Has each worker of the source's site send its slice, while other threads do other jobs.
   *
   * @param recipient gets each message as it arrives, each worker's {@link Message#END} included
   * @param meanwhile a few jobs with a thread each, of which the first is the caller's
   */
  void ship(
      Located source,
      int to,
      BiConsumer<Integer, Shipment> sending,
      Consumer<Delivery> recipient,
      List<Runnable> meanwhile) {
    Table table = source.table();
    int rowsPerMessage = RowSender.rowsPerMessage(table);
    List<Runnable> jobs = new ArrayList<>(meanwhile);
    jobs.add(() -> receive(to, recipient));
    for (int index = 0; index < workers.count(); index++) {
      int worker = index;
      Shipment shipment =
          new Shipment(
              table,
              workers.sliceStart(worker, table.rows()),
              workers.sliceStart(worker + 1, table.rows()),
              rowsPerMessage,
              message -> network.send(source.site(), to, worker, message));
      jobs.add(() -> sending.accept(worker, shipment));
    }
    couriers.run(Phase.PARTITION, jobs.size(), courier -> jobs.get(courier).run());
  }

  int workersPerSite() {
    return workers.count();
  }

  /** Whether a thread of the running step has failed, so that nobody should wait for it. */
  boolean failed() {
    return couriers.failed();
  }

  DynamicFilter design(Located source, ReducerChoice choice) {
    return choice.design(() -> distinctKeys(source.table()));
  }

  /** Any rows that the reducer fetches go to the receiver, at site {@code destination}. */
  DynamicFilter sendReducer(
      Located source,
      Located target,
      DynamicFilter designed,
      int destination,
      RowReceiver receiver) {
    Table table = source.table();
    ReducerChoice choice = designed.choice();
    if (choice.isNone()) {
      return designed;
    }
    SiteLink link = new EmulatedLink(this, source, target, destination, receiver);
    Optional<KeyFilter> arrived =
        choice.transport() == Reducer.Transport.FREE
            ? Optional.of(designed.design().build(link.source(), link.threads()))
            : designed.design().exchange(link);
    if (arrived.isEmpty() != (choice.transport() == Reducer.Transport.REQUESTS)) {
      throw new IllegalStateException(
          choice.reducer().name()
              + " must fetch rows if its transport is REQUESTS, and else return a filter");
    }
    DynamicFilter filter = designed.withCopies(arrived.stream().toList());
    buffers.holdBriefly(filter.memoryBytes() + filter.workingBytes(table.rows(), 1, 1));
    return filter;
  }

  LinkSpeed speed() {
    return speed;
  }

  Network network() {
    return network;
  }

  Buffers buffers() {
    return buffers;
  }

  Parallel builders() {
    return workers.builders(Phase.REDUCE);
  }

  /** Sends any value, and returns it as site {@code to} decodes it. */
  public <T> T carry(int from, int to, T value, Codec<T> codec) {
    return codec.decode(network.carry(from, to, codec.encode(value)));
  }

  @SuppressWarnings("ReferenceEquality") // Only the very same table has been scanned.
  SpreadRows keysOf(Table table) {
    if (lastKeys == null || lastKeys.table() != table) {
      // Only the latest scan is kept, so that a query does not hold every step's.
      Buffers lender = new Buffers();
      lastKeys = scan(table, worker -> null, !table.hasIntegerKey(), lender);
      lastDistinct = -1;
      buffers.hold(lender.release());
    }
    return lastKeys;
  }

  long distinctKeys(Table table) {
    SpreadRows keys = keysOf(table);
    if (lastDistinct < 0) {
      lastDistinct = DistinctKeys.estimate(keys.all(), builders());
    }
    return lastDistinct;
  }

  private SpreadRows scan(
      Table table, IntFunction<@Nullable KeyFilter> filters, boolean rowNumbers, Buffers lender) {
    return SpreadRows.scan(
        new Cluster(workers, Optional.empty()), table, filters, rowNumbers, lender);
  }

  private void receive(int site, Consumer<Delivery> recipient) {
    for (int sending = workers.count(); sending > 0; ) {
      Delivery delivery = network.receive(site);
      sending -= delivery.message().kind() == Message.Kind.ROWS ? 0 : 1;
      recipient.accept(delivery);
    }
  }
}
