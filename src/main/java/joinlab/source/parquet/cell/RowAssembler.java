package joinlab.source.parquet.cell;

import java.util.Arrays;
import java.util.List;
import joinlab.relation.Payload;
import joinlab.source.parquet.page.Bytes;

/**
 * Some rows of a batch, each put together from its columns' cells only where it is copied to. A
 * length includes {@link Bytes#SLACK}, so that short cells are copied as whole words.
 */
public final class RowAssembler implements Payload {
  /** For each row of the batch that was chosen, its place among the cells. */
  private int[] cellOfRow = new int[0];

  private int[] lengths = new int[0];
  private byte[][] arrays = new byte[0][];
  private long[][] spans = new long[0][];
  private int lastComma;
  private int count;

  /** Valid until the next call. */
  public Payload assemble(List<Cells> columns, int[] rows, int chosen, Cells.Framing framing) {
    count = chosen;
    lastComma = framing == Cells.Framing.COMMAS && !columns.isEmpty() ? 1 : 0;
    if (count > 0 && cellOfRow.length <= rows[count - 1]) {
      cellOfRow = new int[2 * rows[count - 1] + 1];
      lengths = new int[cellOfRow.length];
    }
    number(rows);
    arrays = new byte[columns.size()][];
    spans = new long[columns.size()][];
    for (int column = 0; column < arrays.length; column++) {
      arrays[column] = columns.get(column).array();
      spans[column] = columns.get(column).spans();
      addLengths(spans[column]);
    }
    return this;
  }

  @Override
  public int length(int row) {
    return arrays.length == 0 ? 0 : lengths[cellOfRow[row]] + Bytes.SLACK;
  }

  @Override
  public int copy(int row, byte[] into, int start) {
    int cell = cellOfRow[row];
    int at = start;
    for (int column = 0; column < arrays.length; column++) {
      long span = spans[column][cell];
      Bytes.copy(arrays[column], (int) (span >>> Integer.SIZE), into, at, (int) span);
      at += (int) span;
    }
    return at - lastComma;
  }

  @Override
  public long bytes() {
    return Arrays.stream(lengths, 0, count).asLongStream().sum() - (long) count * lastComma;
  }

  private void number(int[] rows) {
    for (int cell = 0; cell < count; cell++) {
      cellOfRow[rows[cell]] = cell;
      lengths[cell] = 0;
    }
  }

  private void addLengths(long[] column) {
    for (int cell = 0; cell < count; cell++) {
      lengths[cell] += (int) column[cell];
    }
  }
}
