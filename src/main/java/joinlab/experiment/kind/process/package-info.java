/** The kind of case that times whole processes, from files to the answer. */
@NullMarked
package joinlab.experiment.kind.process;

import org.jspecify.annotations.NullMarked;
