/** Real database servers and shaped links, which last no longer than the JVM that asked. */
@NullMarked
package joinlab.experiment.lab;

import org.jspecify.annotations.NullMarked;
