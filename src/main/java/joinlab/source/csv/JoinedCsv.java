package joinlab.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.relation.JoinType;
import joinlab.relation.Payload;
import joinlab.relation.Table;
import joinlab.source.Schema;
import joinlab.source.TableFiles;
import org.apache.commons.csv.CSVFormat;

/**
 * Streams joined rows as UTF-8 CSV, LEFT's columns first, in no fixed order. Each worker fills a
 * small buffer of its own, so memory does not grow with the output.
 */
public final class JoinedCsv implements RowOutput {
  /** Large enough to make system calls rare, and small enough to stay in a core's cache. */
  private static final int WRITE_BYTES = 1 << 18;

  /** While one worker writes, the others fill up to this much more before they wait. */
  private static final int BUFFER_BYTES = 4 * WRITE_BYTES;

  /** Rows whose bytes are fetched together, and which all stay in the nearest cache. */
  private static final int FETCHED_ROWS = 128;

  /** Two quotes and a line end, or a comma and a line end. */
  private static final int PUNCTUATION_BYTES = 3;

  private final Lock writing = new ReentrantLock();
  private final OutputStream out;
  private final int leftColumns;
  private final int rightColumns;

  private JoinedCsv(OutputStream out, int leftColumns, int rightColumns) {
    this.out = out;
    this.leftColumns = leftColumns;
    this.rightColumns = rightColumns;
  }

  /** Writes the header, if a table has one. Semi and anti joins have LEFT's columns alone. */
  public static JoinedCsv start(TableFiles files, JoinType type, OutputStream out)
      throws IOException {
    return start(files.left(), type.emitsPairs() ? files.right() : new Schema(0, List.of()), out);
  }

  /** Writes the header, if a table has one. */
  public static JoinedCsv start(Schema left, Schema right, OutputStream out) throws IOException {
    if (!left.names().isEmpty() || !right.names().isEmpty()) {
      Object[] names = Stream.concat(names(left), names(right)).toArray();
      out.write((CSVFormat.DEFAULT.format(names) + "\n").getBytes(UTF_8));
    }
    return new JoinedCsv(out, left.count(), right.count());
  }

  private static Stream<String> names(Schema table) {
    return table.names().isEmpty()
        ? IntStream.rangeClosed(1, table.count()).mapToObj(position -> "column" + position)
        : table.names().stream();
  }

  @Override
  public PairSink open(Table left, Table right) {
    return new Sink(left.payload(), right.payload());
  }

  private final class Sink implements PairSink {
    private final Payload left;
    private final Payload right;
    private byte[] buffer = new byte[0];
    private int at;

    /** Stored, so that the JIT keeps the reads that fetch the rows. */
    @SuppressWarnings("unused")
    private int fetched;

    Sink(Payload left, Payload right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public void accept(int[] leftRows, int[] rightRows, int count) {
      for (int from = 0; from < count; from += FETCHED_ROWS) {
        int to = Math.min(count, from + FETCHED_ROWS);
        fetched += leftRows[from] == NO_PARTNER ? 0 : left.prefetch(leftRows, from, to);
        fetched += rightRows[from] == NO_PARTNER ? 0 : right.prefetch(rightRows, from, to);
        for (int i = from; i < to; i++) {
          add(leftRows[i], rightRows[i]);
        }
        if (at >= WRITE_BYTES && writing.tryLock()) {
          writeAndUnlock();
        }
      }
    }

    @Override
    public void finish() {
      writing.lock();
      writeAndUnlock();
    }

    private void add(int leftRow, int rightRow) {
      int longest =
          (leftRow == NO_PARTNER ? leftColumns : left.length(leftRow))
              + (rightRow == NO_PARTNER ? rightColumns : right.length(rightRow))
              + PUNCTUATION_BYTES;
      if (at + longest > buffer.length) {
        makeRoom(longest);
      }
      int end = leftRow == NO_PARTNER ? nulls(leftColumns, at) : left.copy(leftRow, buffer, at);
      if (leftColumns > 0 && rightColumns > 0) {
        buffer[end++] = ',';
      }
      end = rightRow == NO_PARTNER ? nulls(rightColumns, end) : right.copy(rightRow, buffer, end);
      // An empty line would be read as no row.
      if (end == at) {
        buffer[end++] = '"';
        buffer[end++] = '"';
      }
      buffer[end] = '\n';
      at = end + 1;
    }

    private int nulls(int columns, int from) {
      int end = from + Math.max(0, columns - 1);
      Arrays.fill(buffer, from, end, (byte) ',');
      return end;
    }

    /** The buffer grows with the output, since a join may have a thousand workers. */
    private void makeRoom(int bytes) {
      if (at + bytes > BUFFER_BYTES) {
        finish();
      }
      if (at + bytes > buffer.length) {
        buffer = Arrays.copyOf(buffer, Math.max(at + bytes, Math.min(4 * at, BUFFER_BYTES)));
      }
    }

    private void writeAndUnlock() {
      try {
        out.write(buffer, 0, at);
        at = 0;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        writing.unlock();
      }
    }
  }
}
