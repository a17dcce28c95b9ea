package joinlab.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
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
  private static final int BUFFER_BYTES = 1 << 16;

  /** Two quotes and a line end, or a comma and a line end. */
  private static final int PUNCTUATION_BYTES = 3;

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

  private synchronized void write(byte[] bytes, int length) {
    try {
      out.write(bytes, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private final class Sink implements PairSink {
    private final Payload left;
    private final Payload right;
    private byte[] buffer = new byte[0];
    private int at;

    Sink(Payload left, Payload right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public void accept(int[] leftRows, int[] rightRows, int count) {
      for (int i = 0; i < count; i++) {
        boolean hasLeft = leftRows[i] != NO_PARTNER;
        boolean hasRight = rightRows[i] != NO_PARTNER;
        reserve(
            (hasLeft ? left.length(leftRows[i]) : leftColumns)
                + (hasRight ? right.length(rightRows[i]) : rightColumns)
                + PUNCTUATION_BYTES);
        int start = at;
        if (hasLeft) {
          at = left.copy(leftRows[i], buffer, at);
        } else {
          repeat(',', leftColumns - 1);
        }
        repeat(',', leftColumns > 0 && rightColumns > 0 ? 1 : 0);
        if (hasRight) {
          at = right.copy(rightRows[i], buffer, at);
        } else {
          repeat(',', rightColumns - 1);
        }
        // An empty line would be read as no row.
        repeat('"', at == start ? 2 : 0);
        buffer[at++] = '\n';
      }
    }

    @Override
    public void finish() {
      write(buffer, at);
      at = 0;
    }

    private void repeat(char symbol, int times) {
      for (int i = 0; i < times; i++) {
        buffer[at++] = (byte) symbol;
      }
    }

    private void reserve(int bytes) {
      if (at + bytes > buffer.length) {
        finish();
        buffer = bytes > buffer.length ? new byte[Math.max(bytes, BUFFER_BYTES)] : buffer;
      }
    }
  }
}
