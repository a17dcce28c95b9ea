package joinlab.source.csv;

import java.util.stream.IntStream;
import joinlab.relation.Payload;
import joinlab.source.csv.text.ChunkMasks;
import joinlab.source.csv.text.Delimiter;
import joinlab.source.csv.text.FieldText;
import joinlab.source.csv.text.RowScanner;
import joinlab.source.csv.text.TextChunk;

/**
 * Some columns of a chunk's rows, where they lie. A copy has commas and the fewest quotes, and a
 * row that is already so is copied whole.
 */
final class ChunkFields implements Payload {
  /** Two quotes and a comma. */
  private static final int MOST_ADDED_PER_FIELD = 3;

  private final byte[] bytes;
  private final ChunkRows rows;
  private final ChunkMasks masks;
  private final int[] columns;
  private final boolean quotes;
  private final boolean wholeRows;
  private final boolean allPlain;
  private final RowScanner scanner;

  ChunkFields(TextChunk chunk, ChunkRows rows, CsvLayout layout, int[] columns) {
    this.rows = rows;
    this.columns = columns;
    bytes = chunk.bytes();
    masks = rows.masks();
    quotes = layout.dialect().quotes();
    boolean commas = layout.dialect().delimiter() == Delimiter.COMMA;
    wholeRows = commas && isEvery(columns, layout.columns());
    allPlain = commas && !chunk.words().mayHaveQuotes() && !rows.hasIrregular();
    if (!allPlain) {
      masks.findAwkward();
    }
    scanner = new RowScanner(bytes, chunk.length(), layout.dialect());
  }

  /** An upper bound, which is exact for a row that is copied whole. */
  @Override
  public int length(int row) {
    int length = rows.end(row) - rows.start(row);
    return isPlain(row) ? length : 2 * length + MOST_ADDED_PER_FIELD * columns.length;
  }

  @Override
  public int copy(int row, byte[] into, int at) {
    if (wholeRows && isPlain(row)) {
      return FieldText.copy(bytes, rows.start(row), rows.end(row), into, at);
    }
    return rows.isIrregular(row) ? copyScanned(row, into, at) : copyFields(row, into, at);
  }

  @Override
  public long bytes() {
    return IntStream.range(0, rows.count()).mapToLong(this::length).sum();
  }

  /** The row's values, in an array with a place for each column. */
  void decode(int row, String[] values) {
    if (rows.isIrregular(row)) {
      scanner.readAt(rows.start(row), 0);
      for (int i = 0; i < columns.length; i++) {
        values[i] = columns[i] < scanner.fields() ? scanner.value(columns[i]) : "";
      }
      return;
    }
    int end = 0;
    for (int i = 0; i < columns.length; i++) {
      int start = fieldStart(row, i, end);
      end = masks.fieldEnd(start);
      values[i] =
          isQuoted(start)
              ? FieldText.value(bytes, start + 1, end - 1, true)
              : FieldText.value(bytes, start, end, false);
    }
  }

  private static boolean isEvery(int[] columns, int count) {
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] != i) {
        return false;
      }
    }
    return columns.length == count;
  }

  private boolean isPlain(int row) {
    return allPlain
        || !(rows.isIrregular(row) || masks.needsQuotes(rows.start(row), rows.end(row)));
  }

  private boolean isQuoted(int start) {
    return quotes && bytes[start] == '"';
  }

  /** Goes on from the end of the column before, where that lies ahead of this one. */
  private int fieldStart(int row, int index, int previousEnd) {
    return index > 0 && columns[index] > columns[index - 1]
        ? masks.skipFields(previousEnd + 1, columns[index] - columns[index - 1] - 1)
        : masks.skipFields(rows.start(row), columns[index]);
  }

  private int copyFields(int row, byte[] into, int from) {
    int at = from;
    int end = 0;
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        into[at++] = ',';
      }
      int start = fieldStart(row, i, end);
      end = masks.fieldEnd(start);
      int quote = isQuoted(start) ? 1 : 0;
      if (allPlain || !masks.needsQuotes(start + quote, end - quote)) {
        at = FieldText.copy(bytes, start + quote, end - quote, into, at);
      } else if (quote > 0) {
        at = FieldText.copy(bytes, start, end, into, at);
      } else {
        at = FieldText.quote(bytes, start, end, into, at);
      }
    }
    return at;
  }

  private int copyScanned(int row, byte[] into, int from) {
    scanner.readAt(rows.start(row), 0);
    int at = from;
    for (int i = 0; i < columns.length; i++) {
      if (i > 0) {
        into[at++] = ',';
      }
      at = scanner.copyField(columns[i], into, at);
    }
    return at;
  }
}
