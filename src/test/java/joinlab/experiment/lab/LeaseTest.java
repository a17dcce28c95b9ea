package joinlab.experiment.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import joinlab.relation.BadInputException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("databases")
class LeaseTest {
  @ParameterizedTest
  @ValueSource(strings = {"postgresql", "mariadb"})
  void aServerListensUntilItsLeaseEndsAndLeavesNoData(String kind) throws IOException {
    int port;
    try (Lease server =
        new Lease(
            List.of("scripts/database", "run", kind),
            Map.of("TMPDIR", "/tmp"),
            "JOINLAB_" + kind.toUpperCase(Locale.ROOT))) {
      port = URI.create(server.value().substring("jdbc:".length())).getPort();
      new Socket(InetAddress.getLoopbackAddress(), port).close();
      assertThat(Path.of("/tmp/joinlab-database-" + port)).isDirectory();
    }
    assertThat(Path.of("/tmp/joinlab-database-" + port)).doesNotExist();
    assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
        .isInstanceOf(ConnectException.class);
  }

  @Test
  void aScriptThatRefusesGivesItsReason() {
    assertThatThrownBy(
            () -> new Lease(List.of("scripts/database", "run", "oracle"), Map.of(), "UNSET"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("KIND is postgresql or mariadb");
  }
}
