package joinlab.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.stream.Stream;
import joinlab.relation.BadInputException;
import joinlab.relation.JoinType;
import joinlab.source.csv.text.RowScanner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MalformedFilesTest {
  private static final String GOOD = "id,x\n1,a\n";

  @TempDir Path folder;

  static Stream<Arguments> refused() {
    return Stream.of(
        Arguments.of("id,x\n1,a\n2,b,c\n", "id", "line 3: the row has 3 fields"),
        Arguments.of(
            "Title\r\n\r\nid,x\r\n1,\"a\r\nb\"\r\n2,b,c\r\n", "id", "line 6: the row has 3 fields"),
        Arguments.of("id,x\n1,a\n2,\"b\n3,c\n", "id", "line 3: a quote is not closed"),
        Arguments.of("id,x\n1,\"a\n2,\"b\"\n", "id", "line 2: a quote is not closed"),
        Arguments.of("id,\"x\n1,a\n", "id", "line 1: a quote is not closed"),
        Arguments.of(
            "key,x\n1,a\n", "id", "line 1: no column is named 'id'; the columns are 'key', 'x'"),
        Arguments.of("id,id\n1,2\n", "id", "columns 1 and 2 are both named 'id'"),
        Arguments.of("Title\nid;x\n1;a\n", "1", "line 2: the row has 2 fields"),
        Arguments.of(GOOD, "3=1", "there is no column 3"),
        Arguments.of(GOOD, "0=1", "there is no column 0"),
        Arguments.of("1,5;2\n3,5;4\n", "1", "--delimiter"),
        Arguments.of("PK\3\4\24\0\6\0", "id", "not CSV text"),
        Arguments.of("\n\n", "id", "it is empty"));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void theRefusalNamesFileLineAndCause(String text, String on, String message) {
    assertThatThrownBy(() -> new Fixture(folder).read(text, GOOD, on))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("left.csv", message);
  }

  @Test
  void theFirstFaultOfALongFileHasItsOwnLine() {
    String rows = "1,\"a\r\nb\"\r\n".repeat(200_000);
    assertThatThrownBy(
            () -> new Fixture(folder).read("id,x\n" + rows + "2,b,c\n" + rows + "\"", GOOD, "id"))
        .hasMessageContaining("line 400002:");
    byte[] latin = ("id,x\n" + rows + "2,é\n").getBytes(Charset.forName("ISO-8859-1"));
    Path file = new Fixture(folder).file("latin.csv", latin);
    assertThatThrownBy(() -> TableFiles.read(file, file, Fixture.options("id")))
        .hasMessageContainingAll("line 400002:", "--encoding");
  }

  @Test
  void rowsMayBeLongUpToTheLimit() {
    String value = "x".repeat(RowScanner.MAX_ROW_BYTES - 2);
    assertThat(
            new Fixture(folder)
                .read(GOOD + "2," + value + "\n3,c\n", GOOD, "id")
                .tables()
                .left()
                .rows())
        .isEqualTo(3);
    assertThatThrownBy(() -> new Fixture(folder).read(GOOD + "2,x" + value + "\n", GOOD, "id"))
        .hasMessageContainingAll("line 3", "limit of 16 MiB");
  }

  @Test
  void aBackslashBeforeTheClosingQuoteIsData() {
    TableFiles files = new Fixture(folder).read("id,x\n\"C:\\\",a\n", "id,y\nC:\\,b\n", "id");
    assertThat(Fixture.joined(files, JoinType.INNER)).containsExactly("id,x,id,y", "C:\\,a,C:\\,b");
  }

  @Test
  void quotesCanBeDeclaredData() {
    TableFiles files =
        new Fixture(folder).read("id\tx\n1\t\"Weird\" Al\n", GOOD, "id", "no-quotes:true");
    assertThat(Fixture.rows(files.tables().left())).containsExactly("1,\"\"\"Weird\"\" Al\"");
  }

  @Test
  void aRepeatedHeaderIsSkippedAndNoted() {
    TableFiles files =
        new Fixture(folder).read("id,x\n1,a\nid,x\n2,x\n\uFEFF\"id\",\"x\"\n", GOOD, "id");
    assertThat(Fixture.rows(files.tables().left())).containsExactly("1,a", "2,x");
    assertThat(files.notes())
        .singleElement()
        .asString()
        .contains("line 3", "skipped", "such rows: 2");
  }

  @Test
  void tablesBeyondTheHeapAreRefusedBeforeTheirEnd() {
    Path file =
        new Fixture(folder)
            .file("big.csv", "id,x\n" + "1234,abcde\n".repeat(2_000_000) + "1,2,3\n");
    assertThatThrownBy(
            () ->
                TableFiles.read(
                    TableName.of(file), TableName.of(file), Fixture.options("id"), 32 << 20))
        .hasMessageContainingAll("heap is 32 MiB", "-Xmx", "--engine spark");
  }
}
