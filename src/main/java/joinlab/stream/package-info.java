/** The join that loads only the smaller table, and passes the larger through in batches. */
@NullMarked
package joinlab.stream;

import org.jspecify.annotations.NullMarked;
