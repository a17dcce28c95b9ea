package joinlab.source.parquet.cell;

import java.io.IOException;
import java.util.Arrays;
import joinlab.source.parquet.page.ColumnCursor;

/** A column with one value to a row. Only the values of the rows asked for are converted. */
public final class FlatReader implements CellReader {
  private final ColumnCursor cursor;
  private final CellWriter writer;
  private final Cells cells;

  /** Each entry of the dictionary is converted once, when it is first met. */
  private long[] entrySpans = new long[0];

  public FlatReader(ColumnCursor cursor, CellWriter writer, Cells cells) {
    this.cursor = cursor;
    this.writer = writer;
    this.cells = cells;
  }

  @Override
  public Cells read(long first, int[] rows, int count) throws IOException {
    cells.startBatch(count);
    for (int from = 0; from < count; ) {
      int entries = cursor.moveTo(first + rows[from], rows[count - 1] - rows[from] + 1);
      int found = Arrays.binarySearch(rows, from, count, rows[from] + entries);
      int to = found < 0 ? -found - 1 : found;
      if (cursor.usesDictionary()) {
        pickEntries(rows, from, to);
      } else {
        pickValues(rows, from, to);
      }
      from = to;
    }
    return cells;
  }

  private void pickValues(int[] rows, int from, int to) {
    long[] spans = cells.spans();
    int[] places = cursor.places();
    byte[] values = cursor.values();
    int origin = rows[from];
    for (int i = from; i < to; i++) {
      int place = places[rows[i] - origin];
      spans[i] = place == ColumnCursor.ABSENT ? cells.absent() : convert(values, place);
    }
  }

  private void pickEntries(int[] rows, int from, int to) {
    int[] entryPlaces = cursor.entryPlaces();
    if (entrySpans.length != entryPlaces.length) {
      entrySpans = new long[entryPlaces.length];
    }
    long[] spans = cells.spans();
    int[] numbers = cursor.places();
    int origin = rows[from];
    for (int i = from; i < to; i++) {
      int number = numbers[rows[i] - origin];
      long span = number == ColumnCursor.ABSENT ? cells.absent() : entrySpans[number];
      if (span == 0) {
        span = convert(cursor.values(), entryPlaces[number]);
        entrySpans[number] = span;
        cells.keep();
      }
      spans[i] = span;
    }
  }

  private long convert(byte[] values, int place) {
    return cells.add(writer, values, place, cursor.length(values, place));
  }
}
