package joinlab.join;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import joinlab.cluster.WorkerClock;
import joinlab.exchange.Assignment;
import joinlab.exchange.Assignment.Piece;
import joinlab.exchange.HashedBatches;
import joinlab.kernel.DigestSink;
import joinlab.kernel.JoinTable;
import joinlab.kernel.Kernel;
import joinlab.kernel.MatchFlags;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.partition.Task;
import joinlab.relation.Answer;
import joinlab.relation.JoinType;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/** One worker's local joins, with the count of what it did. */
final class WorkerJoin {
  private final Kernel kernel;
  private final Assignment assignment;
  private final JoinType type;
  private final @Nullable RowOutput output;
  private final List<DigestSink> sinks = new ArrayList<>();
  private final PairSink sink;
  private final SharedMatches matches = new SharedMatches();
  private Answer earlier = Answer.EMPTY;
  private long buildRows;
  private long probeRows;
  private int overflowedBuckets;
  private int extraPasses;

  WorkerJoin(Kernel kernel, Assignment assignment, JoinType type, @Nullable RowOutput output) {
    this.kernel = kernel;
    this.assignment = assignment;
    this.type = type;
    this.output = output;
    sink = open(assignment.left(), assignment.right(), needsRowNumbers(assignment.left(), output));
  }

  /** Whether rows must carry their numbers to the sink; tags alone are quicker. */
  static boolean needsRowNumbers(Table table, @Nullable RowOutput output) {
    return output != null || !table.hasIntegerKey();
  }

  /** Takes rows of these tables, by their numbers or else by their tags. */
  static DigestSink sink(Table left, Table right, boolean rowNumbers, @Nullable RowOutput output) {
    return rowNumbers
        ? DigestSink.ofRows(
            left, right, output == null ? PairSink.DISCARD : output.open(left, right))
        : DigestSink.ofTags();
  }

  /** Whether other tasks may hold partners of this task's rows of a side, and that matters. */
  static boolean sharesMatches(JoinType type, Task task, Side side) {
    return type.tracksMatches(side) && !task.slice(side.other()).isWhole();
  }

  /** Joins each piece, in several passes where its built side has more rows than the budget. */
  void joinPieces(long budgetRows) {
    for (Piece piece : assignment.pieces()) {
      Side side = type.buildSide(Run.size(piece.left()), Run.size(piece.right()));
      long rows = Run.size(piece.rows(side));
      int passes = rows <= budgetRows ? 1 : (int) ((rows - 1) / budgetRows + 1);
      overflowedBuckets += passes > 1 ? 1 : 0;
      extraPasses += passes - 1;
      join(
          piece, side, passes, part -> assignment.build(kernel, side, part, type, Parallel.SERIAL));
    }
  }

  /**
   * Probes one table that serves all workers. Each is charged for all its rows, as it would be with
   * links, so that a plan's imbalance does not depend on whether memory is shared.
   */
  void probeCommon(JoinTable table, Side side) {
    assignment.pieces().forEach(piece -> join(piece, side, 1, part -> table));
  }

  /** Emits rows that were known to have no partner before any moved, given by their numbers. */
  void emitUnmatched(Side side, Table left, Table right, List<Run> rows) {
    if (!rows.isEmpty()) {
      kernel.emitLoneRows(
          side, rows, type, open(left, right, true), new MatchFlags(Run.size(rows)));
      probeRows += Run.size(rows);
    }
  }

  /** Adds what this worker joined while the rows were arriving. */
  void include(ArrivalJoin early) {
    earlier = early.answer();
    buildRows += early.builtRows();
    probeRows += early.probedRows();
  }

  SharedMatches matches() {
    return matches;
  }

  /** Of the workers that met a row, the one with the other side's first slice speaks for it. */
  void emitSharedLoneRows(SharedMatches everyones) {
    for (Piece piece : assignment.pieces()) {
      Task task = piece.task();
      for (Side side : Side.values()) {
        if (sharesMatches(type, task, side) && task.slice(side.other()).from() == 0) {
          List<Run> rows = piece.rows(side);
          kernel.emitLoneRows(
              side, batches(piece, side), type, sink, everyones.of(task, side, Run.size(rows)));
        }
      }
    }
  }

  void finish() {
    sinks.forEach(PairSink::finish);
  }

  Answer answer() {
    return sinks.stream().map(DigestSink::answer).reduce(earlier, Answer::plus);
  }

  int overflowedBuckets() {
    return overflowedBuckets;
  }

  int extraPasses() {
    return extraPasses;
  }

  WorkerReport report(int worker, double speed, WorkerClock clock) {
    return new WorkerReport(
        worker,
        speed,
        buildRows,
        probeRows,
        answer().outputRows(),
        clock.cpuNanos(),
        clock.wallNanos());
  }

  private void join(Piece piece, Side side, int passes, Function<List<Run>, JoinTable> tables) {
    Side other = side.other();
    int rows = Run.size(piece.rows(side));
    int otherRows = Run.size(piece.rows(other));
    MatchFlags built = type.tracksMatches(side) ? new MatchFlags(rows) : null;
    MatchFlags probed =
        sharesMatches(type, piece.task(), other) || (type.tracksMatches(other) && passes > 1)
            ? new MatchFlags(otherRows)
            : null;
    for (int pass = 0; pass < passes; pass++) {
      int from = (int) ((long) rows * pass / passes);
      JoinTable table =
          tables.apply(Run.slice(piece.rows(side), from, (int) (rows * (pass + 1L) / passes)));
      kernel.probe(
          table,
          side,
          batches(piece, other),
          type,
          sink,
          probed,
          built == null ? null : built.skip(from));
    }
    settle(piece, side, built);
    settle(piece, other, probed);
    buildRows += rows;
    probeRows += (long) passes * otherRows;
  }

  private void settle(Piece piece, Side side, @Nullable MatchFlags flags) {
    if (flags == null) {
      return;
    }
    if (sharesMatches(type, piece.task(), side)) {
      matches.add(piece.task(), side, flags);
    } else {
      kernel.emitLoneRows(side, batches(piece, side), type, sink, flags);
    }
  }

  private HashedBatches batches(Piece piece, Side side) {
    return new HashedBatches(assignment.table(side), piece.rows(side));
  }

  private PairSink open(Table left, Table right, boolean rowNumbers) {
    DigestSink opened = sink(left, right, rowNumbers, output);
    sinks.add(opened);
    return opened;
  }
}
