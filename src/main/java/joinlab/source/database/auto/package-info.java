/** Chooses the reducer for a table in a database, from what the server can tell cheaply. */
@NullMarked
package joinlab.source.database.auto;

import org.jspecify.annotations.NullMarked;
