/** Tables in database servers, and the reducers as conditions that the server applies. */
@NullMarked
package joinlab.source.database;

import org.jspecify.annotations.NullMarked;
