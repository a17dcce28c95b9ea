package joinlab.kernel;

import java.util.List;
import joinlab.relation.CodeRange;
import joinlab.relation.JoinType;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/**
 * One thread's local join: build, then probe in batches and stream the pairs to a sink. Rows whose
 * key is not one integer must carry their row numbers, so that keys can be compared in full.
 */
public final class Kernel {
  private final JoinTable.Scratch scratch = new JoinTable.Scratch();
  private final Emitter emitter = new Emitter();
  private final Groups groups = new Groups();
  private HashTable hashed = new HashTable(groups);
  private DenseTable dense = new DenseTable(groups);
  private final RegionQueues queues = new RegionQueues();
  private final long budgetBytes;

  public Kernel() {
    this(Long.MAX_VALUE);
  }

  /** Arrays of one kind of table are dropped where the other's would not fit beside them. */
  public Kernel(long budgetBytes) {
    this.budgetBytes = budgetBytes;
  }

  /** Builds on some rows of {@code built}. The table holds until this kernel's next build. */
  public JoinTable build(Table built, List<Run> runs, Table probing, Parallel threads) {
    return build(built, runs, probing, false, threads);
  }

  /**
   * Builds a table that may be tracked.
   *
   * @param tracked whether probes will flag the built rows that they match
   */
  public JoinTable build(
      Table built, List<Run> runs, Table probing, boolean tracked, Parallel threads) {
    JoinTable table = untracked(built, runs, probing, threads);
    return tracked ? TrackedTable.of(table, built, runs, groups.lendPlaces(), scratch) : table;
  }

  private JoinTable untracked(Table built, List<Run> runs, Table probing, Parallel threads) {
    if (!built.hasIntegerKey()) {
      VerifiedTable verified = new VerifiedTable(hashed, built, probing);
      threads.runAlone(() -> verified.build(runs, scratch));
      return verified;
    }
    CodeRange range = CodeRange.of(built);
    int rows = Run.size(runs);
    if (!DenseTable.suits(range, rows) && DenseTable.suits(range, built.rows())) {
      // A bucket of a dense column is dense too, if it was cut by ranges.
      range = CodeRange.of(runs, threads);
    }
    if (DenseTable.suits(range, rows)) {
      if (mayNotFit(rows)) {
        hashed = new HashTable(groups);
      }
      dense.build(range, runs, threads);
      return dense;
    }
    if (mayNotFit(rows)) {
      dense = new DenseTable(groups);
    }
    threads.runAlone(() -> hashed.build(runs, scratch));
    return hashed;
  }

  private boolean mayNotFit(int rows) {
    return memoryBytes() + (long) rows * HashTable.BYTES_PER_ROW > budgetBytes;
  }

  /** One row for each distinct key among runs that carry their row numbers in the table. */
  public int[] distinctKeys(Table table, List<Run> runs) {
    new VerifiedTable(hashed, table, table).build(runs, scratch);
    return hashed.firstValues();
  }

  /** Emits the pairs that these rows make with a table's. */
  public void probe(JoinTable table, Side buildSide, Iterable<Run> runs, PairSink sink) {
    probe(table, buildSide, runs, JoinType.INNER, sink, null, null);
  }

  /**
   * Probes a table. Pairs are emitted at once. A row whose partners may lie elsewhere is only
   * flagged, and {@link #emitLoneRows} emits it once all its flags are in.
   *
   * @param probed flags for the probing rows; null if the table holds all their partners
   * @param built flags for the built rows, if the table was built as tracked
   */
  public void probe(
      JoinTable table,
      Side buildSide,
      Iterable<Run> runs,
      JoinType type,
      PairSink sink,
      @Nullable MatchFlags probed,
      @Nullable MatchFlags built) {
    if (table instanceof DenseTable array && probed == null && RegionQueues.suit(array, runs)) {
      queues.lookUp(
          array,
          runs,
          scratch,
          (batch, oneEach) -> emit(table, buildSide, batch, oneEach, type, true, sink));
      return;
    }
    TrackedTable tracked = built == null ? null : (TrackedTable) table;
    MatchFlags met = new MatchFlags(tracked == null ? 0 : table.places());
    int row = 0;
    for (Run batch : Run.batches(runs)) {
      emit(table, buildSide, batch, table.lookUp(batch, scratch), type, probed == null, sink);
      if (tracked != null) {
        tracked.mark(batch, scratch, met);
      }
      if (probed != null) {
        probed.setFrom(row, scratch.found, batch.size());
      }
      row += batch.size();
    }
    if (tracked != null && built != null) {
      tracked.flagRows(met, built, scratch);
    }
  }

  /**
   * Emits what the latest look-up has settled.
   *
   * @param whole whether the table holds all the partners that the batch's rows have
   */
  private void emit(
      JoinTable table,
      Side buildSide,
      Run batch,
      boolean oneEach,
      JoinType type,
      boolean whole,
      PairSink sink) {
    if (type.emitsPairs() && oneEach) {
      emitter.onePairEach(scratch.found, batch, buildSide, sink);
    } else if (type.emitsPairs()) {
      emitter.pairs(table, scratch.found, batch, buildSide, sink);
    }
    Side side = buildSide.other();
    if (whole && type.tracksMatches(side)) {
      emitter.alone(scratch.found, batch, side, type.keepsMatched(side), sink);
    }
  }

  /**
   * The first half of a probe, for a caller that fetches rows only once it knows that they match.
   * The results of one batch go to {@code found}, at the positions that the batch has in its
   * arrays.
   */
  public void lookUp(JoinTable table, Run batch, int[] found) {
    table.lookUp(batch, scratch);
    scratch.copyFound(found, batch.from(), batch.size());
  }

  /** Emits the pairs of a batch that {@link #lookUp} has been through. */
  public void emitPairs(JoinTable table, Side buildSide, Run batch, int[] found, PairSink sink) {
    System.arraycopy(found, batch.from(), scratch.found, 0, batch.size());
    emitter.pairs(table, scratch.found, batch, buildSide, sink);
  }

  /** Emits those of such a batch's rows that stand alone in the result. */
  public void emitAlone(Side side, Run batch, int[] found, JoinType type, PairSink sink) {
    System.arraycopy(found, batch.from(), scratch.found, 0, batch.size());
    emitter.alone(scratch.found, batch, side, type.keepsMatched(side), sink);
  }

  /** Emits those of a side's rows that stand alone in the result, given which have a partner. */
  public void emitLoneRows(
      Side side, Iterable<Run> runs, JoinType type, PairSink sink, MatchFlags matched) {
    int row = 0;
    for (Run batch : Run.batches(runs)) {
      for (int i = 0; i < batch.size(); i++) {
        scratch.found[i] = matched.get(row++) + JoinTable.ABSENT;
      }
      emitter.alone(scratch.found, batch, side, type.keepsMatched(side), sink);
    }
  }

  /** The heap that this kernel's tables hold. */
  public long memoryBytes() {
    return hashed.memoryBytes() + dense.memoryBytes() + groups.memoryBytes() + queues.memoryBytes();
  }
}
