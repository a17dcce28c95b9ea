package joinlab.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import joinlab.engine.KeyFacts;
import joinlab.engine.SparkOutput;
import joinlab.engine.SparkSite;
import joinlab.engine.SparkTables;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.join.DatabaseJoin;
import joinlab.experiment.kind.join.Forecasts;
import joinlab.experiment.kind.join.JoinRows;
import joinlab.experiment.kind.join.SparkRows;
import joinlab.io.Progress;
import joinlab.io.StandardStreams;
import joinlab.join.JoinOptions;
import joinlab.join.JoinResult;
import joinlab.join.Joiner;
import joinlab.relation.BadInputException;
import joinlab.relation.Quantities;
import joinlab.relation.Side;
import joinlab.result.Row;
import joinlab.source.ReadOptions;
import joinlab.source.ReadOptions.RowUse;
import joinlab.source.StreamedTables;
import joinlab.source.TableFiles;
import joinlab.source.TableSource;
import joinlab.source.key.LateKeysException;
import joinlab.source.key.StreamedKeys;
import joinlab.stream.StreamedJoin;
import joinlab.workload.Oracle;
import joinlab.workload.TablePair;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "join",
    description = "Join two tables.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class JoinCommand implements Callable<Integer> {
  private static final int MAX_REPEATS = 100_000;

  @Spec CommandSpec spec;
  @Mixin JoinArguments arguments;
  @Mixin JoinOutputs outputs;

  @Option(names = "--repeat", paramLabel = "N", description = "Run N times on the loaded tables.")
  Optional<String> repeat = Optional.empty();

  @Override
  public Integer call() throws IOException {
    JoinOptions options = arguments.joinOptions();
    long runs = Quantities.whole("--repeat", repeat.orElse("1"), 1, MAX_REPEATS);
    Optional<SparkSite> spark = arguments.engine.spark();
    List<Path> files = outputs.checked(arguments, spark);
    PrintWriter err = spec.commandLine().getErr();
    PrintWriter printed = spec.commandLine().getOut();
    for (Path output : files) {
      printed = StandardStreams.isStandardOutput(output) ? err : printed;
    }
    JoinSummary summary = new JoinSummary(options, printed);
    boolean remote = DatabaseJoin.applies(arguments.left(), arguments.right());
    JoinOptions local = remote ? DatabaseJoin.localOptions(options) : options;
    if (spark.isEmpty()
        && repeat.isEmpty()
        && outputs.stats.isEmpty()
        && StreamedJoin.suits(local)
        && streamed(options, reading(local), summary)) {
      return 0;
    }
    List<Row> rows =
        spark.isPresent()
            ? onSpark(spark.get(), options, runs, summary)
            : remote ? onDatabase(options, runs, summary) : onThreads(options, runs, summary);
    if (outputs.stats.isPresent()) {
      outputs.writeStats(rows);
      if (rows.stream().anyMatch(row -> row.status().isFault())) {
        err.println(
            "joinlab: the join's answer differs from the oracle's; see " + outputs.stats.get());
        return Failures.FAILED;
      }
    }
    return 0;
  }

  private ReadOptions reading(JoinOptions options) {
    RowUse unmeasured = outputs.out().isPresent() ? RowUse.WRITTEN : RowUse.COUNTED;
    RowUse use =
        outputs.stats.isPresent() || options.links().isPresent() ? RowUse.MEASURED : unmeasured;
    return arguments.readOptions().forRows(use).forJoin(options.type()).writtenTo(outputs.out());
  }

  /** False if nothing was written, and the tables must be loaded to read their keys aright. */
  private boolean streamed(JoinOptions options, ReadOptions reading, JoinSummary summary)
      throws IOException {
    boolean mayStartAgain = arguments.files().stream().noneMatch(StandardStreams::isPipe);
    boolean inPlace = outputs.out().isPresent() && StandardStreams.isStream(outputs.out().get());
    Consumer<String> notes = note -> JoinArguments.note(note, spec.commandLine().getErr());
    try {
      if (mayStartAgain && inPlace && StreamedKeys.needsPreview(reading)) {
        // Rows in a pipe cannot be taken back, so a count tries the keys first.
        stream(
            reading.forRows(RowUse.COUNTED),
            tables -> StreamedJoin.run(tables, options, null, note -> {}));
      }
      mayStartAgain &= !inPlace;
      stream(
          reading,
          tables ->
              summary.ofStreamed(
                  tables,
                  outputs.out().isEmpty()
                      ? StreamedJoin.run(tables, options, null, notes)
                      : outputs.written(
                          tables.schema(Side.LEFT),
                          tables.schema(Side.RIGHT),
                          tables.order(),
                          summary,
                          rows -> StreamedJoin.run(tables, options, rows, notes))));
      return true;
    } catch (LateKeysException e) {
      if (!mayStartAgain) {
        throw e;
      }
      notes.accept("only late rows show how to read the keys, so both tables are loaded");
      return false;
    }
  }

  private void stream(ReadOptions reading, Consumer<StreamedTables> join) throws IOException {
    try (TableSource left = TableSource.open(arguments.left(), Side.LEFT, reading);
        TableSource right = TableSource.open(arguments.right(), Side.RIGHT, reading);
        StreamedTables tables =
            new StreamedTables(left, right, reading, Runtime.getRuntime().maxMemory())) {
      join.accept(tables);
    }
  }

  /** Every run logs in and reads both tables, since the server's work is what it measures. */
  private List<Row> onDatabase(JoinOptions options, long runs, JoinSummary summary) {
    if (runs > 1 && arguments.files().stream().anyMatch(StandardStreams::isPipe)) {
      throw new BadInputException(
          "--repeat: beside a database, each run reads both tables, so neither can be a pipe");
    }
    JoinOptions local = DatabaseJoin.localOptions(options);
    List<Row> rows = new ArrayList<>();
    long[] nanos = new long[(int) runs];
    try (Joiner joiner = new Joiner(local)) {
      for (int i = 0; i < runs; i++) {
        boolean writes = i == 0 && outputs.out().isPresent();
        DatabaseJoin run =
            DatabaseJoin.run(
                arguments.left(),
                arguments.right(),
                reading(local),
                options,
                files ->
                    writes
                        ? outputs.written(files, joiner, local, summary)
                        : joiner.join(files.tables().left(), files.tables().right()));
        nanos[i] = run.nanos();
        if (outputs.stats.isPresent()) {
          Oracle oracle = Oracle.of(run.tables().left(), run.tables().right());
          rows.add(run.row(options, JoinRows.expected(oracle, oracle.answer(options.type()))));
        }
        if (i == runs - 1) {
          run.files()
              .notes()
              .forEach(note -> JoinArguments.note(note, spec.commandLine().getErr()));
          summary.ofDatabase(run, nanos);
        }
      }
    }
    return rows;
  }

  /** Returns the checked runs, if {@code --stats} asks for them. */
  private List<Row> onThreads(JoinOptions options, long runs, JoinSummary summary) {
    TableFiles files = arguments.read(reading(options), spec.commandLine().getErr());
    TablePair tables = TablePair.of(files);
    List<JoinResult> results;
    try (Joiner joiner = new Joiner(options)) {
      results =
          repeat(
              runs,
              summary,
              () -> outputs.written(files, joiner, options, summary),
              () -> joiner.join(tables.left(), tables.right()));
    }
    summary.ofLoaded(tables.left().rows(), tables.right().rows(), results);
    if (outputs.stats.isEmpty()) {
      return List.of();
    }
    Oracle oracle = Oracle.of(tables.left(), tables.right());
    ExpectedAnswer expected = JoinRows.expected(oracle, oracle.answer(options.type()));
    Forecasts forecasts = new Forecasts(tables);
    return results.stream()
        .map(
            result ->
                JoinRows.of(options, tables, result, expected).plus(forecasts.of(options, result)))
        .toList();
  }

  private List<Row> onSpark(SparkSite site, JoinOptions options, long runs, JoinSummary summary)
      throws IOException {
    try (SparkTables tables = arguments.read(site, outputs.out(), spec.commandLine().getErr())) {
      Supplier<JoinResult> writing =
          () -> {
            try {
              return tables.join(options, new SparkOutput(outputs.outName.orElseThrow()));
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          };
      List<JoinResult> results = repeat(runs, summary, writing, () -> tables.join(options));
      summary.ofSpark(tables.rows(Side.LEFT), tables.rows(Side.RIGHT), results);
      if (outputs.stats.isEmpty()) {
        return List.of();
      }
      KeyFacts facts = tables.facts(options.type());
      return results.stream().map(result -> SparkRows.of(options, result, facts)).toList();
    }
  }

  /** The first run writes the rows, if {@code --out} asks for them. */
  private List<JoinResult> repeat(
      long runs, JoinSummary summary, Supplier<JoinResult> writing, Supplier<JoinResult> counting) {
    summary.endReading();
    List<JoinResult> results = new ArrayList<>();
    try (Progress progress = Progress.start("Joining", runs > 1 ? runs : Progress.UNKNOWN)) {
      while (results.size() < runs) {
        results.add((results.isEmpty() && outputs.out().isPresent() ? writing : counting).get());
        progress.step();
      }
    }
    return results;
  }
}
