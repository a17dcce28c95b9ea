package joinlab.source.database.auto;

import java.util.Optional;
import joinlab.filter.FilterShape;
import joinlab.reduce.ReducerChoice;
import joinlab.source.database.RemoteTable.StatedLink;
import joinlab.source.database.ScanPlan;
import joinlab.source.database.dialect.KeyAccess;
import joinlab.source.database.dialect.ServerCosts;

/**
 * Predicts what a reducer costs on a database's table. The keys go first. Then the server's work
 * and the transfer of its rows overlap, so the slower of them counts.
 *
 * @param rowBytes on the wire, of the selected columns
 * @param keyBytes of one key in a list
 * @param listKeys the most keys in a list
 * @param needsScan whether a list is followed by a scan for the rows that it cannot judge
 */
public record ScanCost(
    ServerCosts server,
    double rows,
    double rowBytes,
    KeyAccess access,
    long keys,
    double keyBytes,
    long listKeys,
    boolean needsScan) {
  /** For the client to set a key's bit in one vector. Each core fills a vector of its own. */
  private static final double SET_BIT_NANOS = 40;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Beyond a vector this large, each doubling adds so much to a probe. */
  private static final double CACHED_VECTOR_BYTES = 128 << 10;

  private static final double LARGE_VECTOR_NANOS = 3;

  /** For the server to copy and decode a byte of a filter. */
  private static final double FILTER_BYTE_NANOS = 12;

  /** Parsing and planning, beside the two round trips. */
  private static final double STATEMENT_NANOS = 200_000;

  /** Beyond a list this long, each doubling adds so much to the look-up of a key. */
  private static final double CACHED_KEYS = 1024;

  private static final double LONG_LIST_NANOS = 140;

  /** A row that passes a condition has been unpacked, and may have to go from worker to leader. */
  private static final double FILTERED_EMIT_FACTOR = 1.15;

  /** A reducer that could run, with the filter that it would send. */
  public record ScanOption(ReducerChoice choice, Optional<FilterShape> shape) {}

  /** What one would take. */
  public record ScanForecast(ScanOption option, double nanos, double bytes, double rows) {}

  /** The rows with a partner if every key has as many as the planner expects. */
  double mostMatches() {
    return keys == 0 ? 0 : Math.min(rows, keys * access.rowsPerKey());
  }

  /** Whether one batch of look-ups has found all its rows before a bare scan could have ended. */
  boolean beatsAnyScan(ReducerChoice fetch, StatedLink slowest) {
    ScanWork work = lists(fetch, mostMatches());
    double sending = work.bytesOut() * Byte.SIZE * 1e9 / slowest.bitsPerSecond();
    return access.indexed()
        && work.statements() <= 1
        && sending + work.keyNanos() + work.findingNanos() < rows * server.scan();
  }

  ScanForecast predict(ScanOption option, double matches, StatedLink link) {
    if (option.choice().isNone()) {
      return forecast(option, link, new ScanWork(1, 0, 0, rows * server.scan(), rows));
    }
    return forecast(
        option,
        link,
        option
            .shape()
            .map(shape -> filter(shape, matches))
            .orElseGet(() -> lists(option.choice(), matches)));
  }

  private ScanWork filter(FilterShape shape, double matches) {
    double passing = ScanPlan.falsePositiveRate(shape, keys);
    double setShare = Math.pow(passing, 1.0 / shape.hashes());
    // A row without a partner is tested until one of its bits is clear.
    double probesPerMiss = 0;
    for (int hash = 0; hash < shape.hashes(); hash++) {
      probesPerMiss += Math.pow(setShare, hash);
    }
    double probes = matches * shape.hashes() + (rows - matches) * probesPerMiss;
    double bytes = (double) shape.bits() / Byte.SIZE;
    double probe =
        server.probe()
            + LARGE_VECTOR_NANOS * doublings(bytes / shape.hashes() / CACHED_VECTOR_BYTES);
    return new ScanWork(
        1,
        bytes,
        SET_BIT_NANOS * keys * Math.ceil((double) shape.hashes() / CORES)
            + FILTER_BYTE_NANOS * bytes,
        rows * server.scan() + probes * probe,
        matches + (rows - matches) * passing);
  }

  private ScanWork lists(ReducerChoice choice, double matches) {
    boolean fetches = choice.reducer().name().equals(ReducerChooser.FETCH);
    long longest = fetches ? Math.min(listKeys, choice.options().fetchBatch()) : listKeys;
    double statements = Math.ceil((double) keys / longest);
    double length = (double) Math.min(keys, longest);
    double scan =
        rows * (server.scan() + server.listTest() + server.listStep() * doublings(length));
    double scans = statements * scan;
    double lookUps =
        keys * (server.lookUp() + doublings(length / CACHED_KEYS) * LONG_LIST_NANOS)
            + matches * server.heapRow();
    // A semijoin leaves the choice between index and scan to the planner.
    double finding = !access.indexed() ? scans : fetches ? lookUps : Math.min(scans, lookUps);
    return new ScanWork(
        statements,
        keys * keyBytes,
        keys * server.listKey(),
        finding + (needsScan ? scan : 0),
        matches);
  }

  private static double doublings(double ratio) {
    return Math.log(Math.max(1, ratio)) / Math.log(2);
  }

  private ScanForecast forecast(ScanOption option, StatedLink link, ScanWork work) {
    double nanosPerByte = Byte.SIZE * 1e9 / link.bitsPerSecond();
    double emitting =
        work.rowsBack()
            * (server.emitRow() + rowBytes * server.emitByte())
            * (option.choice().isNone() ? 1 : FILTERED_EMIT_FACTOR);
    double bytesBack = work.rowsBack() * rowBytes;
    double nanos =
        work.statements() * (STATEMENT_NANOS + 4.0 * link.latencyNanos())
            + work.keyNanos()
            + work.bytesOut() * nanosPerByte
            + Math.max(work.findingNanos() + emitting, bytesBack * nanosPerByte);
    return new ScanForecast(option, nanos, work.bytesOut() + bytesBack, work.rowsBack());
  }

  private record ScanWork(
      double statements, double bytesOut, double keyNanos, double findingNanos, double rowsBack) {}
}
