package joinlab.experiment.kind.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import joinlab.experiment.kind.Trial;
import joinlab.relation.Answer;
import joinlab.result.Row;

/**
 * Starts a program and times it until it ends. Its output file is then read, checked and deleted.
 *
 * @param printedRows its first group is the number of joined rows in what the program prints
 * @param measures the result's cells, given what the program printed
 */
record ProcessTrial(
    List<String> command,
    Pattern printedRows,
    FileTask task,
    Path outputs,
    Function<String, Row> measures)
    implements Trial {

  /** The column for DuckDB's time without the start of its JVM and the loading of its library. */
  static final String QUERY_MS = "query_ms";

  /** Set by {@code scripts/joinlab} to its own path, so that JoinLab is timed as users start it. */
  private static final String LAUNCHER = "JOINLAB_LAUNCHER";

  static ProcessTrial joinLab(
      FileRecipe files, FileTask task, Path tables, Path outputs, List<String> options, Row cells) {
    List<String> command =
        Optional.ofNullable(System.getenv(LAUNCHER))
            .<List<String>>map(script -> new ArrayList<>(List.of(script)))
            .orElseGet(() -> java("joinlab.cli.Main"));
    command.addAll(task.arguments(files, tables, outputs));
    command.addAll(options);
    return new ProcessTrial(command, task.printedRows(), task, outputs, printed -> cells);
  }

  static ProcessTrial duckDb(String sql, int threads, FileTask task, Path outputs, Row cells) {
    // Its JVM does next to nothing, and these options start it soonest.
    List<String> command =
        java(DuckDbScript.class.getName(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");
    command.addAll(
        List.of("SET threads = " + threads, "SET preserve_insertion_order = false", sql));
    Pattern printed = Pattern.compile("(?m)^(\\d+)\\R(\\d+)$");
    return new ProcessTrial(
        command,
        printed,
        task,
        outputs,
        text -> cells.with(QUERY_MS, Row.millis(number(printed, 2, text))));
  }

  @Override
  public Outcome run() {
    try {
      long start = System.nanoTime();
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      int status = process.onExit().join().exitValue();
      long nanos = System.nanoTime() - start;
      if (status != 0) {
        throw new IllegalStateException("the process ended with status " + status + ": " + printed);
      }
      return new Outcome(answer(printed), nanos, () -> measures.apply(printed));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Answer answer(String printed) throws IOException {
    Optional<FileFormat> format = task.output();
    if (format.isEmpty()) {
      return new Answer(number(printedRows, 1, printed), 0);
    }
    Path joined = task.outputIn(outputs).orElseThrow();
    Answer written = FileRecipe.answerIn(format.get(), joined);
    Files.delete(joined);
    return written;
  }

  private static long number(Pattern pattern, int group, String printed) {
    Matcher found = pattern.matcher(printed);
    if (!found.find()) {
      throw new IllegalStateException("the process printed no answer: " + printed);
    }
    return Long.parseLong(found.group(group).replace(",", ""));
  }

  private static List<String> java(String mainClass, String... flags) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags));
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
    return command;
  }
}
