package joinlab.stream;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import joinlab.cluster.LinkSpeed;
import joinlab.cluster.Phase;
import joinlab.cluster.Workers;
import joinlab.cost.JoinRequest;
import joinlab.join.JoinOptions;
import joinlab.kernel.RowOutput;
import joinlab.reduce.DynamicFilter;
import joinlab.source.StreamedTables;
import joinlab.source.TableSource;
import joinlab.source.database.DatabaseSource;
import joinlab.source.database.RemoteTable;
import org.jspecify.annotations.Nullable;

/**
 * Builds one hash table on the smaller table, and has every worker read, probe and write batches of
 * the larger. Nothing is partitioned: whichever worker is free takes the next batch.
 */
public final class StreamedJoin {
  /** These options ask how loaded rows are divided among workers. */
  private static final List<String> FOR_LOADED_TABLES =
      List.of("speeds", "memory", "bins-per-worker");

  /** Several times a worker's buffers, so that many workers leave a small heap to the table. */
  private static final long HEAP_PER_WORKER = 8 << 20;

  /**
   * What a streamed join did. The workers take turns at reading, joining and writing, so their
   * common time is divided as theirs was.
   *
   * @param imbalance the most rows that a worker read and emitted, over the mean
   */
  public record Streamed(
      long outputRows,
      DynamicFilter reducer,
      int workers,
      double imbalance,
      long joiningNanos,
      long writingNanos) {}

  private StreamedJoin() {}

  /** Whether a join with these options has no need of loaded tables. */
  public static boolean suits(JoinOptions options) {
    return options.links().isEmpty()
        && options.request().partitioner().isEmpty()
        && FOR_LOADED_TABLES.stream().noneMatch(options.given()::containsKey);
  }

  /**
   * Joins the tables, once.
   *
   * @param output null where the rows are only counted
   */
  public static Streamed run(
      StreamedTables tables,
      JoinOptions options,
      @Nullable RowOutput output,
      Consumer<String> notes) {
    JoinRequest request = options.request();
    TableSource streamedSource = tables.source(tables.loadedSide().other());
    stateLink(streamedSource, options);
    if (request.type().mayReduce(tables.loadedSide().other())) {
      try {
        tables.pushDown(request.reducer(), request.reducerOptions());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    long start = System.nanoTime();
    TimedOutput timed = output == null ? null : new TimedOutput(output);
    try (Workers threads = new Workers(request.speeds().subList(0, workers(request)))) {
      LoadedSide loaded =
          new LoadedSide(
              tables.loadedSide(),
              tables.loaded(),
              // A source that has run the reducer leaves a join without one.
              streamedSource.reducedBy().isPresent() ? request.atOneSite() : request,
              threads.builders(Phase.JOIN));
      StreamWorker[] workers = new StreamWorker[threads.count()];
      Arrays.setAll(
          workers, w -> new StreamWorker(loaded, request.type(), tables.decodesOnRequest(), timed));
      long built = System.nanoTime();
      threads.run(Phase.JOIN, worker -> tables.stream(workers[worker]));
      long streamed = System.nanoTime();
      long writing = timed == null ? 0 : timed.nanos();
      long joining =
          Arrays.stream(workers).mapToLong(w -> w.batchNanos - w.decodingNanos).sum() - writing;

      // The sinks keep their last rows until the keys have passed their checks.
      tables.finish(workers[0], notes);
      loaded.emitAlone(workers[0]);
      Arrays.stream(workers).forEach(StreamWorker::finish);
      long lastWriting = timed == null ? 0 : timed.nanos() - writing;
      return new Streamed(
          Arrays.stream(workers).mapToLong(worker -> worker.outputRows).sum(),
          loaded.reducer.report(),
          workers.length,
          imbalance(workers),
          built - start + joining / workers.length + System.nanoTime() - streamed - lastWriting,
          writing / workers.length + lastWriting);
    }
  }

  /** Nothing is emulated beside a database, so a bandwidth says how fast its real link is. */
  public static void stateLink(TableSource source, JoinOptions options) {
    if (source instanceof DatabaseSource database && options.given().containsKey("bandwidth")) {
      LinkSpeed link = options.links().orElseThrow();
      database
          .table()
          .stateLink(new RemoteTable.StatedLink(link.bitsPerSecond(), link.latencyNanos()));
    }
  }

  private static int workers(JoinRequest request) {
    return (int)
        Math.min(request.workers(), 1 + Runtime.getRuntime().maxMemory() / HEAP_PER_WORKER);
  }

  private static double imbalance(StreamWorker[] workers) {
    var work =
        Arrays.stream(workers).mapToLong(w -> w.inputRows + w.outputRows).summaryStatistics();
    return work.getSum() == 0 ? 1 : work.getMax() / work.getAverage();
  }
}
