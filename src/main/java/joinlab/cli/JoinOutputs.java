package joinlab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.engine.SparkEngine;
import joinlab.engine.SparkLimits;
import joinlab.engine.SparkOutput;
import joinlab.engine.SparkSite;
import joinlab.io.Outputs;
import joinlab.io.TableOutput;
import joinlab.join.JoinOptions;
import joinlab.join.JoinResult;
import joinlab.join.Joiner;
import joinlab.kernel.RowOutput;
import joinlab.relation.BadInputException;
import joinlab.result.Column;
import joinlab.result.ResultCsv;
import joinlab.result.Row;
import joinlab.source.JoinedOutput;
import joinlab.source.Schema;
import joinlab.source.TableFiles;
import joinlab.source.TableName;
import joinlab.stream.TimedOutput;
import picocli.CommandLine.Option;

/** The files that {@code join} writes: the joined rows, and the results of its runs. */
final class JoinOutputs {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description =
          "Write the joined rows as CSV, TSV or Parquet, by the name's ending; - is standard output."
              + " On Spark, the executors write parts into a folder, which is named as DIR/ or by a URL.")
  Optional<String> outName = Optional.empty();

  @Option(
      names = "--stats",
      paramLabel = "FILE",
      description = "Check each run against the oracle, and write its result row.")
  Optional<Path> stats = Optional.empty();

  /** The output as a path. Only its name as it was given shows a final slash, or a URL. */
  Optional<Path> out() {
    return outName.map(Path::of);
  }

  /** The files of this machine that are to be written. None may clash with an input. */
  List<Path> checked(JoinArguments arguments, Optional<SparkSite> spark) throws IOException {
    Optional<SparkOutput> folder =
        outName
            .filter(name -> spark.isPresent())
            .map(SparkOutput::new)
            .filter(SparkOutput::isFolder);
    if (folder.isEmpty() && outName.filter(TableName.Url::isNamedBy).isPresent()) {
      throw new BadInputException(outName.get() + ": an output at a URL needs --engine spark");
    }
    List<Path> outputs =
        Stream.concat(out().filter(file -> folder.isEmpty()).stream(), stats.stream()).toList();
    Outputs.refuseClashes(arguments.files(), outputs);
    stats.ifPresent(TableOutput::requireKnownFormat);
    out().filter(file -> !TableOutput.isParquet(file)).ifPresent(TableOutput::requireKnownFormat);
    if (folder.isPresent()) {
      for (Path local : TableName.files(TableName.parse(folder.get().name()))) {
        Outputs.refuseClashes(arguments.files(), List.of(local.resolve("part")));
        Outputs.refuseInside(local, outputs);
      }
      SparkEngine.find()
          .checkFolder(
              folder.get(),
              List.of(SparkLimits.file(arguments.left()), SparkLimits.file(arguments.right())),
              spark.orElseThrow());
    }
    return outputs;
  }

  /** Runs a join into {@code --out}. */
  <T> T written(
      Schema left,
      Schema right,
      List<Integer> order,
      JoinSummary summary,
      Function<RowOutput, T> join) {
    List<T> result = new ArrayList<>();
    long[] ended = {0};
    JoinedOutput.write(
        out().orElseThrow(),
        left,
        right,
        order,
        rows -> {
          result.add(join.apply(rows));
          ended[0] = System.nanoTime();
        });
    summary.addWriting(System.nanoTime() - ended[0]);
    return result.get(0);
  }

  JoinResult written(TableFiles files, Joiner joiner, JoinOptions options, JoinSummary summary) {
    return written(
        files.left(),
        files.right(),
        files.order(),
        summary,
        rows -> {
          TimedOutput timed = new TimedOutput(rows);
          JoinResult result = joiner.join(files.tables().left(), files.tables().right(), timed);
          summary.addWriting(timed.nanos() / options.workers());
          return result;
        });
  }

  void writeStats(List<Row> rows) throws IOException {
    List<Row> numbered =
        IntStream.range(0, rows.size())
            .mapToObj(run -> rows.get(run).with(Column.RUN, run + 1))
            .toList();
    TableOutput.write(
        stats.orElseThrow(), csv -> csv.write(ResultCsv.results(numbered).getBytes(UTF_8)));
  }
}
