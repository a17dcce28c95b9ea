package joinlab.source.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.source.ValueShape;
import joinlab.source.csv.text.RowScanner;

/**
 * Stops at a quoted field whose lines are rows. Two stray quotes, such as an opening quotation and
 * a later inch mark, make valid CSV of all that lies between them.
 */
final class SwallowedRows {
  private SwallowedRows() {}

  /** What one line would be as a row, if quotes were data. */
  private record Line(boolean fits, ValueShape key, boolean spaced) {
    static Line of(RowScanner line, CsvLayout layout) {
      boolean fits = line.fields() >= layout.columns() && line.filledFields() <= layout.columns();
      return new Line(
          fits,
          ValueShape.of(fits ? line.value(layout.firstKeyColumn()).replace("\"", "") : ""),
          line.fields() > 1 && line.value(1).startsWith(" "));
    }
  }

  /** For a row of several lines. */
  static void refuse(RowScanner row, CsvLayout layout, Side side) {
    if (!row.mayBeRowsOf(layout.columns())) {
      return;
    }
    List<Line> lines = new ArrayList<>();
    for (RowScanner line = row.withoutQuotes(); line.next(); ) {
      if (line.filledFields() > 0) {
        lines.add(Line.of(line, layout));
      }
    }
    long rows =
        IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).fits && (i == 0 || isLikeFirst(lines.get(i), lines, layout)))
            .count();
    // A few rows of a long stretch may be ragged.
    if (lines.size() > 1 && 3 * rows > 2L * lines.size()) {
      throw row.fault(
          "a quoted field runs over "
              + lines.size()
              + " lines that look like rows; give --no-quotes="
              + Names.of(side)
              + " if they are rows, or --quotes="
              + Names.of(side)
              + " if they are one value");
    }
  }

  private static boolean isLikeFirst(Line line, List<Line> lines, CsvLayout layout) {
    Line first = lines.get(0);
    if (layout.numericKey()) {
      return line.key.isNumeric() || line.key.equals(ValueShape.MISSING);
    } else if (line.key.equals(first.key)
        && !List.of(ValueShape.WORDS, ValueShape.MISSING).contains(line.key)) {
      return true;
    }
    // Words say little, so a writer that quotes well is trusted unless a whole row lies inside.
    boolean trusted = layout.escapes() && (lines.size() == 2 || layout.columns() == 1);
    // Prose, such as the second line of an address, has a space after its comma.
    return !trusted && (first.spaced || !line.spaced);
  }
}
