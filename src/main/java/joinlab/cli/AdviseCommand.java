package joinlab.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import joinlab.advice.Advice;
import joinlab.advice.AdvicePage;
import joinlab.advice.AdviceSheet;
import joinlab.advice.AdviceText;
import joinlab.advice.DatabaseAdvice;
import joinlab.advice.SparkAdvice;
import joinlab.engine.SparkSite;
import joinlab.engine.SparkTables;
import joinlab.experiment.kind.join.DatabaseJoin;
import joinlab.io.Outputs;
import joinlab.join.JoinOptions;
import joinlab.relation.BadInputException;
import joinlab.source.ReadOptions;
import joinlab.source.ReadOptions.RowUse;
import joinlab.workload.TablePair;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "advise",
    description = "Say what two tables are like, and which join to use and why.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class AdviseCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin JoinArguments arguments;

  @Option(
      names = "--measure",
      description = "Run the candidates, and print measured beside predicted.")
  boolean measure;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also write a page with plots, and a workload of the same shape.")
  Optional<Path> out = Optional.empty();

  @Override
  public Integer call() throws IOException {
    JoinOptions options = arguments.joinOptions();
    Outputs.refuseClashes(arguments.files(), out.map(AdvicePage::files).orElse(List.of()));
    out.ifPresent(AdvicePage::check);
    PrintWriter printer = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    Optional<SparkSite> spark = arguments.engine.spark();
    if (spark.isPresent()) {
      if (out.isPresent()) {
        throw new BadInputException(
            "--out: the page is drawn from tables in memory, so it needs --engine threads");
      }
      try (SparkTables tables = arguments.read(spark.get(), err)) {
        SparkAdvice onSpark = new SparkAdvice(tables, options);
        AdviceText.print(onSpark.sheet(arguments.inputWords(), measure), printer);
        return status(onSpark.wrong(), err);
      }
    }
    if (DatabaseJoin.applies(arguments.left(), arguments.right())) {
      if (out.isPresent()) {
        throw new BadInputException(
            "--out: the page is drawn from whole tables, so it needs two files");
      }
      ReadOptions written = arguments.readOptions().forRows(RowUse.WRITTEN).forJoin(options.type());
      AdviceText.print(
          new DatabaseAdvice(arguments.left(), arguments.right(), written, options)
              .sheet(arguments.inputWords(), measure),
          printer);
      return 0;
    }
    ReadOptions reading = arguments.readOptions().forRows(measure ? RowUse.MEASURED : RowUse.SIZED);
    Advice predicted = Advice.of(TablePair.of(arguments.read(reading, err)), options);
    Advice advice = measure ? predicted.measured() : predicted;
    AdviceSheet sheet = AdviceSheet.of(advice, arguments.inputWords());
    AdviceText.print(sheet, printer);
    out.ifPresent(
        folder -> printer.printf("%nWrote %s%n", AdvicePage.write(advice, sheet, folder)));
    return status(advice.wrong(), err);
  }

  private static int status(List<String> wrong, PrintWriter err) {
    if (!wrong.isEmpty()) {
      err.println(
          "joinlab: the answer differs from the oracle's under " + String.join(", ", wrong));
      return Failures.FAILED;
    }
    return 0;
  }
}
