/** The connection to a server: its snapshot, its bytes, and its end where the server is silent. */
@NullMarked
package joinlab.source.database.link;

import org.jspecify.annotations.NullMarked;
