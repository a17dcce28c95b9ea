package joinlab.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import joinlab.experiment.kind.join.DatabaseJoin;
import joinlab.join.JoinOptions;
import joinlab.join.JoinResult;
import joinlab.reduce.DynamicFilter;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.source.StreamedTables;
import joinlab.stream.StreamedJoin;

/** What {@code join} tells of its runs. Its clock starts when it is made. */
final class JoinSummary {
  private static final int LABEL_WIDTH = 11;

  private final JoinOptions options;
  private final PrintWriter out;
  private final long start = System.nanoTime();
  private long readingNanos;
  private long writingNanos;

  JoinSummary(JoinOptions options, PrintWriter out) {
    this.options = options;
    this.out = out;
  }

  /** Call it once both tables are loaded. */
  void endReading() {
    readingNanos = System.nanoTime() - start;
  }

  void addWriting(long nanos) {
    writingNanos += nanos;
  }

  void ofLoaded(long leftRows, long rightRows, List<JoinResult> results) {
    long total = System.nanoTime() - start;
    runs(leftRows, rightRows, results, "over emulated links");
    total(total, total - readingNanos - writingNanos);
  }

  /** Spark's tasks do not tell joining from writing. */
  void ofSpark(long leftRows, long rightRows, List<JoinResult> results) {
    long total = System.nanoTime() - start;
    runs(leftRows, rightRows, results, "by Spark's metrics");
    line(
        "total",
        millis(total)
            + ": reading "
            + millis(readingNanos)
            + ", joining and writing "
            + millis(total - readingNanos));
  }

  private void runs(long leftRows, long rightRows, List<JoinResult> results, String sentHow) {
    JoinResult last = results.get(results.size() - 1);
    rows(last.answer().outputRows(), leftRows, rightRows);
    strategy(
        name(last.reduction().filter()), "partition " + last.partition(), last.workers().size());
    time(results.stream().mapToLong(JoinResult::nanos).toArray());
    line("imbalance", decimal(last.imbalance(), 2));
    last.traffic().ifPresent(traffic -> line("sent", traffic.bytesSent() + " bytes " + sentHow));
  }

  /** Of the last run, and the times of all. */
  void ofDatabase(DatabaseJoin run, long[] nanos) {
    JoinResult local = run.local();
    rows(local.answer().outputRows(), run.tables().left().rows(), run.tables().right().rows());
    strategy(
        run.choice().reducer().name(), "partition " + local.partition(), local.workers().size());
    time(nanos);
    line("imbalance", decimal(local.imbalance(), 2));
    run.sources().forEach(source -> source.summaryLines().forEach(out::println));
  }

  private void time(long[] runs) {
    long[] nanos = Arrays.stream(runs).sorted().toArray();
    line(
        "time",
        millis((nanos[(nanos.length - 1) / 2] + nanos[nanos.length / 2]) / 2)
            + (nanos.length > 1 ? ", the median of " + nanos.length + " runs" : ""));
  }

  void ofStreamed(StreamedTables tables, StreamedJoin.Streamed result) {
    long total = System.nanoTime() - start;
    rows(result.outputRows(), tables.rows(Side.LEFT), tables.rows(Side.RIGHT));
    Side streamed = tables.loadedSide().other();
    strategy(
        tables
            .source(streamed)
            .reducedBy()
            .map(ran -> ran.reducer().name())
            .orElse(name(result.reducer())),
        "stream " + Names.of(streamed),
        result.workers());
    line("time", millis(result.joiningNanos() + result.writingNanos()));
    line("imbalance", decimal(result.imbalance(), 2));
    for (Side side : Side.values()) {
      tables.source(side).summaryLines().forEach(out::println);
    }
    addWriting(result.writingNanos());
    total(total, result.joiningNanos());
  }

  private void total(long total, long joiningNanos) {
    line(
        "total",
        millis(total)
            + ": reading "
            + millis(total - joiningNanos - writingNanos)
            + ", joining "
            + millis(joiningNanos)
            + ", writing "
            + millis(writingNanos));
  }

  private void rows(long outputRows, long leftRows, long rightRows) {
    out.println(
        outputRows
            + " rows from the "
            + Names.of(options.type())
            + " join of "
            + leftRows
            + " and "
            + rightRows
            + " rows");
  }

  private void strategy(String reducer, String division, int workers) {
    line("strategy", "reduce " + reducer + ", " + division + ", workers " + workers);
  }

  private static String name(DynamicFilter reducer) {
    String variant = reducer.design().variant();
    return reducer.choice().reducer().name() + (variant.isEmpty() ? "" : " (" + variant + ")");
  }

  private void line(String label, String text) {
    out.println(label + " ".repeat(LABEL_WIDTH - label.length()) + text);
  }

  private static String millis(long nanos) {
    return decimal(nanos / 1e6, 1) + " ms";
  }

  /** A formatter would take longer to start than a small join takes. */
  private static String decimal(double value, int digits) {
    return BigDecimal.valueOf(Math.round(value * Math.pow(10, digits)), digits).toString();
  }
}
