package joinlab.source.parquet;

import java.io.IOException;
import java.util.BitSet;
import joinlab.relation.KeyColumn;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.cell.Cells;

/** One key column in one row group, for every row of each batch. */
interface KeyReader {
  /** The size of the columns that are lent, which must exceed a batch's. */
  int CAPACITY = ParquetScan.BATCH_ROWS + 1;

  /** The keys, in arrays that serve every batch. It adds the rows that are NULL to the set. */
  KeyColumn read(long first, int rows, BitSet nulls) throws IOException;

  /** Hands some of the batch's stored values on as a field, which spares reading them twice. */
  void convert(int[] rows, int count, CellWriter writer, Cells into);
}
