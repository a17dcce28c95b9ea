package joinlab.source.parquet.cell;

import java.io.IOException;
import java.io.UncheckedIOException;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.ColumnCursor;
import joinlab.source.parquet.page.ParquetFault;

/** Steps through a leaf of a nested column, one entry at a time. */
final class LeafEntries {
  private final ColumnCursor cursor;
  private long windowStart;
  private int windowSize;
  private int entry;

  LeafEntries(ColumnCursor cursor) {
    this.cursor = cursor;
  }

  boolean hasNext() {
    return entry < windowSize || cursor.remaining() > 0;
  }

  int definitionLevel() {
    return cursor.definitionLevel(current());
  }

  /** 0 after the last entry. */
  int repetitionLevel() {
    return hasNext() ? cursor.repetitionLevel(current()) : 0;
  }

  /** Moves on, and writes the entry's value if it has one. */
  boolean next(CellWriter writer, Bytes out) {
    int place = cursor.places()[current()];
    entry++;
    if (place == ColumnCursor.ABSENT) {
      return false;
    }
    int start = cursor.usesDictionary() ? cursor.entryPlaces()[place] : place;
    writer.write(cursor.values(), start, cursor.length(cursor.values(), start), out);
    return true;
  }

  void skip() {
    entry = current() + 1;
  }

  void skipRow() {
    ParquetFault.require(repetitionLevel() == 0, "its lists do not agree on where a row ends");
    do {
      skip();
    } while (repetitionLevel() > 0);
  }

  private int current() {
    if (entry == windowSize) {
      windowStart += windowSize;
      try {
        windowSize = cursor.moveTo(windowStart, Integer.MAX_VALUE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      entry = 0;
    }
    return entry;
  }
}
