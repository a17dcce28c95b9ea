package joinlab.join;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.cluster.Phase;
import joinlab.cluster.Workers;
import joinlab.exchange.BlockScatter;
import joinlab.exchange.Buffers;
import joinlab.exchange.Scan;
import joinlab.join.site.Arrivals;
import joinlab.kernel.DigestSink;
import joinlab.kernel.JoinTable;
import joinlab.kernel.Kernel;
import joinlab.kernel.MatchFlags;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.partition.EvenBins;
import joinlab.relation.Answer;
import joinlab.relation.Hashing;
import joinlab.relation.JoinType;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/**
 * A join that does not wait for the last row. Tables are built on the resident rows while the
 * others are on their way, and are probed with chunks of those: by all workers of a site, or by one
 * spread worker.
 */
final class ArrivalJoin {
  private static final long TABLE_HASH = Hashing.mix(Hashing.GOLDEN);

  private final JoinType type;
  private final Side side;
  private final Table resident;
  private final @Nullable RowOutput output;
  private final boolean rowNumbers;
  private final List<Prober> probers;

  /** By the row that stands for a key. Workers share it: each only ever writes {@code true}. */
  private boolean[] matched = new boolean[0];

  /** A spread worker holds only a slice of the resident table, and has flags for that alone. */
  private int firstRow;

  private List<List<Run>> rows = List.of();
  private List<JoinTable> tables = List.of();

  /**
   * Has one prober for each kernel.
   *
   * @param numbered whether the resident rows will come with their numbers in any case
   */
  ArrivalJoin(
      List<Kernel> kernels,
      JoinType type,
      Side side,
      Table resident,
      boolean numbered,
      @Nullable RowOutput output) {
    this.type = type;
    this.side = side;
    this.resident = resident;
    this.output = output;
    // Tags could not tell which keys have been met.
    rowNumbers =
        numbered || WorkerJoin.needsRowNumbers(resident, output) || type.tracksMatches(side);
    probers = kernels.stream().map(Prober::new).toList();
  }

  /** A site's whole join, which returns when the last row has arrived and been joined. */
  void runAtSite(Workers workers, int tableCount, Arrivals arrivals, Buffers buffers) {
    build(
        Scan.collect(resident, rowNumbers, buffers),
        tableCount,
        workers.builders(Phase.JOIN),
        buffers);
    workers.run(Phase.JOIN, worker -> arrivals.forEach(worker, chunk -> probe(worker, chunk)));
    workers.run(Phase.JOIN, worker -> finish(worker, arrivals.none(), worker == 0, buffers));
  }

  /** Hashes the rows among so many tables, each with a kernel of its own. */
  void build(List<Run> all, int tableCount, Parallel threads, Buffers buffers) {
    List<List<List<Run>>> byThread =
        new ArrayList<>(Collections.nCopies(threads.parts(), List.of()));
    threads.run(
        part -> byThread.set(part, split(Run.share(all, threads, part), tableCount, buffers)));
    rows =
        IntStream.range(0, tableCount)
            .mapToObj(table -> byThread.stream().flatMap(bins -> bins.get(table).stream()).toList())
            .toList();
    JoinTable[] built = new JoinTable[tableCount];
    if (tableCount == 1) {
      built[0] = buildOne(rows.get(0), threads, buffers);
    } else {
      threads.run(
          part -> {
            for (int i = part; i < tableCount; i += threads.parts()) {
              built[i] = buildOne(rows.get(i), Parallel.SERIAL, buffers);
            }
          });
    }
    tables = List.of(built);
    if (type.tracksMatches(side)) {
      IntSummaryStatistics numbers =
          all.stream()
              .flatMapToInt(run -> Arrays.stream(run.values(), run.from(), run.to()))
              .summaryStatistics();
      firstRow = numbers.getCount() == 0 ? 0 : numbers.getMin();
      matched = new boolean[Math.max(numbers.getMax(), 0) - firstRow + 2];
      buffers.hold(matched.length);
    }
  }

  void probe(int prober, Table chunk) {
    probers.get(prober).probe(chunk);
  }

  /**
   * Emits a prober's share of the resident rows that stand alone, once all chunks are probed.
   *
   * @param none the arriving table's columns
   * @param withNulls whether it also speaks for the resident table's NULL keys
   */
  void finish(int prober, Table none, boolean withNulls, Buffers buffers) {
    Prober own = probers.get(prober);
    if (type.tracksMatches(side)) {
      own.emitResidents(prober, none, withNulls);
    }
    buffers.hold(own.peakBytes);
  }

  Answer answer() {
    return probers.stream().map(prober -> prober.answer).reduce(Answer.EMPTY, Answer::plus);
  }

  long builtRows() {
    return rows.stream().mapToLong(Run::size).sum();
  }

  long probedRows() {
    return probers.stream().mapToLong(prober -> prober.probeRows).sum();
  }

  /** As in a broadcast, each worker is charged for the whole table. */
  List<WorkerReport> reports(Workers workers, List<Double> speeds) {
    return IntStream.range(0, probers.size())
        .mapToObj(
            w ->
                new WorkerReport(
                    w,
                    speeds.get(w),
                    builtRows(),
                    probers.get(w).probeRows,
                    probers.get(w).answer.outputRows(),
                    workers.clock(w).cpuNanos(),
                    workers.clock(w).wallNanos()))
        .toList();
  }

  /** Look-ups without a partner share flag 0. */
  private int flagOf(JoinTable table, int result) {
    return Math.max(table.representative(result) - firstRow + 1, 0);
  }

  private JoinTable buildOne(List<Run> own, Parallel threads, Buffers buffers) {
    Kernel holder = new Kernel();
    JoinTable table = holder.build(resident, own, resident, threads);
    buffers.hold(holder.memoryBytes());
    return table;
  }

  private static List<List<Run>> split(List<Run> rows, int tables, Buffers buffers) {
    return tables == 1
        ? List.of(rows)
        : BlockScatter.byBin(rows, EvenBins.ofHash(tables, TABLE_HASH), buffers);
  }

  /** One worker's share. */
  private final class Prober {
    private final Kernel kernel;
    private final JoinTable.Scratch scratch = new JoinTable.Scratch();
    private final int[] found = new int[Run.BATCH];
    private Answer answer = Answer.EMPTY;
    private final Buffers lender = new Buffers();
    private long probeRows;
    private long peakBytes;

    Prober(Kernel kernel) {
      this.kernel = kernel;
    }

    void probe(Table chunk) {
      DigestSink sink = open(chunk);
      List<List<Run>> byTable =
          split(Scan.collect(chunk, rowNumbers, lender), tables.size(), lender);
      for (int index = 0; index < tables.size(); index++) {
        probe(tables.get(index).probedBy(chunk), byTable.get(index), sink);
      }
      emitNulls(side.other(), chunk, sink);
      close(sink);
      peakBytes = Math.max(peakBytes, lender.release());
    }

    private void probe(JoinTable table, List<Run> arrived, PairSink sink) {
      kernel.probe(table, side, arrived, type, sink, null, null);
      probeRows += Run.size(arrived);
      if (type.tracksMatches(side)) {
        for (Run batch : Run.batches(arrived)) {
          lookUp(table, batch);
          for (int i = 0; i < batch.size(); i++) {
            matched[flagOf(table, found[i])] = true;
          }
        }
      }
    }

    /** Once all rows have arrived, a resident row's own look-up says whether its key was met. */
    void emitResidents(int share, Table none, boolean withNulls) {
      DigestSink sink = open(none);
      long[] flags = new long[Run.BATCH / Long.SIZE];
      for (int index = 0; index < tables.size(); index++) {
        JoinTable table = tables.get(index);
        long size = Run.size(rows.get(index));
        List<Run> own =
            Run.slice(
                rows.get(index),
                (int) (size * share / probers.size()),
                (int) (size * (share + 1) / probers.size()));
        for (Run batch : Run.batches(own)) {
          lookUp(table, batch);
          Arrays.fill(flags, 0);
          for (int i = 0; i < batch.size(); i++) {
            flags[i / Long.SIZE] |= (matched[flagOf(table, found[i])] ? 1L : 0) << i;
          }
          MatchFlags met = MatchFlags.of(BitSet.valueOf(flags), 0, batch.size());
          kernel.emitLoneRows(side, List.of(batch), type, sink, met);
        }
      }
      if (withNulls) {
        emitNulls(side, resident, sink);
      }
      close(sink);
    }

    private void emitNulls(Side of, Table table, PairSink sink) {
      if (type.keepsUnmatched(of) && !table.nulls().isEmpty()) {
        int[] nulls =
            table.nulls().stream().map(row -> rowNumbers ? row : table.tags()[row]).toArray();
        Run run = new Run(new long[0], nulls, 0, nulls.length);
        kernel.emitLoneRows(of, List.of(run), type, sink, new MatchFlags(nulls.length));
        probeRows += nulls.length;
      }
    }

    private void lookUp(JoinTable table, Run batch) {
      table.lookUp(batch, scratch);
      scratch.copyFound(found, 0, batch.size());
    }

    private DigestSink open(Table other) {
      return WorkerJoin.sink(
          side.of(resident, other), side.of(other, resident), rowNumbers, output);
    }

    private void close(DigestSink sink) {
      sink.finish();
      answer = answer.plus(sink.answer());
    }
  }
}
