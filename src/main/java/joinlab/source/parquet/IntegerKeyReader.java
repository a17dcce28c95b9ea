package joinlab.source.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.ColumnCursor;

/** Signed integers, which go from their pages straight into the keys' array. */
final class IntegerKeyReader implements KeyReader {
  private final ColumnCursor cursor;
  private final int width;
  private final long[] values;
  private final BitSet ownNulls = new BitSet();

  IntegerKeyReader(ColumnCursor cursor, int width, long[] values) {
    this.cursor = cursor;
    this.width = width;
    this.values = values;
  }

  @Override
  public KeyColumn read(long first, int rows, BitSet nulls) throws IOException {
    ownNulls.clear();
    for (int done = 0; done < rows; ) {
      int count = cursor.moveTo(first + done, rows - done);
      if (width == Long.BYTES && cursor.isPacked()) {
        ByteBuffer.wrap(cursor.values(), cursor.places()[0], count * width)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer()
            .get(values, done, count);
      } else {
        gather(done, count);
      }
      done += count;
    }
    // A NULL repeats a neighbour, so that it does not widen the column's range.
    int firstValue = ownNulls.nextClearBit(0);
    Arrays.fill(values, 0, firstValue, firstValue < rows ? values[firstValue] : 0);
    nulls.or(ownNulls);
    return new LongColumn(values, Long.BYTES, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public void convert(int[] rows, int count, CellWriter writer, Cells into) {
    into.convert(values, ownNulls, width, rows, count, writer);
  }

  private void gather(int first, int count) {
    byte[] bytes = cursor.values();
    int[] places = cursor.places();
    int[] entries = cursor.usesDictionary() ? cursor.entryPlaces() : null;
    for (int i = 0; i < count; i++) {
      int place = places[i];
      if (place == ColumnCursor.ABSENT) {
        ownNulls.set(first + i);
        values[first + i] = values[Math.max(0, first + i - 1)];
      } else {
        values[first + i] = Bytes.numberAt(bytes, entries == null ? place : entries[place], width);
      }
    }
  }
}
