package joinlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher ignores a failed rehearsal, which would only show as slower starts. */
class RehearsalTest {
  @Test
  void everyCommandSucceeds(@TempDir Path folder) throws IOException {
    StringWriter log = new StringWriter();
    int status = Rehearsal.run(folder, false, new PrintWriter(log));
    assertThat(status).as("%s", log).isZero();
    assertThat(log.toString()).contains("10000 rows from");
  }
}
