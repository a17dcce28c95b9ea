package joinlab.source.parquet.write;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.relation.RowFetcher;
import joinlab.relation.Table;
import joinlab.source.Schema;

/**
 * Streams joined rows as Parquet, in no fixed order. There is one row group under way for each
 * core, however many workers there are, so memory does not grow with the output.
 */
public final class JoinedParquet implements RowOutput {
  /** Before compression. Readers share a file's work by row groups, and writers hold one each. */
  private static final long GROUP_BYTES = 1 << 25;

  /** The row groups under way take about this part of the heap at most. */
  private static final int HEAP_PARTS = 16;

  private final FileAssembler file;
  private final BlockingDeque<RowGroupBuffer> idle = new LinkedBlockingDeque<>();

  /**
   * Either side may have no columns. {@code order} lists the file's, among LEFT's and then RIGHT's.
   */
  public JoinedParquet(Schema left, Schema right, List<Integer> order, OutputStream out)
      throws IOException {
    List<OutputColumn> columns = OutputColumn.of(left, right);
    file = new FileAssembler(columns, order, out);
    int cores = Runtime.getRuntime().availableProcessors();
    long bytes = Math.min(GROUP_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PARTS / cores);
    for (int core = 0; core < cores; core++) {
      idle.add(
          new RowGroupBuffer(columns, new RowSplitter(left), new RowSplitter(right), bytes, file));
    }
  }

  @Override
  public PairSink open(Table left, Table right) {
    RowFetcher leftFetcher = left.payload().fetcher();
    RowFetcher rightFetcher = right.payload().fetcher();
    return (leftRows, rightRows, count) ->
        add(leftFetcher, leftRows, rightFetcher, rightRows, count);
  }

  /** Writes the last rows and the footer, once the join has ended without a fault. */
  public void finish() throws IOException {
    for (RowGroupBuffer buffer : idle) {
      buffer.flush();
    }
    file.finish();
  }

  private void add(RowFetcher left, int[] leftRows, RowFetcher right, int[] rightRows, int count) {
    try {
      RowGroupBuffer buffer = idle.takeFirst();
      try {
        buffer.add(left, leftRows, right, rightRows, count);
      } finally {
        idle.addFirst(buffer);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
