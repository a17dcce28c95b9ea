package joinlab.advice;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import joinlab.advice.AdviceSheet.SheetSection;
import joinlab.join.JoinOptions;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerOptions;
import joinlab.relation.BadInputException;
import joinlab.relation.Side;
import joinlab.report.chart.Unit;
import joinlab.source.ReadOptions;
import joinlab.source.SoughtKeys;
import joinlab.source.StreamedTables;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.csv.JoinedCsv;
import joinlab.source.database.DatabaseSource;
import joinlab.source.database.RemoteTable;
import joinlab.source.database.ScanPlan;
import joinlab.source.database.SentKeys;
import joinlab.source.database.auto.ReducerChooser;
import joinlab.source.database.auto.ScanCost;
import joinlab.source.database.auto.ScanCost.ScanForecast;
import joinlab.stream.StreamedJoin;

/**
 * Advice on a join with a database's table. It reads the smaller table, and of the larger only what
 * {@code auto} would, unless it is asked to measure.
 */
public record DatabaseAdvice(
    TableName left, TableName right, ReadOptions reading, JoinOptions options) {
  /** Enough of a list of placeholders to show what it is. */
  private static final String LONG_LIST = "(\\?|\\((?:\\?,)++\\?\\))(?:,\\1){3,}+";

  /**
   * The sheet, for which {@code inputs} are the words that give {@code join} the same tables.
   *
   * @param measure whether each reducer runs once
   */
  public AdviceSheet sheet(List<String> inputs, boolean measure) throws IOException {
    if (measure && (left.toString().equals("-") || right.toString().equals("-"))) {
      throw new BadInputException("--measure reads the tables several times; give a file for -");
    }
    return withTables(
        tables -> {
          Side larger = tables.loadedSide().other();
          if (!(tables.source(larger) instanceof DatabaseSource database)) {
            return whole(
                tables, inputs, "The file is the larger table, so it is the one to be reduced.");
          }
          if (!options.type().mayReduce(larger)) {
            return whole(
                tables, inputs, larger + "'s rows are in the result with or without a partner.");
          }
          StreamedJoin.stateLink(database, options);
          tables.pushDown(Optional.empty(), options.reducerOptions());
          Optional<SoughtKeys> sought = database.sought();
          if (sought.isPresent()) {
            SentKeys keys = SentKeys.of(database.table(), sought.get(), reading);
            if (keys.restricts()) {
              return reduced(database.table(), keys, tables.places(larger), inputs, measure);
            }
          }
          return whole(tables, inputs, "The server cannot compare these keys as the join does.");
        });
  }

  private AdviceSheet whole(StreamedTables tables, List<String> inputs, String reason) {
    List<String> reasons = new ArrayList<>(List.of(reason));
    for (Side side : Side.values()) {
      if (tables.source(side) instanceof DatabaseSource database) {
        reasons.add("The SQL for " + side + ":");
        reasons.addAll(statements(ScanPlan.whole(database.table(), tables.places(side))));
      }
    }
    return new AdviceSheet(
        List.of(), "no reducer in the database", reasons, ShellCommand.join(inputs, options));
  }

  private AdviceSheet reduced(
      RemoteTable table, SentKeys keys, List<Integer> columns, List<String> inputs, boolean measure)
      throws IOException {
    ReducerChooser auto = new ReducerChooser(table, keys, columns);
    auto.askAll();
    List<ScanForecast> shown = new ArrayList<>();
    Set<String> reducers = new HashSet<>();
    for (ScanForecast forecast : auto.forecasts()) {
      if (reducers.add(forecast.option().choice().reducer().name())) {
        shown.add(forecast);
      }
    }
    Optional<ReducerChoice> named =
        options
            .request()
            .reducer()
            .map(given -> new ReducerChoice(given, options.reducerOptions()));
    ReducerChoice choice = named.isPresent() ? named.get() : auto.choose();
    ScanPlan plan = ScanPlan.of(table, keys, choice, columns);
    List<String> reasons = new ArrayList<>();
    reasons.add(named.isPresent() ? "You named it." : reason(choice, auto));
    int count = plan.statements().size();
    reasons.add(
        "The SQL, in "
            + count
            + (count == 1 ? " statement" : " statements")
            + ", with the keys as parameters:");
    reasons.addAll(statements(plan));
    return new AdviceSheet(
        List.of(facts(table, auto), candidates(shown, measure)),
        name(choice),
        reasons,
        ShellCommand.join(inputs, options(choice)));
  }

  private static String reason(ReducerChoice choice, ReducerChooser auto) {
    if (auto.sample().isEmpty()) {
      return "The match rate is unknown, and this reducer loses least whatever it turns out to be.";
    }
    return switch (choice.reducer().name()) {
      case "none" ->
          "Sending and testing the keys would take longer than the rows that they keep back.";
      case "bloom" ->
          "One scan under a filter costs less than the lists of keys, or than the whole table.";
      case "fetch" -> "The index finds the keys' rows sooner than the table can be scanned.";
      default ->
          "The keys are few enough to send as they are, and then only matching rows come back.";
    };
  }

  private static SheetSection facts(RemoteTable table, ReducerChooser auto) throws IOException {
    ScanCost cost = auto.cost();
    String matchRate = Unit.PERCENT.format(auto.matches() / Math.max(cost.rows(), 1));
    List<List<String>> rows =
        List.of(
            List.of(
                "rows",
                table.estimate().isPresent() ? String.valueOf((long) cost.rows()) : "unknown",
                "the planner's estimate"),
            List.of(
                "selected columns, per row",
                Unit.BYTES.format(cost.rowBytes()),
                "the planner's estimate"),
            List.of("an index finds a key", cost.access().indexed() ? "yes" : "no", "the planner"),
            List.of("keys to send", String.valueOf(cost.keys()), "the other table"),
            auto.sample()
                .map(
                    taken ->
                        List.of(
                            "match rate",
                            matchRate,
                            taken.hits() + " of " + taken.rows() + " sampled rows"))
                .orElse(List.of("match rate", "up to " + matchRate, "no sample could be had")),
            auto.link()
                .map(
                    link ->
                        List.of(
                            "link",
                            Double.isInfinite(link.bitsPerSecond())
                                ? "unlimited"
                                : Unit.BITS_PER_SECOND.format(link.bitsPerSecond()),
                            table.statedLink().isPresent() ? "stated" : "measured"))
                .orElse(List.of("link", "unknown", "give --bandwidth")));
    return new SheetSection(
        table.name().toString(),
        List.of("", "value", "from"),
        rows,
        "Learning this took " + Unit.BYTES.format((double) table.bytes()) + " over the sockets.");
  }

  private SheetSection candidates(List<ScanForecast> forecasts, boolean measure)
      throws IOException {
    List<String> header = new ArrayList<>(List.of("reduce", "rows fetched", "bytes", "time (ms)"));
    if (measure) {
      header.addAll(List.of("measured bytes", "measured ms", "output rows"));
      // The first run would otherwise pay for the compiler.
      measured(forecasts.get(0).option().choice());
    }
    List<List<String>> rows = new ArrayList<>();
    for (ScanForecast forecast : forecasts) {
      List<String> row =
          new ArrayList<>(
              List.of(
                  name(forecast.option().choice()),
                  String.valueOf(Math.round(forecast.rows())),
                  Unit.BYTES.format(forecast.bytes()),
                  AdviceSheet.millis(forecast.nanos())));
      row.addAll(measure ? measured(forecast.option().choice()) : List.of());
      rows.add(row);
    }
    if (measure && rows.stream().map(row -> row.get(row.size() - 1)).distinct().count() > 1) {
      throw new IOException("the reducers gave different numbers of rows; did a table change?");
    }
    String note =
        "Predicted for a typical server with the table in memory"
            + (measure
                ? "; measured is one run, after the smaller table is read."
                : "; --measure runs them, and so fetches the whole table.");
    return new SheetSection("Reducers, best first", header, rows, note);
  }

  private List<String> measured(ReducerChoice choice) throws IOException {
    return withTables(
        tables -> {
          DatabaseSource database = (DatabaseSource) tables.source(tables.loadedSide().other());
          long before = database.socketBytes();
          long start = System.nanoTime();
          JoinedCsv discarded =
              JoinedCsv.start(
                  tables.schema(Side.LEFT),
                  tables.schema(Side.RIGHT),
                  OutputStream.nullOutputStream());
          long rows = StreamedJoin.run(tables, options(choice), discarded, note -> {}).outputRows();
          return List.of(
              Unit.BYTES.format((double) (database.socketBytes() - before)),
              AdviceSheet.millis((double) (System.nanoTime() - start)),
              String.valueOf(rows));
        });
  }

  /** A list of keys may be followed by a statement of another form, and never by more. */
  private static List<String> statements(ScanPlan plan) {
    Set<String> forms = new LinkedHashSet<>();
    int count = plan.statements().size();
    for (int at : count == 0 ? new int[0] : new int[] {0, count - 1}) {
      forms.add("  " + plan.statements().get(at).get().sql().replaceAll(LONG_LIST, "$1, ..."));
    }
    return List.copyOf(forms);
  }

  private static String name(ReducerChoice choice) {
    ReducerOptions sized = choice.options();
    String name = choice.reducer().name();
    if (name.equals("bloom") && sized.bitsPerKey().isPresent() && sized.hashes().isPresent()) {
      int hashes = sized.hashes().getAsInt();
      return "bloom, "
          + Unit.PLAIN.format(sized.bitsPerKey().getAsDouble())
          + " bits per key, "
          + hashes
          + (hashes == 1 ? " hash" : " hashes");
    }
    return name.equals("fetch") ? "fetch, " + sized.fetchBatch() + " keys at a time" : name;
  }

  private JoinOptions options(ReducerChoice choice) {
    JoinOptions named = options.with("reduce", choice.reducer().name());
    for (var option : choice.options().byName().entrySet()) {
      named = named.with(option.getKey(), option.getValue());
    }
    return choice.reducer().name().equals("fetch")
        ? named.with("fetch-batch", choice.options().fetchBatch())
        : named;
  }

  private <T> T withTables(TablesUse<T> use) throws IOException {
    try (TableSource leftSource = TableSource.open(left, Side.LEFT, reading);
        TableSource rightSource = TableSource.open(right, Side.RIGHT, reading);
        StreamedTables tables =
            new StreamedTables(
                leftSource, rightSource, reading, Runtime.getRuntime().maxMemory())) {
      return use.apply(tables);
    }
  }

  private interface TablesUse<T> {
    T apply(StreamedTables tables) throws IOException;
  }
}
