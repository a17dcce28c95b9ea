/** Parquet's values as the cells of rows: as text for CSV, or as they are stored. */
@NullMarked
package joinlab.source.parquet.cell;

import org.jspecify.annotations.NullMarked;
