/** The bytes of Parquet's pages: their codecs and encodings, without regard to what values mean. */
@NullMarked
package joinlab.source.parquet.page;

import org.jspecify.annotations.NullMarked;
