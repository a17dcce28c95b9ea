/** What differs between kinds of database server: their types, their SQL and their drivers. */
@NullMarked
package joinlab.source.database.dialect;

import org.jspecify.annotations.NullMarked;
