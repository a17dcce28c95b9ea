/** Joined rows, written as a Parquet file. */
@NullMarked
package joinlab.source.parquet.write;

import org.jspecify.annotations.NullMarked;
