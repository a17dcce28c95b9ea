package joinlab.source.parquet.cell;

import java.io.IOException;

/** One of a table's columns in one row group. */
@FunctionalInterface
public interface CellReader {
  /**
   * The cells of some rows, valid until the next call. Rows ascend within a call, and from one call
   * to the next.
   *
   * @param first the row of the row group from which {@code rows} are counted
   */
  Cells read(long first, int[] rows, int count) throws IOException;
}
