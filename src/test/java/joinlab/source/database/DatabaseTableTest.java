package joinlab.source.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import joinlab.relation.BadInputException;
import joinlab.source.TableName;
import joinlab.workload.Workload;
import joinlab.workload.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTableTest {
  private static final String SERVER = "jdbc:postgresql://127.0.0.1:1/db";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ?user=u&password=secret#s.t | ?user=u | s.t | secret
          ?password=se#cr&et&user=u#t | ?user=u | t | se#cr&et
          ?password=secret#"a#b"."c d" | '' | "a#b"."c d" | secret
          ?password=secret&sslpassword=other&ssl=true#(select 1 # 2) | ?ssl=true | (select 1 # 2) | secret
          """)
  void keepsThePasswordApart(String given, String kept, String table, String password) {
    DatabaseTable name = DatabaseTable.parse(SERVER + given);

    assertThat(name).isEqualTo(new DatabaseTable(SERVER + kept, table));
    assertThat(Passwords.of(name.url())).containsEntry("password", password);
    assertThat(DatabaseTable.parse(name.toString())).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        SERVER + "?password=secret",
        SERVER + "?password=secret#a b",
        "jdbc:mariadb://u:secret@127.0.0.1/db#t",
        "postgres://u:secret@127.0.0.1/db#t",
        "mysql+pymysql://u:secret@127.0.0.1/db#t"
      })
  void refusesWithoutRepeatingTheUrl(String url) {
    assertThatThrownBy(() -> TableName.parse(url))
        .isInstanceOf(BadInputException.class)
        .hasMessageNotContaining("secret");
    assertThat(Passwords.hiddenIn("unmatched argument '" + url + "'")).doesNotContain("secret");
  }

  @Test
  void aSyntaxErrorShowsNoPartOfAPassword(@TempDir Path folder) throws IOException {
    String url = SERVER + "?password=" + "secret".repeat(10) + "\\q#t";
    Path file = Files.writeString(folder.resolve("w.yaml"), "right: {file: \"" + url + "\"}\n");

    assertThatThrownBy(() -> Yaml.read(file))
        .hasMessageContaining("unknown escape character q(113) at line 1, column")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aWorkloadHoldsNoPassword() {
    Workload workload =
        Workload.of(
            Map.of("left.file", "a.csv", "right.file", SERVER + "?password=secret#t", "on", "k"));

    assertThat(workload.toYaml() + workload.fields())
        .contains(SERVER + "#t")
        .doesNotContain("secret");
  }
}
