package joinlab.source.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import joinlab.relation.FillerPayload;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.ReadOptions;
import joinlab.source.csv.text.RowFault;
import joinlab.source.csv.text.RowScanner;
import joinlab.source.csv.text.TextChunk;
import org.jspecify.annotations.Nullable;

/**
 * One thread's parser. It finds a chunk's rows by masks, reads the few irregular ones in full to
 * judge them, and takes out the keys. All its arrays serve the next chunk too.
 */
final class ChunkParser {
  /**
   * One chunk's keys, in a table that may have more rows than the chunk.
   *
   * @param notes what is to be said about some rows, or about rows that were skipped
   */
  record Parsed(Table keys, int rows, int lines, Map<String, OddRows.Tally> notes) {}

  private final TextChunk chunk;
  private final ChunkRows rows;
  private final ReadOptions options;
  private final Side side;
  private final boolean doubtsQuotes;
  private final List<KeyFields> keys = new ArrayList<>();
  private final BitSet nulls = new BitSet();
  private int[] tags = new int[0];
  private @Nullable OddRows oddRows;

  /** Marks each key column in {@code trimmed} once it has changed one of its keys. */
  ChunkParser(TextChunk chunk, ReadOptions options, Side side, boolean[] trimmed) {
    this.chunk = chunk;
    this.options = options;
    this.side = side;
    doubtsQuotes = options.quotes(side).isEmpty();
    rows = new ChunkRows(chunk, trimmed.length);
    for (int key = 0; key < trimmed.length; key++) {
      keys.add(new KeyFields(chunk, options.nullTexts(), trimmed, key));
    }
  }

  /** The rows of data in the chunk that was parsed last. */
  ChunkRows rows() {
    return rows;
  }

  /** Throws a {@link RowFault} at the first malformed row. */
  Parsed parse(CsvFile file) {
    CsvLayout layout = file.layout();
    if (oddRows == null || !oddRows.isFor(file)) {
      oddRows = new OddRows(file, chunk, options.keepsOddRows(side));
    }
    rows.find(layout);
    oddRows.markSuspects(rows);
    int lines = rows.hasIrregular() ? keepData(layout, oddRows) : rows.count();
    if (!chunk.words().isAscii()) {
      file.input().requireText(chunk.bytes(), chunk.length());
    }
    return new Parsed(readKeys(layout), rows.count(), lines, oddRows.notes());
  }

  /** Drops the rows that are no data, and returns the chunk's lines. */
  private int keepData(CsvLayout layout, OddRows odd) {
    RowScanner scanner = new RowScanner(chunk.bytes(), chunk.length(), layout.dialect());
    int lines = 0;
    int kept = 0;
    for (int row = 0; row < rows.count(); row++) {
      boolean keeps = true;
      if (rows.isIrregular(row)) {
        scanner.readAt(rows.start(row), lines);
        lines = scanner.lines();
        keeps = isData(scanner, layout) && odd.keeps(scanner);
        locateKeys(scanner, row, layout);
      } else {
        lines++;
      }
      if (keeps) {
        rows.move(row, kept++);
      }
    }
    rows.truncate(kept);
    return lines;
  }

  private boolean isData(RowScanner row, CsvLayout layout) {
    if (row.spansLines() && doubtsQuotes) {
      SwallowedRows.refuse(row, layout, side);
    }
    int filled = row.filledFields();
    if (filled > layout.columns()) {
      throw row.fault(
          "the row has "
              + filled
              + " fields, but the "
              + (layout.names().isEmpty() ? "first row" : "header")
              + " has "
              + layout.columns()
              + "; a value that holds a "
              + Names.of(layout.dialect().delimiter())
              + " needs quotes"
              + (filled <= layout.header().size() ? ", and a last column needs a name" : ""));
    }
    return filled > 0 || (layout.columns() == 1 && row.isQuotedEmpty());
  }

  private void locateKeys(RowScanner scanner, int row, CsvLayout layout) {
    for (int key = 0; key < keys.size(); key++) {
      int field = layout.keyColumns().get(key);
      boolean present = field < scanner.fields();
      rows.keyStarts(key)[row] = present ? scanner.start(field) : 0;
      rows.keyEnds(key)[row] = present ? scanner.end(field) : 0;
    }
  }

  private Table readKeys(CsvLayout layout) {
    if (tags.length != rows.capacity()) {
      tags = new int[rows.capacity()];
    }
    nulls.clear();
    List<KeyColumn> columns = new ArrayList<>();
    for (KeyFields key : keys) {
      columns.add(key.read(rows, layout, nulls));
    }
    if (columns.isEmpty()) {
      columns.add(LongColumn.of(new long[tags.length]));
    }
    return new Table(columns, nulls, tags, new FillerPayload(tags.length, 0));
  }
}
