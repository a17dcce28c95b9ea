package joinlab.spark.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.cli.Main;
import joinlab.engine.SparkSite;
import joinlab.engine.SparkTables;
import joinlab.relation.BadInputException;
import joinlab.relation.JoinType;
import joinlab.source.ReadOptions;
import joinlab.source.TableFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' files must get on Spark what they get on threads. */
class FilesOnSparkTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"full", "anti"})
  void theCommandGivesTheRowsAndDigestOfThreads(String type) throws IOException {
    write("a.csv", "Report\nid;note\n 7 ;\"x;\"\"y\"\"\nz\"\n5;é\n;none\n7;again\n9;alone\n");
    write("b.csv", "ID,size\n7,1\n5,2\n\\N,3\n7,4\n8,5\n");
    assertThat(join(type, "--engine=spark", "--master=local[2]"))
        .hasSizeGreaterThan(3)
        .isEqualTo(join(type, "--engine=threads"));
  }

  @Test
  void selectedColumnsAreWrittenInTheirOrder() throws IOException {
    write("a.csv", "id,note,more\n7,\"x,y\",m\n9,alone,m\n");
    write("b.csv", "id,size\n7,1\n");
    assertThat(join("left", "--select=size,note", "--engine=spark", "--master=local[2]"))
        .endsWith(",alone", "1,\"x,y\"", "size,note");
  }

  /** Only a small sample is kept for the key rules, and few keys matter. */
  @ParameterizedTest
  @CsvSource({
    "1.5, 1.50, '', --keys number",
    "7.0~n/a, 7, '', --keys number",
    "Ab, aB, '', --ignore-case",
    "1.5, 1.50, number, ''",
    "oops, 1.5, number, 'is no number'"
  })
  void tablesTooLargeToKeepGetTheSameKeyRules(
      String leftKey, String rightKey, String keys, String refusal) throws IOException {
    Path left = write("a.csv", "id\n" + numbers(0) + leftKey.replace('~', '\n') + "\n");
    Path right = write("b.csv", "id\n" + numbers(100_000) + rightKey + "\n");
    ReadOptions options =
        ReadOptions.of(List.of("id"), keys.isEmpty() ? Map.of() : Map.of("keys", keys));
    Supplier<SparkTables> read =
        () -> StagedFiles.read(left, right, options, new SparkSite("local[2]", ""), 10, note -> {});
    if (refusal.isEmpty()) {
      try (SparkTables tables = read.get()) {
        assertThat(tables.facts(JoinType.INNER).answer().outputRows()).isEqualTo(1);
      }
    } else {
      assertThatThrownBy(() -> TableFiles.read(left, right, options)).hasMessageContaining(refusal);
      assertThatThrownBy(read::get)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining(refusal);
    }
  }

  private static String numbers(int from) {
    return IntStream.range(from + 10, from + 500)
        .mapToObj(number -> number + "\n")
        .collect(Collectors.joining());
  }

  private List<String> join(String type, String... engine) throws IOException {
    Path out = folder.resolve("out.csv");
    Path stats = folder.resolve("stats.csv");
    StringWriter printed = new StringWriter();
    String[] args =
        Stream.concat(
                Stream.of(
                    "join",
                    folder.resolve("a.csv"),
                    folder.resolve("b.csv"),
                    "--on",
                    "id",
                    "--type",
                    type,
                    "--out",
                    out,
                    "--stats",
                    stats),
                Stream.of(engine))
            .map(Object::toString)
            .toArray(String[]::new);
    assertThat(Main.run(new PrintWriter(printed), new PrintWriter(printed), args))
        .as(printed::toString)
        .isZero();
    List<String> row = Files.readAllLines(stats);
    String digest = row.get(1).split(",", -1)[List.of(row.get(0).split(",", -1)).indexOf("digest")];
    return Stream.concat(Stream.of(digest), Files.readAllLines(out).stream().sorted()).toList();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
