package joinlab.stream;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.filter.KeyFilter;
import joinlab.kernel.JoinTable;
import joinlab.kernel.Kernel;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.relation.FillerPayload;
import joinlab.relation.JoinType;
import joinlab.relation.LongColumn;
import joinlab.relation.Payload;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.RowBatch;
import joinlab.source.StreamedTables;
import org.jspecify.annotations.Nullable;

/**
 * One thread of a streamed join. It puts a batch's keys through the reducer and the kernel, and
 * only then asks for the other fields of the rows that reach the result.
 */
final class StreamWorker implements StreamedTables.BatchConsumer, PairSink {
  private final LoadedSide loaded;
  private final JoinType type;
  private final Side side;
  private final Kernel kernel = new Kernel();
  private final boolean asksForFew;
  private final CurrentFields fields = new CurrentFields();
  private final @Nullable PairSink output;

  private KeyFilter.@Nullable Prober prober;
  private boolean filters;
  private int[] everyRow = new int[0];
  private int[] found = new int[0];
  private int[] chosen = new int[0];
  private long[] hashes = new long[0];
  private Run passed = new Run(hashes, chosen, 0, 0);

  long inputRows;
  long outputRows;
  long decodingNanos;
  long batchNanos;

  /** The payload of whichever batch is being joined. */
  private static final class CurrentFields implements Payload {
    Payload batch = new FillerPayload(0, 0);

    @Override
    public int length(int row) {
      return batch.length(row);
    }

    @Override
    public int copy(int row, byte[] into, int at) {
      return batch.copy(row, into, at);
    }

    @Override
    public long bytes() {
      return batch.bytes();
    }
  }

  /**
   * Opens the worker's sink.
   *
   * @param rows null where they are only counted
   */
  StreamWorker(LoadedSide loaded, JoinType type, boolean asksForFew, @Nullable RowOutput rows) {
    this.loaded = loaded;
    this.type = type;
    this.asksForFew = asksForFew;
    side = loaded.side.other();
    filters = loaded.reducer.isNamed();
    Table streamed = new Table(List.of(LongColumn.of()), new BitSet(), new int[0], fields);
    output =
        rows == null
            ? null
            : rows.open(side.of(streamed, loaded.table), side.of(loaded.table, streamed));
  }

  @Override
  public boolean accept(RowBatch batch, Table keys) {
    long start = System.nanoTime();
    int rows = batch.rows();
    reserve(rows);
    long[] codes = keys.hasIntegerKey() ? keys.integerKey().values() : hashes;
    if (!keys.hasIntegerKey()) {
      keys.codes(0, rows, codes);
    }
    lookUp(loaded.built.probedBy(keys), codes, rows);
    BitSet nulls = keys.nulls();
    for (int row = nulls.nextSetBit(0); row >= 0 && row < rows; row = nulls.nextSetBit(row + 1)) {
      found[row] = JoinTable.ABSENT;
    }
    loaded.markMatched(found, rows);
    filters = loaded.reducer.pays(found, rows);
    if (type.emitsPairs() || type.tracksMatches(side)) {
      if (output != null) {
        fetchFields(batch);
      }
      emit(codes, rows);
    }
    inputRows += rows;
    batchNanos += System.nanoTime() - start;
    return anyFound(rows);
  }

  @Override
  public void accept(int[] left, int[] right, int count) {
    outputRows += count;
    if (output != null) {
      output.accept(left, right, count);
    }
  }

  @Override
  public void finish() {
    if (output != null) {
      output.finish();
    }
  }

  private void reserve(int rows) {
    if (rows > found.length) {
      int room = Math.max(rows, 2 * found.length);
      everyRow = IntStream.range(0, room).toArray();
      found = new int[room];
      chosen = new int[room];
      hashes = new long[loaded.table.hasIntegerKey() ? 0 : room];
      passed = new Run(new long[room], new int[room], 0, 0);
    }
  }

  /** Fills {@code found} by row. */
  private void lookUp(JoinTable table, long[] codes, int rows) {
    KeyFilter filter = filters ? loaded.reducer.filter() : null;
    if (filter == null) {
      lookUp(table, codes, everyRow, rows, found);
      return;
    }
    if (prober == null) {
      prober = filter.prober();
    }
    int count = 0;
    for (int from = 0; from < rows; from += prober.batch()) {
      int some = prober.select(codes, from, Math.min(prober.batch(), rows - from), chosen);
      for (int i = 0; i < some; i++, count++) {
        passed.codes()[count] = codes[chosen[i]];
        passed.values()[count] = chosen[i];
      }
    }
    lookUp(table, passed.codes(), passed.values(), count, chosen);
    Arrays.fill(found, 0, rows, JoinTable.ABSENT);
    for (int i = 0; i < count; i++) {
      found[passed.values()[i]] = chosen[i];
    }
  }

  private void lookUp(JoinTable table, long[] codes, int[] rows, int count, int[] results) {
    for (int from = 0; from < count; from += Run.BATCH) {
      kernel.lookUp(table, new Run(codes, rows, from, Math.min(from + Run.BATCH, count)), results);
    }
  }

  private void fetchFields(RowBatch batch) {
    long start = System.nanoTime();
    int rows = batch.rows();
    if (!asksForFew || (type.emitsPairs() && type.keepsUnmatched(side))) {
      fields.batch = batch.fields(everyRow, rows);
    } else {
      int flip = type.keepsUnmatched(side) ? 1 : 0;
      int count = 0;
      for (int row = 0; row < rows; row++) {
        chosen[count] = row;
        count += JoinTable.isFound(found[row]) ^ flip;
      }
      fields.batch = batch.fields(chosen, count);
    }
    decodingNanos += System.nanoTime() - start;
  }

  private void emit(long[] codes, int rows) {
    for (int from = 0; from < rows; from += Run.BATCH) {
      Run some = new Run(codes, everyRow, from, Math.min(from + Run.BATCH, rows));
      if (type.emitsPairs()) {
        kernel.emitPairs(loaded.built, loaded.side, some, found, this);
      }
      if (type.tracksMatches(side)) {
        kernel.emitAlone(side, some, found, type, this);
      }
    }
  }

  private boolean anyFound(int rows) {
    for (int row = 0; row < rows; row++) {
      if (found[row] != JoinTable.ABSENT) {
        return true;
      }
    }
    return false;
  }
}
