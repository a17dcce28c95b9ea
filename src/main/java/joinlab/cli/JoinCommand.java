package joinlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.engine.KeyFacts;
import joinlab.engine.SparkSite;
import joinlab.engine.SparkTables;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.join.Forecasts;
import joinlab.experiment.kind.join.JoinRows;
import joinlab.experiment.kind.join.SparkRows;
import joinlab.io.Outputs;
import joinlab.io.Progress;
import joinlab.io.StandardStreams;
import joinlab.io.TableOutput;
import joinlab.join.JoinOptions;
import joinlab.join.JoinResult;
import joinlab.join.Joiner;
import joinlab.relation.Quantities;
import joinlab.relation.Side;
import joinlab.result.Column;
import joinlab.result.ResultCsv;
import joinlab.result.Row;
import joinlab.source.ReadOptions.RowUse;
import joinlab.source.TableFiles;
import joinlab.source.csv.JoinedCsv;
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

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the joined rows as CSV or TSV, compressed if so named; - is standard output.")
  Optional<Path> out = Optional.empty();

  @Option(names = "--repeat", paramLabel = "N", description = "Run N times on the loaded tables.")
  String repeat = "1";

  @Option(
      names = "--stats",
      paramLabel = "FILE",
      description = "Check each run against the oracle, and write its result row.")
  Optional<Path> stats = Optional.empty();

  @Override
  public Integer call() throws IOException {
    JoinOptions options = arguments.joinOptions();
    long runs = Quantities.whole("--repeat", repeat, 1, MAX_REPEATS);
    List<Path> outputs = Stream.concat(out.stream(), stats.stream()).toList();
    Outputs.refuseClashes(arguments.files(), outputs);
    PrintWriter err = spec.commandLine().getErr();
    PrintWriter summary = spec.commandLine().getOut();
    for (Path output : outputs) {
      TableOutput.requireKnownFormat(output);
      summary = StandardStreams.isStandardOutput(output) ? err : summary;
    }
    Optional<SparkSite> spark = arguments.engine.spark();
    List<Row> rows =
        spark.isPresent()
            ? onSpark(spark.get(), options, runs, summary)
            : onThreads(options, runs, summary);
    if (stats.isPresent()) {
      List<Row> numbered =
          IntStream.range(0, rows.size())
              .mapToObj(run -> rows.get(run).with(Column.RUN, run + 1))
              .toList();
      TableOutput.write(stats.get(), csv -> csv.write(ResultCsv.results(numbered).getBytes(UTF_8)));
      if (rows.stream().anyMatch(row -> row.status().isFault())) {
        err.println("joinlab: the join's answer differs from the oracle's; see " + stats.get());
        return Failures.FAILED;
      }
    }
    return 0;
  }

  /** Returns the checked runs, if {@code --stats} asks for them. */
  private List<Row> onThreads(JoinOptions options, long runs, PrintWriter summary)
      throws IOException {
    TablePair tables;
    List<JoinResult> results;
    try (Joiner joiner = new Joiner(options)) {
      RowUse unmeasured = out.isPresent() ? RowUse.WRITTEN : RowUse.COUNTED;
      RowUse use = stats.isPresent() || options.links().isPresent() ? RowUse.MEASURED : unmeasured;
      TableFiles files =
          arguments.read(arguments.readOptions().forRows(use), spec.commandLine().getErr());
      tables = TablePair.of(files);
      results =
          repeat(
              runs,
              csv ->
                  joiner.join(
                      tables.left(), tables.right(), JoinedCsv.start(files, options.type(), csv)),
              () -> joiner.join(tables.left(), tables.right()));
    }
    JoinSummary.print(
        options,
        tables.left().rows(),
        tables.right().rows(),
        results,
        "over emulated links",
        summary);
    if (stats.isEmpty()) {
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

  private List<Row> onSpark(SparkSite site, JoinOptions options, long runs, PrintWriter summary)
      throws IOException {
    try (SparkTables tables = arguments.read(site, spec.commandLine().getErr())) {
      List<JoinResult> results =
          repeat(runs, csv -> tables.join(options, csv), () -> tables.join(options));
      JoinSummary.print(
          options,
          tables.rows(Side.LEFT),
          tables.rows(Side.RIGHT),
          results,
          "by Spark's metrics",
          summary);
      if (stats.isEmpty()) {
        return List.of();
      }
      KeyFacts facts = tables.facts(options.type());
      return results.stream().map(result -> SparkRows.of(options, result, facts)).toList();
    }
  }

  /** The first run writes the rows, if {@code --out} asks for them. */
  private List<JoinResult> repeat(long runs, WritingJoin writing, Supplier<JoinResult> counting)
      throws IOException {
    List<JoinResult> results = new ArrayList<>();
    try (Progress progress = Progress.start("Joining", runs > 1 ? runs : Progress.UNKNOWN)) {
      if (out.isPresent()) {
        TableOutput.write(out.get(), csv -> results.add(writing.run(csv)));
        progress.step();
      }
      while (results.size() < runs) {
        results.add(counting.get());
        progress.step();
      }
    }
    return results;
  }

  private interface WritingJoin {
    JoinResult run(OutputStream csv) throws IOException;
  }
}
