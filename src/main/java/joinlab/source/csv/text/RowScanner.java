package joinlab.source.csv.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the rows and fields of CSV text (RFC 4180, with any line end) where it lies in a byte
 * array. CSV libraries decode to characters, which a join would only have to encode again.
 *
 * <p>A backslash is data, and so is a quote inside an unquoted field. Spaces around a quoted field
 * are dropped, and so is a byte-order mark before a row, where concatenated files leave it.
 */
public final class RowScanner {
  /** Bounds what a quote that is never closed can swallow. */
  public static final int MAX_ROW_BYTES = 16 << 20;

  /** A field's bytes are its value, and need no quotes in comma-separated text. */
  private static final byte BARE = 0;

  /** They need quotes around them, and their own quotes are already doubled. */
  private static final byte ESCAPED = 1;

  /** They need quotes around them, and their own quotes doubled. */
  private static final byte UNESCAPED = 2;

  private final byte[] bytes;
  private final int end;
  private final Dialect dialect;
  private final byte delimiter;
  private final boolean quotes;
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private byte[] forms = new byte[16];
  private int fields;
  private boolean plain;
  private int at;
  private int rowStart;
  private int lines;
  private int linesBeforeRow;

  /** Scans the first {@code length} bytes, and writes a line end after them. */
  public RowScanner(byte[] bytes, int length, Dialect dialect) {
    this.bytes = bytes;
    this.end = length;
    this.dialect = dialect;
    this.delimiter = dialect.delimiter().symbol;
    this.quotes = dialect.quotes();
    bytes[length] = '\n';
  }

  /** Moves to the next row, if there is one. After a fault, it goes on from the next line. */
  public boolean next() {
    if (at >= end) {
      return false;
    }
    linesBeforeRow = lines;
    fields = 0;
    plain = true;
    rowStart = at;
    while (ByteSearch.isByteOrderMark(bytes, at)) {
      at += ByteSearch.MARK_BYTES;
    }
    int stop = at - 1;
    do {
      int start = stop + 1;
      stop = ByteSearch.nextSpecial(bytes, start, delimiter);
      if (endsField(stop)) {
        addField(start, stop, BARE);
      } else {
        plain = false;
        stop =
            quotes && bytes[stop] == '"' && onlySpaces(start, stop)
                ? quotedField(stop + 1)
                : awkwardField(start, stop);
      }
    } while (bytes[stop] == delimiter);
    if (stop - at > MAX_ROW_BYTES) {
      throw fault("the row is longer than the limit of " + (MAX_ROW_BYTES >> 20) + " MiB");
    }
    at = ByteSearch.afterLineEnd(bytes, stop);
    lines++;
    return true;
  }

  /** Reads the row that starts at a position, after so many lines. */
  public void readAt(int position, int linesBefore) {
    at = position;
    lines = linesBefore;
    next();
  }

  public int fields() {
    return fields;
  }

  /** The fields up to the last that holds more than spaces. */
  public int filledFields() {
    int filled = fields;
    while (filled > 0 && onlySpaces(starts[filled - 1], ends[filled - 1])) {
      filled--;
    }
    return filled;
  }

  /** Whether the row is {@code ""}: the only way to write a NULL in a table of one column. */
  public boolean isQuotedEmpty() {
    return fields == 1 && !plain;
  }

  public int start(int field) {
    return starts[field];
  }

  public int end(int field) {
    return ends[field];
  }

  /** Whether the bytes from {@link #start} to {@link #end} are the field's value as they stand. */
  boolean isLiteral(int field) {
    return forms[field] != ESCAPED;
  }

  public boolean hasUnquotedQuote() {
    for (int i = 0; i < fields; i++) {
      if (forms[i] == UNESCAPED && ByteSearch.nextQuote(bytes, starts[i], ends[i]) < ends[i]) {
        return true;
      }
    }
    return false;
  }

  public String value(int field) {
    return FieldText.value(bytes, starts[field], ends[field], !isLiteral(field));
  }

  public List<String> values() {
    String[] values = new String[fields];
    for (int field = 0; field < fields; field++) {
      values[field] = value(field);
    }
    return List.of(values);
  }

  public boolean followsByteOrderMark() {
    return ByteSearch.isByteOrderMark(bytes, rowStart);
  }

  /** Whether the row shows a writer that follows RFC 4180, and not just text with quotes in it. */
  public boolean escapes() {
    return quotes
        && !plain
        && !spansLines()
        && IntStream.range(0, fields)
            .filter(i -> starts[i] > rowStart && bytes[starts[i] - 1] == '"')
            .anyMatch(
                i ->
                    linesBeforeRow == 0
                        || value(i).chars().anyMatch(c -> c == '"' || c == delimiter));
  }

  public boolean spansLines() {
    return lines > linesBeforeRow + 1;
  }

  /**
   * False if a third of the row's lines, at least, hold text but too few delimiters for so many
   * fields. It spares most values of several lines a closer look.
   */
  public boolean mayBeRowsOf(int columns) {
    int wide = 0;
    int narrow = 0;
    int delimiters = 0;
    boolean text = false;
    // The line end after the text closes a last row that has none.
    for (int position = rowStart; position < at; position++) {
      byte symbol = bytes[position];
      if (symbol == delimiter) {
        delimiters++;
      } else if (symbol > ' ') {
        text = true;
      } else if (ByteSearch.isLineEnd(symbol)) {
        wide += delimiters + 1 >= columns ? 1 : 0;
        narrow += delimiters + 1 < columns && text ? 1 : 0;
        delimiters = 0;
        text = false;
      }
    }
    return wide > 2 * narrow;
  }

  /** A scanner of this row's text, to which quotes are data. */
  public RowScanner withoutQuotes() {
    int length = position() - rowStart;
    return new RowScanner(
        Arrays.copyOfRange(bytes, rowStart, rowStart + length + ByteSearch.SLACK),
        length,
        new Dialect(dialect.delimiter(), false));
  }

  /** Where the next row starts. */
  public int position() {
    return Math.min(at, end);
  }

  /** The lines before the next row. */
  public int lines() {
    return lines;
  }

  public int linesBeforeRow() {
    return linesBeforeRow;
  }

  /** Writes a field with the fewest quotes, or nothing if the row lacks it; returns its end. */
  public int copyField(int field, byte[] into, int at) {
    if (field >= fields) {
      return at;
    }
    return switch (forms[field]) {
      case BARE -> FieldText.copy(bytes, starts[field], ends[field], into, at);
      case ESCAPED -> FieldText.copy(bytes, starts[field] - 1, ends[field] + 1, into, at);
      default -> FieldText.quote(bytes, starts[field], ends[field], into, at);
    };
  }

  /** A fault at the row's first line. */
  public RowFault fault(String cause) {
    at = rowStart;
    while (!ByteSearch.isLineEnd(bytes[at])) {
      at++;
    }
    at = ByteSearch.afterLineEnd(bytes, at);
    lines = linesBeforeRow + 1;
    return new RowFault(linesBeforeRow, cause);
  }

  private int quotedField(int start) {
    byte form = BARE;
    int stop = ByteSearch.nextSpecial(bytes, start, delimiter);
    while (stop < end && (bytes[stop] != '"' || bytes[stop + 1] == '"')) {
      if (bytes[stop] == ',' || bytes[stop] != delimiter) {
        form = ESCAPED;
      }
      lines += ByteSearch.endsLine(bytes, stop) ? 1 : 0;
      stop = ByteSearch.nextSpecial(bytes, stop + (bytes[stop] == '"' ? 2 : 1), delimiter);
    }
    if (stop >= end) {
      throw fault(
          "a quote is not closed"
              + (end - start > MAX_ROW_BYTES
                  ? " within the limit of " + (MAX_ROW_BYTES >> 20) + " MiB a row"
                  : "")
              + "; if quotes are data, give --no-quotes");
    }
    addField(start, stop, form);
    do {
      stop++;
    } while (bytes[stop] == ' ');
    if (!endsField(stop)) {
      throw fault(
          "a quote is not closed, or text follows its closing quote; double the quotes inside a field, or give --no-quotes if quotes are data");
    }
    return stop;
  }

  /** An unquoted field that holds a quote or a comma. */
  private int awkwardField(int start, int firstSpecial) {
    int stop = firstSpecial;
    while (!endsField(stop)) {
      stop = ByteSearch.nextSpecial(bytes, stop + 1, delimiter);
    }
    addField(start, stop, UNESCAPED);
    return stop;
  }

  private boolean endsField(int position) {
    return bytes[position] == delimiter || ByteSearch.isLineEnd(bytes[position]);
  }

  private boolean onlySpaces(int from, int to) {
    int position = from;
    while (position < to && bytes[position] == ' ') {
      position++;
    }
    return position == to;
  }

  private void addField(int start, int stop, byte form) {
    if (fields == starts.length) {
      starts = Arrays.copyOf(starts, 2 * fields);
      ends = Arrays.copyOf(ends, 2 * fields);
      forms = Arrays.copyOf(forms, 2 * fields);
    }
    starts[fields] = start;
    ends[fields] = stop;
    forms[fields++] = form;
  }
}
