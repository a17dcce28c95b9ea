package joinlab.advice;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.join.JoinOptions;
import joinlab.join.Strategies.Candidate;
import joinlab.relation.JoinType;
import joinlab.relation.Names;
import joinlab.report.chart.Unit;
import joinlab.source.key.KeyText;

/** Advice in words and tables, which the terminal and the page both show. */
public record AdviceSheet(
    List<SheetSection> sections, String recommendation, List<String> reasons, String command) {
  /** A table whose first column names its rows, and whose others hold numbers. */
  record SheetSection(String title, List<String> header, List<List<String>> rows, String note) {}

  /** {@code inputs} is the words that give {@code join} the same tables. */
  public static AdviceSheet of(Advice advice, List<String> inputs) {
    List<SheetSection> sections =
        Stream.of(
                tables(advice.facts()),
                hotKeys(advice.facts()),
                strategies(advice),
                SparkAdvice.remedies(advice.facts(), advice.options()))
            .filter(section -> !section.rows().isEmpty())
            .toList();
    return new AdviceSheet(
        sections,
        Advice.name(advice.recommended()),
        new Reasons(advice).sentences(),
        ShellCommand.join(inputs, advice.recommended().options()));
  }

  static String millis(double nanos) {
    return Unit.PLAIN.format(nanos / 1e6);
  }

  private static SheetSection tables(JoinProfile facts) {
    List<List<String>> rows =
        List.of(
            both("rows", facts, TableProfile::rows),
            both("distinct keys", facts, TableProfile::distinctKeys),
            both("NULL keys", facts, TableProfile::nulls),
            both("rows with a partner", facts, TableProfile::matchedRows),
            both("match rate", facts, table -> Unit.PERCENT.format(table.matchRate())),
            both("Zipf exponent, fitted", facts, table -> twoPlaces(table.zipf().exponent())),
            both("size", facts, AdviceSheet::size));
    return new SheetSection(
        "Tables", List.of("", "LEFT", "RIGHT"), rows, outputNote(facts.type(), facts.outputRows()));
  }

  private static String size(TableProfile table) {
    return (table.bytesEstimated() ? "about " : "") + Unit.BYTES.format((double) table.bytes());
  }

  static String outputNote(JoinType type, long rows) {
    return "The " + Names.of(type) + " join has exactly " + rows + " output rows.";
  }

  private static List<String> both(
      String name, JoinProfile facts, Function<TableProfile, Object> fact) {
    return List.of(name, fact.apply(facts.left()).toString(), fact.apply(facts.right()).toString());
  }

  private static SheetSection hotKeys(JoinProfile facts) {
    List<List<String>> rows =
        facts.hotKeys().stream()
            .map(
                key ->
                    List.of(
                        key.values().stream().map(KeyText::quote).collect(Collectors.joining(", ")),
                        String.valueOf(key.leftRows()),
                        String.valueOf(key.rightRows()),
                        Unit.PERCENT.format(key.inputShare()),
                        Unit.PERCENT.format(key.outputShare())))
            .toList();
    return new SheetSection(
        "Hot keys", List.of("key", "LEFT rows", "RIGHT rows", "of input", "of output"), rows, "");
  }

  private static SheetSection strategies(Advice advice) {
    JoinOptions options = advice.options();
    boolean measured = !advice.measurements().isEmpty();
    List<String> header = new ArrayList<>(List.of("reduce + partition"));
    for (Measure measure : Measure.values()) {
      header.addAll(measured ? List.of(measure.heading, "measured") : List.of(measure.heading));
    }
    header.addAll(measured ? List.of("runs") : List.of());
    List<List<String>> rows = new ArrayList<>();
    for (Candidate candidate : advice.candidates()) {
      Optional<Measurement> measurement =
          advice.measurements().stream().skip(rows.size()).findFirst();
      List<String> row = new ArrayList<>(List.of(Advice.name(candidate)));
      for (Measure measure : Measure.values()) {
        row.add(measure.format(measure.predicted(candidate.prediction())));
        measurement.ifPresent(found -> row.add(measure.format(measure.measured(found.median()))));
      }
      measurement.ifPresent(
          found -> row.add(found.right() ? String.valueOf(found.runs()) : "wrong"));
      rows.add(row);
    }
    String note =
        "Predicted by the cost model, for a warm JVM on this machine"
            + (measured ? "; measured is the run of median time." : "; --measure runs them.");
    return new SheetSection("Strategies, best first, for " + setting(options), header, rows, note);
  }

  private static String setting(JoinOptions options) {
    return options.workers()
        + (options.workers() == 1 ? " worker" : " workers")
        + (options.placement() == JoinOptions.Placement.SITES ? " at each site" : "")
        + (options.links().isEmpty()
            ? " in shared memory"
            : " on emulated links ("
                + options.given().getOrDefault("bandwidth", "unlimited")
                + ", latency "
                + options.given().getOrDefault("latency", "0")
                + ")");
  }

  static String twoPlaces(double value) {
    return String.format(Locale.ROOT, "%.2f", value);
  }
}
