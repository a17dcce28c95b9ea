/** Delimited text as bytes: its encoding, its chunks, and where its rows and fields lie. */
@NullMarked
package joinlab.source.csv.text;

import org.jspecify.annotations.NullMarked;
