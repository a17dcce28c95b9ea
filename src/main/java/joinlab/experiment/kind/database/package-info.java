/** Joins with a table in a real PostgreSQL server, over a real link. */
@NullMarked
package joinlab.experiment.kind.database;

import org.jspecify.annotations.NullMarked;
