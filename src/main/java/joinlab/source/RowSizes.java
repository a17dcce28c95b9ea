package joinlab.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import joinlab.relation.PagedPayload;
import joinlab.relation.Payload;
import joinlab.relation.Table;
import joinlab.relation.wire.RepeatedKeys;

/**
 * The widths of a table's rows, for a model that needs nothing else of them. It keeps a sample of
 * the rows, and adds up the lengths of all where the source knows them without decoding.
 */
public final class RowSizes {
  /** A smaller table is loaded in less time than its code takes to compile. */
  private static final long SMALL_BYTES = 16 << 20;

  /**
   * One batch's share.
   *
   * @param bound the sum of all rows' lengths, which may be upper bounds
   * @param sampleBound the same sum over the sampled rows
   */
  private record BatchSample(
      int rows, int[] sampled, PagedPayload.RowPage page, long bound, long sampleBound) {}

  /** Each row passes for one of the sampled. */
  private record ScaledPayload(Payload sample, int sampled, long bytes) implements Payload {
    @Override
    public int length(int row) {
      return sample.length(row % sampled);
    }

    @Override
    public int copy(int row, byte[] into, int at) {
      return sample.copy(row % sampled, into, at);
    }

    @Override
    public RepeatedKeys repeatedKeys() {
      return sample.repeatedKeys();
    }
  }

  private final TableSource source;
  private final Map<Long, BatchSample> batches = new ConcurrentSkipListMap<>();

  RowSizes(TableSource source) {
    this.source = source;
  }

  /** Whether a sample stands in for the table's rows, so that its bytes are an estimate. */
  public static boolean isEstimated(Table table) {
    return table.payload() instanceof ScaledPayload;
  }

  static boolean isWorthwhile(TableSource source) {
    return source.estimatedBytes().orElse(Long.MAX_VALUE) > SMALL_BYTES;
  }

  /** Any thread may call it. */
  void add(RowBatch batch) {
    int rows = batch.rows();
    int[] sampled = batch.sample();
    boolean lazy = source.decodesOnRequest();
    int[] asked = lazy ? sampled : TableScan.firstRows(rows);
    Payload fields = batch.fields(asked, asked.length);
    long bound = lazy ? rows : TableScan.lengths(fields, asked);
    long sampleBound = lazy ? sampled.length : TableScan.lengths(fields, sampled);
    batches.put(
        batch.position(),
        new BatchSample(rows, sampled, TableScan.page(fields, sampled), bound, sampleBound));
  }

  /** The table that was loaded from these batches, with rows that stand in for its own. */
  Table standIn(Table table, List<Integer> keyFields) {
    IntStream.Builder sampled = IntStream.builder();
    List<PagedPayload.RowPage> pages = new ArrayList<>();
    int first = 0;
    long bound = 0;
    long sampleBound = 0;
    for (BatchSample batch : batches.values()) {
      for (int row : batch.sampled()) {
        sampled.add(first + row);
      }
      pages.add(batch.page());
      first += batch.rows();
      bound += batch.bound();
      sampleBound += batch.sampleBound();
    }
    int[] rows = sampled.build().toArray();
    if (rows.length == 0) {
      return table;
    }
    Table keys = table.select(rows, rows.length);
    Table sample = new Table(keys.keys(), keys.nulls(), keys.tags(), new PagedPayload(pages));
    Payload fields = RepeatedKeys.in(sample, keyFields).payload();
    long bytes = Math.round((double) fields.bytes() / Math.max(1, sampleBound) * bound);
    return new Table(
        table.keys(), table.nulls(), table.tags(), new ScaledPayload(fields, rows.length, bytes));
  }
}
