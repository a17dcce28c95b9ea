package joinlab.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.io.Compression;
import joinlab.relation.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compressed files and folders. */
class StoredFormsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"GZIP,gz", "ZSTD,zst", "BZIP2,bz2", "XZ,xz"})
  void allMembersAreReadAndEveryCutInsideOneIsRefused(Compression format, String extension)
      throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    append("id,x\n1,a\n", format, members);
    int firstMember = members.size();
    append("2,b\n", format, members);
    byte[] whole = members.toByteArray();
    Fixture files = new Fixture(folder);
    assertThat(rows(files.file("t.dat", whole))).containsExactly("1,a", "2,b");
    for (int length = 0; length < whole.length; length++) {
      Path cut = files.file("cut." + extension, Arrays.copyOf(whole, length));
      if (length != firstMember) {
        assertThatThrownBy(() -> rows(cut), "%d bytes", length)
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining(length == 0 ? "cut." : "cut short");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"GZIP", "ZSTD"})
  void aFileOfManyBlocksIsReadInOrderAndALateCutIsRefused(Compression format) throws IOException {
    List<String> rows = IntStream.range(0, 50_000).mapToObj(i -> i + "," + "x".repeat(60)).toList();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    append("id,x\n" + String.join("\n", rows), format, packed);
    byte[] whole = packed.toByteArray();
    Fixture files = new Fixture(folder);
    assertThat(rows(files.file("whole", whole))).isEqualTo(rows);
    assertThatThrownBy(() -> rows(files.file("cut", Arrays.copyOf(whole, whole.length - 1))))
        .hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, Delta",
    "metadata/v2.metadata.json, Iceberg",
    "metadata/00001-5f2a.gz.metadata.json, Iceberg",
    ".hoodie/hoodie.properties, Hudi"
  })
  void aTableFormatIsRefusedFromInsideAndOutside(String log, String format) throws IOException {
    Fixture table = new Fixture(folder.resolve("lake/t"));
    table.file("data/day/part.csv", "id\n1\n");
    table.file(log, "{}");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("lake/t/data"));
    Files.createSymbolicLink(
        Files.createDirectory(folder.resolve("links")).resolve("day"), folder.resolve("link/day"));
    for (String given : List.of("lake", "lake/t", "lake/t/data/day", "link", "links")) {
      assertThatThrownBy(() -> rows(folder.resolve(given)))
          .hasMessageContainingAll(format, "export");
    }
  }

  @Test
  void partitionsAreListedWhateverTheirNameAndALostPartIsRefused() throws IOException {
    Fixture table = new Fixture(folder.resolve("_t"));
    Path part = table.file("_source=a/part", "");
    table.file("_temporary/0/part", "");
    table.file("_source=a_$folder$", "");
    assertThat(PartFiles.of(table.folder())).containsExactly(part);
    Files.createSymbolicLink(table.folder().resolve("lost"), folder.resolve("nowhere"));
    assertThatThrownBy(() -> PartFiles.of(table.folder()))
        .hasMessageContaining("lost: no such file");
  }

  private static void append(String text, Compression format, OutputStream to) throws IOException {
    try (OutputStream out = format.compress(to)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private List<String> rows(Path table) {
    Path other = new Fixture(folder).file("other.csv", "id\n1\n");
    return Fixture.rows(TableFiles.read(table, other, Fixture.options("id")).tables().left());
  }
}
