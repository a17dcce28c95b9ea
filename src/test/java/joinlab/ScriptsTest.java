package joinlab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The scripts in a checkout of their own, whose mvn and java only record how they were called. */
class ScriptsTest {
  private static final String MVN =
      """
      echo "$*" >>builds
      [[ ! -e broken ]] || { echo 'a compiler error'; exit 1; }
      libraries=${!#}
      echo library.jar >"${libraries#*=}"
      touch "$(dirname "${libraries#*=}")/../joinlab-plain.jar"
      """;
  private static final String JAVA =
      """
      printf '%s\\n' "LC_ALL=${LC_ALL:-}" "SPARK_LOCAL_IP=${SPARK_LOCAL_IP:-}" "$@"
      exit "${STATUS:-0}"
      """;

  private record Call(int status, List<String> words, String err) {}

  @TempDir Path folder;
  private Path checkout;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void makeCheckout() throws IOException {
    checkout = folder.toRealPath().resolve("my checkout");
    for (String name : List.of("scripts", "src/main", "src/spark", "bin")) {
      Files.createDirectories(checkout.resolve(name));
    }
    for (String script : List.of("scripts/joinlab", "scripts/plot", "scripts/reproduce")) {
      Files.copy(Path.of(script), checkout.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.createFile(checkout.resolve("pom.xml"));
    program("mvn", MVN);
    program("java", JAVA);
    environment.put("PATH", checkout.resolve("bin") + ":" + System.getenv("PATH"));
  }

  @Test
  void passesArgumentsOptionsAndTheStatusThrough() throws Exception {
    environment.putAll(Map.of("JOINLAB_OPTS", "-Xmx1g -ea", "STATUS", "2"));
    Call call = run("joinlab", "join", "a b.csv", "*", "");
    assertThat(call.status()).isEqualTo(2);
    assertThat(call.words())
        .contains("LC_ALL=C.UTF-8")
        .endsWith(
            "-Xmx1g",
            "-ea",
            "-cp",
            checkout + "/target/launcher/joinlab.jar:library.jar",
            "joinlab.cli.Main",
            "join",
            "a b.csv",
            "*",
            "");
  }

  @Test
  void buildsOnceAndAgainAfterAChange() throws Exception {
    List<Process> together = List.of(start("joinlab", "list"), start("joinlab", "list"));
    for (Process process : together) {
      assertThat(finish(process).status()).isZero();
    }
    assertThat(run("joinlab").err()).isEmpty();
    assertThat(builds()).hasSize(1);
    Files.setLastModifiedTime(checkout.resolve("target/launcher/stamp"), FileTime.fromMillis(0));
    assertThat(run("joinlab").err()).contains("building");
    assertThat(builds()).hasSize(2);
  }

  @Test
  void aFailedBuildShowsItsLogAndIsTriedAgain() throws Exception {
    Path broken = Files.createFile(checkout.resolve("broken"));
    Call failed = run("joinlab", "list");
    assertThat(failed.status()).isEqualTo(1);
    assertThat(failed.err()).contains("a compiler error");
    assertThat(failed.words()).isEmpty();
    Files.delete(broken);
    assertThat(run("joinlab", "list").words()).endsWith("list");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          join a b --engine spark        | true
          join spark.csv b               | false
          run spark.yaml                 | true
          run plain.yaml                 | false
          reproduce                      | false
          reproduce --full               | true
          reproduce --only=race,spark    | true
          reproduce --full --only race   | false
          """)
  void buildsSparkOnlyForCommandsThatUseIt(String command, boolean spark) throws Exception {
    Files.writeString(folder.resolve("spark.yaml"), "set: {engine: spark}");
    Files.writeString(folder.resolve("plain.yaml"), "title: Without Spark");
    Call call = run("joinlab", command.split(" "));
    assertThat(builds().get(0).contains("-Pspark")).isEqualTo(spark);
    assertThat(call.words().contains("SPARK_LOCAL_IP=127.0.0.1")).isEqualTo(spark);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          join --on=id a.csv b.parquet --out=a.csv   | 2 | true
          join --out large.csv a.csv a.csv --on id   | 1 | true
          join a.csv b.parquet --on id               | 4 | false
          join a.csv large.csv --on id               | 2 | false
          join a.csv c.csv.gz --on id --out a.csv    | 2 | false
          join a.csv folder.parquet --on id          | 2 | false
          join a.csv - --on id                       | 2 | false
          join a.csv a.csv --on id --partition hash  | 2 | false
          join a.csv a.csv --on id --repeat=3        | 2 | false
          advise a.csv a.csv --on id                 | 2 | false
          """)
  void leavesOutTheOptimisingCompilerOnlyForShortJoinsOnFewCores(
      String command, int cores, boolean leftOut) throws Exception {
    program("getconf", "echo " + cores);
    for (String name : List.of("a.csv", "b.parquet", "c.csv.gz")) {
      Files.writeString(folder.resolve(name), "id");
    }
    Files.createDirectory(folder.resolve("folder.parquet"));
    try (RandomAccessFile sparse = new RandomAccessFile(folder + "/large.csv", "rw")) {
      sparse.setLength(150_000_000);
    }
    Call call = run("joinlab", command.split(" "));
    assertThat(call.status()).isZero();
    assertThat(call.words().contains("-XX:TieredStopAtLevel=1")).isEqualTo(leftOut);
  }

  @Test
  void plotAndReproduceFindTheCheckoutThroughALink() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), checkout.resolve("scripts/plot"));
    assertThat(run(link.toString(), "a b", "--paper").words()).endsWith("plot", "a b", "--paper");
    assertThat(run("reproduce", "--out", "x").words())
        .endsWith("reproduce", "--configs", checkout + "/configs", "--out", "x");
  }

  private void program(String name, String body) throws IOException {
    Path file = Files.writeString(checkout.resolve("bin/" + name), "#!/usr/bin/env bash\n" + body);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds"));
  }

  private Call run(String script, String... arguments) throws Exception {
    return finish(start(script, arguments));
  }

  private Process start(String script, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, checkout.resolve("scripts").resolve(script).toString());
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.start();
  }

  private static Call finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Call(process.waitFor(), out.lines().toList(), err);
  }
}
