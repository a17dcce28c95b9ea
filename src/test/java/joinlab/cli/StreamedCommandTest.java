package joinlab.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import joinlab.source.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamedCommandTest {
  /** Enough for several chunks. */
  private static final int ROWS = 60_000;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''               | 7.0,x  | --keys number
          ''               | NA,x   | --null 'NA'
          ''               | 7,x,y  | has 3 fields
          ''               | 7,"x   | quote
          --keys number    | seven, | is no number
          """)
  void theLastRowOfAPipeStopsTheJoinAndLeavesNoFile(String options, String last, String message)
      throws Exception {
    String strays = last.startsWith("NA") ? "NA,b\n" : "";
    Path small = new Fixture(folder).file("small.csv", table(100, row -> "" + row) + strays);
    Path out = folder.resolve("out.csv");
    Path pipe = pipe("pipe", table(ROWS, row -> "" + row % 200) + last + "\n");

    Invocation run = join(pipe, small, ("--out " + out + " " + options).strip());

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("small.csv", "pipe");
  }

  @ParameterizedTest
  @CsvSource({"100, 60000, right", "60000, 100, left"})
  void theLongerOfTwoPipesIsStreamed(int leftRows, int rightRows, String streamed)
      throws Exception {
    Invocation run =
        join(
            pipe("a", table(leftRows, row -> "" + row)),
            pipe("b", table(rightRows, row -> "" + row)),
            "--type full");

    assertThat(run.out())
        .startsWith(ROWS + " rows from the full join of " + leftRows + " and " + rightRows)
        .contains("stream " + streamed)
        .containsPattern("total +[\\d.]+ ms: reading [\\d.]+ ms, joining [\\d.]+ ms, writing 0.0");
  }

  @Test
  void autoFiltersOnlyWhereFewRowsMatchALargeTable() {
    Fixture files = new Fixture(folder);
    Path small = files.file("small.csv", table(140_000, row -> "" + 50 * row));
    Path few = files.file("few.csv", table(300_000, row -> "" + (row + 1_000_000)));
    Path many = files.file("many.csv", table(300_000, row -> "" + 50 * (row / 3)));

    assertThat(join(small, few, "--type inner").out()).startsWith("6000 rows").contains("bloom");
    assertThat(join(small, many, "--type inner").out()).startsWith("300000 rows").contains("none");
  }

  @Test
  void keysThatChangeAfterThePreviewAreJoinedAsLoadedOnesAre() {
    Fixture files = new Fixture(folder);
    // More than the preview holds.
    String early = "id,text\n" + ("01/02/2024," + "x".repeat(200) + "\n").repeat(90_000);
    Path small = files.file("small.csv", "id\n2024-01-02\n");
    String options = "--keys number,date --type semi --out " + folder.resolve("out.csv");

    Invocation settled = join(files.file("a.csv", early + "01/13/2024,x\n"), small, options);
    assertThat(settled.out()).startsWith("90000 rows").contains("stream left");

    Path numbers = files.file("b.csv", early.replace("01/02/2024", "20240102") + "7,x\n");
    Invocation loaded = join(numbers, files.file("c.csv", "id\n20240102\n"), options);
    assertThat(loaded.out()).startsWith("90000 rows").contains("partition");
    assertThat(loaded.err()).contains("both tables are loaded");
  }

  private static String table(int rows, IntFunction<String> key) {
    return IntStream.range(0, rows)
        .mapToObj(row -> key.apply(row) + ",some text\n")
        .collect(joining("", "id,text\n", ""));
  }

  private Path pipe(String name, String text) throws IOException, InterruptedException {
    Path pipe = folder.resolve(name);
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    Thread writer =
        new Thread(
            () -> {
              try {
                Files.writeString(pipe, text);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    writer.setDaemon(true);
    writer.start();
    return pipe;
  }

  private static Invocation join(Path left, Path right, String options) {
    return Invocation.of(
        (Object[]) ("join " + left + " " + right + " --on id " + options).split(" "));
  }
}
