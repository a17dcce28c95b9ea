package joinlab.source.database.auto;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerOptions;
import joinlab.reduce.Reducers;
import joinlab.relation.LongColumn;
import joinlab.source.database.RemoteTable;
import joinlab.source.database.RemoteTable.StatedLink;
import joinlab.source.database.ScanPlan;
import joinlab.source.database.SentKeys;
import joinlab.source.database.auto.ScanCost.ScanForecast;
import joinlab.source.database.auto.ScanCost.ScanOption;
import joinlab.source.database.dialect.DatabaseColumn;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.dialect.TableEstimate;
import joinlab.source.database.dialect.TableSample;

/**
 * Chooses the reducer for a database's table where the user has named none. The planner's word on
 * the table and its indexes is nearly free. The match rate and the link's speed are not, so each is
 * a range at first, and the choice is the reducer that loses least over the ranges. A sample is
 * taken, and the link measured, only while its worst loss is worth that.
 */
public final class ReducerChooser {
  static final String FETCH = "fetch";

  /** The predictions are no finer than this. */
  private static final double TOLERATED_LOSS = 0.05;

  /** About what a sample or a measurement takes. A smaller loss is cheaper to bear. */
  private static final double ASKING_NANOS = 3e6;

  private static final List<StatedLink> UNKNOWN_LINK =
      List.of(new StatedLink(1e7, 1_000_000), new StatedLink(Double.POSITIVE_INFINITY, 0));

  /** The match rate is then known to within about 2%, if the rows are in no order. */
  private static final int SAMPLE_ROWS = 3000;

  /**
   * A table that the planner knows nothing of is taken for large, since reducing then risks least.
   */
  private static final TableEstimate UNKNOWN_TABLE = new TableEstimate(10_000_000, 1_000_000_000);

  /** A number takes about so many bytes more as text, with its separator and the row's frame. */
  private static final int CELL_OVERHEAD_BYTES = 8;

  /** A server pays for each probe, so few hashes in a sparse filter often beat the textbook's. */
  private static final int[] HASHES = {1, 2, 3, 4, 6};

  private static final double[] BITS_PER_KEY = {4, 8, 12, 16, 24, 32, 64, 256, 4096};

  /** On a link with a long round trip, these replace the usual batch. */
  private static final int[] LONG_BATCHES = {1 << 14, 1 << 18};

  private final RemoteTable table;
  private final SentKeys keys;
  private final ScanCost cost;
  private final long mostBytes;
  private final List<ScanOption> candidates = new ArrayList<>();
  private Optional<SampledMatches> sample = Optional.empty();
  private Optional<StatedLink> link;

  /** For keys that restrict the table, of which these columns are selected. */
  public ReducerChooser(RemoteTable table, SentKeys keys, List<Integer> columns)
      throws IOException {
    this.table = table;
    this.keys = keys;
    link = table.statedLink();
    DatabaseDialect dialect = table.dialect();
    TableEstimate all = table.estimate().orElse(UNKNOWN_TABLE);
    List<DatabaseColumn> sent = table.fetched(columns).stream().map(table.columns()::get).toList();
    TableEstimate selected =
        sent.size() == table.columns().size() ? all : estimate(sent).orElse(all);
    mostBytes = table.ask(dialect::mostBytes);
    double keyBytes = listedKeyBytes(keys);
    cost =
        new ScanCost(
            dialect.costs(),
            all.rows(),
            (double) selected.bytes() / Math.max(selected.rows(), 1)
                + sent.size() * CELL_OVERHEAD_BYTES,
            table.ask(
                connection ->
                    dialect.access(connection, table.from(), keys.operands(), keys.columns())),
            keys.size(),
            keyBytes,
            Math.max(
                1,
                Math.min(
                    dialect.mostValues() / keys.columns().size(), (long) (mostBytes / keyBytes))),
            keys.needsScan());
  }

  /** Asks the server as little as will do. */
  public ReducerChoice choose() throws IOException {
    ReducerChoice fetch =
        new ReducerChoice(Reducers.REGISTRY.named(FETCH), keys.sought().options());
    // Weighing the others would add a tenth to such a join.
    if (cost.beatsAnyScan(fetch, linkRange().get(0))) {
      return fetch;
    }
    addCandidates();
    if (isWorthAsking(matchRange(), linkRange())) {
      // The sample comes first where the choice stays open on a link of any one speed.
      for (StatedLink speed : linkRange()) {
        if (isWorthAsking(matchRange(), List.of(speed))) {
          takeSample();
          break;
        }
      }
    }
    if (link.isEmpty() && isWorthMeasuring()) {
      link = LinkProbe.measure(table);
    }
    return safest(matchRange(), linkRange()).option().choice();
  }

  /** Learns what {@link #choose} had no need of. */
  public void askAll() throws IOException {
    if (sample.isEmpty()) {
      takeSample();
    }
    if (link.isEmpty()) {
      link = LinkProbe.measure(table);
    }
  }

  public ScanCost cost() {
    return cost;
  }

  public Optional<SampledMatches> sample() {
    return sample;
  }

  /** Its stated or measured speed. */
  public Optional<StatedLink> link() {
    return link;
  }

  /** The rows with a partner: by the sample, or else the most that the planner expects. */
  public double matches() {
    return sample.map(taken -> taken.matches(cost)).orElse(cost.mostMatches());
  }

  /**
   * Every candidate for so many {@link #matches}, quickest first. An unknown link is a slow one.
   */
  public List<ScanForecast> forecasts() {
    addCandidates();
    return candidates.stream()
        .map(candidate -> cost.predict(candidate, matches(), linkRange().get(0)))
        .sorted(Comparator.comparingDouble(ScanForecast::nanos))
        .toList();
  }

  private Optional<TableEstimate> estimate(List<DatabaseColumn> sent) throws IOException {
    String names = sent.stream().map(DatabaseColumn::sql).collect(Collectors.joining(", "));
    String from = "(select " + names + " from " + table.from() + ") sent";
    return table.ask(connection -> table.dialect().estimate(connection, from, sent));
  }

  /** An integer is taken to have the digits of the greatest, and a text to stand in quotes. */
  private static double listedKeyBytes(SentKeys keys) {
    double bytes = 0;
    for (var column : keys.columns()) {
      if (column instanceof LongColumn && keys.size() > 0) {
        bytes += 1 + column.text(keys.size() - 1).length();
      } else {
        bytes += 3 + (double) column.wireBytes() / Math.max(keys.size(), 1);
      }
    }
    return bytes;
  }

  private void addCandidates() {
    ReducerOptions given = keys.sought().options();
    candidates.clear();
    candidates.add(new ScanOption(ReducerChoice.NONE, Optional.empty()));
    if (cost.access().indexed()) {
      add(FETCH, given);
      if (given.fetchBatch() == ReducerOptions.DEFAULTS.fetchBatch()) {
        for (int batch : LONG_BATCHES) {
          add(FETCH, changed(given, given.bitsPerKey(), given.hashes(), batch));
        }
      }
    }
    add("semijoin", given);
    if (!ScanPlan.canFilter(table, keys)) {
      return;
    }
    for (int hashes : given.hashes().isPresent() ? new int[] {given.hashes().getAsInt()} : HASHES) {
      for (double perKey : given.isSized() ? new double[] {0} : BITS_PER_KEY) {
        OptionalDouble size = given.isSized() ? given.bitsPerKey() : OptionalDouble.of(perKey);
        ReducerOptions sized = changed(given, size, OptionalInt.of(hashes), given.fetchBatch());
        candidates.add(
            new ScanOption(
                new ReducerChoice(Reducers.REGISTRY.named("bloom"), sized),
                Optional.of(ScanPlan.shape(sized, keys.size(), mostBytes))));
      }
    }
  }

  private void add(String reducer, ReducerOptions options) {
    candidates.add(
        new ScanOption(
            new ReducerChoice(Reducers.REGISTRY.named(reducer), options), Optional.empty()));
  }

  private static ReducerOptions changed(
      ReducerOptions given, OptionalDouble bitsPerKey, OptionalInt hashes, int batch) {
    return new ReducerOptions(
        given.keySet(),
        given.filter(),
        bitsPerKey,
        given.bits(),
        hashes,
        batch,
        given.seed(),
        given.settings());
  }

  /** A query in parentheses would have to run for its sample. */
  private void takeSample() throws IOException {
    if (table.name().isQuery()) {
      return;
    }
    Optional<TableSample> rows =
        table.ask(
            connection ->
                table.dialect().sample(connection, table.name().table(), SAMPLE_ROWS, cost.rows()));
    if (rows.isPresent()) {
      sample =
          Optional.of(
              SampledMatches.of(table.sampleKeys(rows.get().from()), keys, rows.get().spread()));
    }
  }

  private double[] matchRange() {
    return sample.isPresent() ? new double[] {matches()} : new double[] {0, cost.mostMatches()};
  }

  private List<StatedLink> linkRange() {
    return link.map(List::of).orElse(UNKNOWN_LINK);
  }

  /**
   * On a slow link the measurement is slow too, so what it saves on a fast one must outweigh that.
   */
  private boolean isWorthMeasuring() {
    WorstLoss unmeasured = safest(matchRange(), UNKNOWN_LINK);
    double gain = 0;
    for (double matched : matchRange()) {
      for (StatedLink speed : UNKNOWN_LINK) {
        ScanOption best = safest(new double[] {matched}, List.of(speed)).option();
        double informed =
            cost.predict(best, matched, speed).nanos()
                + ASKING_NANOS
                + LinkProbe.expectedNanos(speed);
        gain += cost.predict(unmeasured.option(), matched, speed).nanos() / informed - 1;
      }
    }
    return unmeasured.loss() > TOLERATED_LOSS && gain > 0;
  }

  private boolean isWorthAsking(double[] matches, List<StatedLink> links) {
    return safest(matches, links).loss() > TOLERATED_LOSS;
  }

  /**
   * The candidate with the least loss summed over the corners of the ranges; of equals, the first.
   */
  private WorstLoss safest(double[] matches, List<StatedLink> links) {
    double[] losses = new double[candidates.size()];
    double[] sums = new double[candidates.size()];
    double[] nanos = new double[candidates.size()];
    for (double matched : matches) {
      for (StatedLink speed : links) {
        Arrays.setAll(nanos, i -> cost.predict(candidates.get(i), matched, speed).nanos());
        double least = Arrays.stream(nanos).min().orElseThrow();
        double scale = Math.max(least, ASKING_NANOS / TOLERATED_LOSS);
        Arrays.setAll(sums, i -> sums[i] + (nanos[i] - least) / scale);
        Arrays.setAll(losses, i -> Math.max(losses[i], (nanos[i] - least) / scale));
      }
    }
    int safest = 0;
    for (int i = 1; i < losses.length; i++) {
      safest = sums[i] < sums[safest] ? i : safest;
    }
    return new WorstLoss(candidates.get(safest), losses[safest]);
  }

  /** A candidate's greatest delay behind the best, as a share of the best's time. */
  private record WorstLoss(ScanOption option, double loss) {}
}
