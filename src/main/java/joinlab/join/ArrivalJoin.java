package joinlab.join;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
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
 * The join at a site that does not wait for the last row. Tables are built on the resident rows
 * while the others are on their way, and all workers probe them with chunks of those.
 */
final class ArrivalJoin {
  private static final long TABLE_HASH = Hashing.mix(Hashing.GOLDEN);

  private final JoinType type;
  private final Side side;
  private final Table resident;
  private final @Nullable RowOutput output;
  private final boolean rowNumbers;
  private final List<Prober> probers;

  /** By the result of a look-up. Workers share it: each only ever writes {@code true}. */
  private final boolean[] matched;

  ArrivalJoin(
      List<Kernel> kernels, JoinType type, Side side, Table resident, @Nullable RowOutput output) {
    this.type = type;
    this.side = side;
    this.resident = resident;
    this.output = output;
    // With row numbers, a look-up's result tells the keys apart and is less than the rows.
    rowNumbers = WorkerJoin.needsRowNumbers(resident, output) || type.tracksMatches(side);
    matched = new boolean[type.tracksMatches(side) ? resident.rows() + 1 : 0];
    probers = kernels.stream().map(Prober::new).toList();
  }

  /**
   * Returns when the last row has arrived and been joined.
   *
   * @param holders one for each table; only one where the resident rows' matches are tracked
   */
  void run(Workers workers, List<Kernel> holders, Arrivals arrivals, Buffers buffers) {
    List<Run> rows = Scan.collect(resident, rowNumbers, buffers);
    buffers.hold(matched.length);
    List<JoinTable> tables = build(rows, holders, workers.builders(Phase.JOIN), buffers);
    workers.run(
        Phase.JOIN,
        worker -> arrivals.forEach(worker, chunk -> probers.get(worker).probe(tables, chunk)));
    probers.forEach(prober -> buffers.hold(prober.peakBytes));
    if (type.tracksMatches(side)) {
      int size = Run.size(rows);
      workers.run(
          Phase.JOIN,
          worker ->
              probers
                  .get(worker)
                  .emitResidents(
                      tables.get(0),
                      Run.slice(
                          rows,
                          workers.sliceStart(worker, size),
                          workers.sliceStart(worker + 1, size)),
                      arrivals.none(),
                      worker == 0));
    }
  }

  Answer answer() {
    return probers.stream().map(prober -> prober.answer).reduce(Answer.EMPTY, Answer::plus);
  }

  /** Both tables' rows that took part, each counted once. */
  long joinedRows() {
    return builtRows() + probers.stream().mapToLong(prober -> prober.probeRows).sum();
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

  private List<JoinTable> build(
      List<Run> rows, List<Kernel> holders, Parallel threads, Buffers buffers) {
    if (holders.size() == 1) {
      return List.of(holders.get(0).build(resident, rows, resident, threads));
    }
    List<List<List<Run>>> byThread =
        new ArrayList<>(Collections.nCopies(threads.parts(), List.of()));
    threads.run(
        part -> byThread.set(part, split(Run.share(rows, threads, part), holders.size(), buffers)));
    JoinTable[] tables = new JoinTable[holders.size()];
    threads.run(
        part -> {
          for (int index = part; index < tables.length; index += threads.parts()) {
            int bin = index;
            List<Run> own = byThread.stream().flatMap(bins -> bins.get(bin).stream()).toList();
            tables[bin] = holders.get(bin).build(resident, own, resident, Parallel.SERIAL);
          }
        });
    return List.of(tables);
  }

  private static List<List<Run>> split(List<Run> rows, int tables, Buffers buffers) {
    return tables == 1
        ? List.of(rows)
        : BlockScatter.byBin(rows, EvenBins.ofHash(tables, TABLE_HASH), buffers);
  }

  private long builtRows() {
    return (long) resident.rows() - resident.nulls().cardinality();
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

    void probe(List<JoinTable> tables, Table chunk) {
      DigestSink sink = open(chunk);
      List<List<Run>> rows = split(Scan.collect(chunk, rowNumbers, lender), tables.size(), lender);
      for (int index = 0; index < tables.size(); index++) {
        probe(tables.get(index).probedBy(chunk), rows.get(index), sink);
      }
      emitNulls(side.other(), chunk, sink);
      close(sink);
      peakBytes = Math.max(peakBytes, lender.release());
    }

    private void probe(JoinTable table, List<Run> rows, PairSink sink) {
      for (Run batch : Run.batches(rows)) {
        kernel.probe(table, side, List.of(batch), type, sink, null, null);
        if (type.tracksMatches(side)) {
          lookUp(table, batch);
          for (int i = 0; i < batch.size(); i++) {
            matched[table.representative(found[i]) + 1] = true;
          }
        }
        probeRows += batch.size();
      }
    }

    /** Once all rows have arrived, a resident row's own look-up says whether its key was met. */
    void emitResidents(JoinTable table, List<Run> rows, Table none, boolean withNulls) {
      DigestSink sink = open(none);
      BitSet flags = new BitSet();
      for (Run batch : Run.batches(rows)) {
        lookUp(table, batch);
        for (int i = 0; i < batch.size(); i++) {
          flags.set(i, matched[table.representative(found[i]) + 1]);
        }
        kernel.emitLoneRows(
            side, List.of(batch), type, sink, MatchFlags.of(flags, 0, batch.size()));
      }
      if (withNulls) {
        emitNulls(side, resident, sink);
      }
      close(sink);
    }

    private void emitNulls(Side of, Table table, PairSink sink) {
      if (type.keepsUnmatched(of) && !table.nulls().isEmpty()) {
        int[] rows =
            table.nulls().stream().map(row -> rowNumbers ? row : table.tags()[row]).toArray();
        Run run = new Run(new long[0], rows, 0, rows.length);
        kernel.emitLoneRows(of, List.of(run), type, sink, new MatchFlags(rows.length));
        probeRows += rows.length;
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
