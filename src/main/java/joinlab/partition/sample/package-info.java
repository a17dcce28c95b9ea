/** Finding and counting single keys: in samples, in first rows, and in whole tables. */
@NullMarked
package joinlab.partition.sample;

import org.jspecify.annotations.NullMarked;
