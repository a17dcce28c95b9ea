package joinlab.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import joinlab.source.csv.text.Delimiter;
import joinlab.source.csv.text.Dialect;
import joinlab.source.csv.text.RowFault;
import joinlab.source.csv.text.RowScanner;

/**
 * A file's first rows, as one dialect reads them. Empty and malformed rows are left out.
 *
 * @param fault the first malformed row, if no row comes before it
 * @param tidy whether every quote opens or closes a field, which suggests the right dialect
 * @param escapes whether some row shows a writer that follows RFC 4180
 */
record Preview(
    Dialect dialect,
    List<PreviewRow> rows,
    Optional<RowFault> fault,
    boolean tidy,
    boolean escapes) {
  /** More than any title block, and few enough to cost nothing. */
  private static final int ROWS = 200;

  /** Excel's way to name the delimiter, on a line of its own before the table. */
  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=(.)\"?[\r\n]");

  /**
   * One row's values.
   *
   * @param filled the values up to the last that is not blank
   * @param start where the row starts, in bytes; {@code end} is where the next one does
   */
  record PreviewRow(List<String> values, int filled, int start, int line, int end, int nextLine) {
    /** Empty beyond the row's end. */
    String value(int column) {
      return column < values.size() ? values.get(column) : "";
    }
  }

  static Optional<Delimiter> declaredDelimiter(byte[] head, int length) {
    Matcher line = DECLARATION.matcher(new String(head, 0, Math.min(length, Long.BYTES), UTF_8));
    return line.lookingAt() ? Delimiter.of(line.group(1)) : Optional.empty();
  }

  static Preview of(byte[] head, int length, Dialect dialect) {
    RowScanner scanner = new RowScanner(head, length, dialect);
    List<PreviewRow> rows = new ArrayList<>();
    Optional<RowFault> fault = Optional.empty();
    boolean declares = declaredDelimiter(head, length).isPresent();
    int untidy = 0;
    boolean escapes = false;
    while (rows.size() + untidy < ROWS && scanner.position() < length) {
      int start = scanner.position();
      try {
        scanner.next();
        if (scanner.filledFields() > 0 && !(declares && start == 0)) {
          rows.add(
              new PreviewRow(
                  scanner.values(),
                  scanner.filledFields(),
                  start,
                  scanner.linesBeforeRow() + 1,
                  scanner.position(),
                  scanner.lines() + 1));
          escapes = escapes || scanner.escapes();
          untidy += scanner.hasUnquotedQuote() ? 1 : 0;
        }
      } catch (RowFault e) {
        fault = rows.isEmpty() ? fault.or(() -> Optional.of(e)) : fault;
        untidy++;
      }
    }
    return new Preview(dialect, rows, fault, untidy == 0, escapes);
  }

  /** The share of rows that have the commonest number of fields above one. */
  double regularity() {
    Map<Integer, Long> widths =
        rows.stream()
            .map(row -> row.values().size())
            .filter(width -> width > 1)
            .collect(Collectors.groupingBy(width -> width, Collectors.counting()));
    return widths.isEmpty() ? 0 : Collections.max(widths.values()) / (double) rows.size();
  }

  boolean splitsFirstRow() {
    return !rows.isEmpty() && rows.get(0).values().size() > 1;
  }
}
