package joinlab.source.csv;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.source.ValueShape;

/** What the first rows of data look like, and so whether another row looks like one of them. */
record ColumnShapes(List<Preview.PreviewRow> rows) {
  /** Years name the columns of many tables of numbers. */
  private static final Pattern YEAR = Pattern.compile("\\s*(19|20)\\d\\d\\s*");

  /** Database shells underline each name. */
  private static final Pattern RULE = Pattern.compile("\\s*[-=]+\\s*");

  /** Enough to show a column's shape; reading starts only after it is known. */
  private static final int ROWS = 32;

  static ColumnShapes of(Stream<Preview.PreviewRow> rows) {
    return new ColumnShapes(rows.limit(ROWS).toList());
  }

  /** Leaves out the rows that repeat the header. */
  static ColumnShapes below(Preview.PreviewRow header, Preview preview) {
    String names = String.join("\n", header.values());
    return of(
        preview.rows().stream()
            .filter(row -> row.line() > header.line())
            .filter(row -> !String.join("\n", row.values()).equalsIgnoreCase(names)));
  }

  /** Whether half of a column's values, at least, are numbers or dates. */
  boolean isNumeric(int column) {
    List<ValueShape> shapes = shapes(column).toList();
    long numeric = shapes.stream().filter(ValueShape::isNumeric).count();
    return numeric > 0 && 2 * numeric >= shapes.size();
  }

  /**
   * Whether the first row has words wherever the others have numbers, as a row of units does, or
   * only underlines the header.
   */
  boolean startsWithLabels(int keyColumn) {
    if (rows.size() < 2) {
      return false;
    }
    Preview.PreviewRow first = rows.get(0);
    if (first.filled() > 1 && first.values().stream().allMatch(RULE.asMatchPredicate())) {
      return true;
    }
    ColumnShapes rest = of(rows.stream().skip(1));
    int aboveNumbers = 0;
    for (int column = 0; column < first.filled(); column++) {
      ValueShape shape = ValueShape.of(first.value(column));
      if (!shape.equals(ValueShape.MISSING)
          && rest.shapes(column).allMatch(ValueShape::isNumeric)
          && rest.shapes(column).findAny().isPresent()) {
        if (shape.isNumeric()) {
          return false;
        }
        aboveNumbers++;
      }
    }
    // One word among numbers may be a value such as "pending", unless the row has no key either.
    return aboveNumbers >= (first.value(keyColumn).isBlank() ? 1 : 2)
        && (first.value(keyColumn).isBlank() || rest.isNumeric(keyColumn));
  }

  /** Positive if the row looks like data, negative if like names, and 0 if nothing tells. */
  int likeness(Preview.PreviewRow row) {
    return IntStream.range(0, row.filled()).map(column -> likeness(row, column)).sum();
  }

  /** The same for one field. */
  int likeness(Preview.PreviewRow row, int column) {
    String value = row.value(column);
    ValueShape shape = ValueShape.of(value);
    if (shape.equals(ValueShape.MISSING)
        || (YEAR.matcher(value).matches() && !values(column).allMatch(YEAR.asMatchPredicate()))) {
      return 0;
    }
    if (values(column).anyMatch(value::equals)) {
      return 1;
    }
    ValueShape usual = usualShape(column);
    if (usual.equals(ValueShape.WORDS)) {
      return 0;
    }
    return usual.equals(shape) ? 1 : -1;
  }

  private ValueShape usualShape(int column) {
    Map<ValueShape, Long> counts =
        shapes(column).collect(Collectors.groupingBy(shape -> shape, Collectors.counting()));
    long all = counts.values().stream().mapToLong(Long::longValue).sum();
    return counts.keySet().stream()
        .filter(shape -> 2 * counts.getOrDefault(shape, 0L) > all)
        .findAny()
        .orElse(ValueShape.WORDS);
  }

  private Stream<ValueShape> shapes(int column) {
    return values(column).map(ValueShape::of).filter(shape -> !shape.equals(ValueShape.MISSING));
  }

  private Stream<String> values(int column) {
    return rows.stream().map(row -> row.value(column));
  }
}
