package joinlab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import joinlab.source.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,pet                     | name,pet Ann,"cat,""old""\"
          PET,name,right.3             | pet,name,note "cat,""old""\",Ann,r1
          note --select id             | note,note,id l1,r1,1
          pet --type left              | pet "cat,""old""\" ""
          id,name --type right         | id,name 1,Ann 3,
          id --type full               | id,id 1,1 2, ,3
          right.note,left.*            | note,id,name,note r1,1,Ann,l1
          note,name --type anti        | note,name l2,Bo
          """)
  void writesTheNamedColumnsInTheirOrder(String options, String lines) throws IOException {
    for (String engine : List.of("", " --repeat 2", " --placement sites")) {
      Path out = folder.resolve("out.csv");
      Invocation run = join(out, "--select " + options + engine);

      assertThat(run.status()).as(run.err()).isZero();
      assertThat(Files.readAllLines(out))
          .startsWith(lines.split(" ")[0])
          .containsExactlyInAnyOrder(lines.split(" "));
    }
  }

  @Test
  void parquetHasThemInThatOrderToo() throws IOException {
    Path parquet = folder.resolve("out.parquet");
    Path again = folder.resolve("again.csv");
    join(parquet, "--select right.note,name,right.id");

    Invocation.of("join", parquet, parquet, "--on", "name", "--type", "semi", "--out", again);

    assertThat(Files.readAllLines(again)).containsExactly("note,name,id", "r1,Ann,1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nme             | 'nme' is in neither table
          left.pet        | no column is named 'pet'
          2               | as in left.2
          right.9         | positions run from 1 to 3
          id,,name        | a name is empty
          pet --type semi | LEFT's columns alone
          """)
  void refusesWhatItCannotFind(String options, String message) {
    Path out = folder.resolve("out.csv");

    Invocation run = join(out, "--select " + options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(out).doesNotExist();
  }

  private Invocation join(Path out, String options) {
    Fixture files = new Fixture(folder);
    Path left = files.file("left.csv", "id,name,note\n1,Ann,l1\n2,Bo,l2\n");
    Path right = files.file("right.csv", "id,pet,note\n1,\"cat,\"\"old\"\"\",r1\n3,dog,r3\n");
    return Invocation.of(
        Stream.concat(
                Stream.of("join", left, right, "--on", "id", "--out", out),
                Stream.of(options.split(" ")))
            .toArray());
  }
}
