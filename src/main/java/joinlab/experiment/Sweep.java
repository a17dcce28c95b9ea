package joinlab.experiment;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.CaseSetup;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.result.Column;
import joinlab.result.Row;
import joinlab.workload.Yaml;

/** What a config varies, and the cases that this makes. */
final class Sweep {
  /** Days of work at paper scale, and a results file that a spreadsheet still opens. */
  static final int MAX_RUNS = 50_000;

  private static final String CONTENDER = Column.CONTENDER.header();

  /** The swept name of the cases that {@code draw} makes. */
  private static final String DRAWN = "shape";

  private final Config config;
  private final CaseKind kind;
  private final Map<String, Yaml> workloadFields;
  private final Map<String, Object> workload;
  private final List<String> details;
  private final Map<String, Yaml> shared;
  private final Map<String, List<LabelledSettings>> axes = new LinkedHashMap<>();
  private final List<LabelledSettings> contenders = new ArrayList<>();
  private final List<Yaml> skips;

  Sweep(Config config, CaseKind kind) {
    this.config = config;
    this.kind = kind;
    Optional<Yaml> source = config.workload();
    workloadFields = source.map(LabelledSettings::flatten).orElse(Map.of());
    workload = source.map(Yaml::plainMap).orElse(Map.of());
    details = config.list("details").stream().map(this::detail).toList();
    shared = config.merged("set", LabelledSettings::flatten);
    Map<String, Yaml> swept = config.merged("sweep", Yaml::map);
    swept.forEach(
        (name, values) -> {
          boolean isTheCase = name.equals(Column.CASE.header()) && swept.size() == 1;
          if (values.isMap() && !isTheCase && Column.headers().contains(Column.headerOf(name))) {
            throw values.refusal(
                "'" + name + "' is a column of the results; give these cases another name");
          }
          axes.put(name, LabelledSettings.along(name, values));
        });
    config.find("draw").ifPresent(draw -> addDrawn(draw, swept));
    config
        .merged("contenders", Yaml::map)
        .forEach((label, settings) -> contenders.add(LabelledSettings.named(label, settings)));
    for (LabelledSettings contender : contenders) {
      for (String name : kind.sharedSettings()) {
        Yaml own = contender.settings().get(name);
        if (own != null) {
          throw own.refusal(name + " is the same for all contenders; put it under set or sweep");
        }
      }
    }
    if (contenders.isEmpty()) {
      contenders.add(new LabelledSettings(kind.name(), kind.name(), Map.of()));
    }
    skips = config.list("skip");
    skips.forEach(this::checkSkip);
  }

  List<String> details() {
    return details;
  }

  /** The workload's plain fields and the shared settings, but for those that the sweep replaces. */
  Map<String, String> setup() {
    Map<String, Yaml> setup = new LinkedHashMap<>(workloadFields);
    setup.values().removeIf(value -> value.list().stream().anyMatch(Yaml::isMap));
    setup.putAll(shared);
    setup
        .keySet()
        .removeIf(
            name ->
                axes.values().stream()
                    .anyMatch(
                        axis ->
                            axis.stream().allMatch(choice -> choice.settings().containsKey(name))));
    return LabelledSettings.texts(setup);
  }

  Map<String, List<String>> labels() {
    Map<String, List<String>> labels = new LinkedHashMap<>();
    axes.forEach(
        (name, choices) ->
            labels.put(name, choices.stream().map(LabelledSettings::label).toList()));
    return labels;
  }

  Map<String, Map<String, String>> contenders() {
    return settingsByLabel(contenders);
  }

  /** Everything that decides what is run, as maps, lists and texts. */
  Map<String, Object> resolved() {
    Map<String, Object> sweep = new LinkedHashMap<>();
    axes.forEach((name, choices) -> sweep.put(name, settingsByLabel(choices)));
    Map<String, Object> resolved = new LinkedHashMap<>();
    resolved.put("kind", kind.identity());
    resolved.put("workload", workload);
    resolved.put("set", LabelledSettings.texts(shared));
    resolved.put("sweep", sweep);
    resolved.put("contenders", contenders());
    resolved.put("skip", skips.stream().map(Yaml::plain).toList());
    resolved.put("details", details);
    return resolved;
  }

  /** Every case, checked, with those that share their data next to each other. */
  List<Case> cases(int seeds, int runsEach) {
    BigInteger runs =
        axes.values().stream()
            .map(axis -> BigInteger.valueOf(axis.size()))
            .reduce(
                BigInteger.valueOf((long) contenders.size() * seeds * runsEach),
                BigInteger::multiply);
    if (runs.compareTo(BigInteger.valueOf(MAX_RUNS)) > 0) {
      throw new BadInputException(
          config.file()
              + ": the sweep makes "
              + runs
              + " runs, and the limit is "
              + MAX_RUNS
              + "; sweep fewer values, or split the experiment");
    }
    List<Map<String, LabelledSettings>> points = List.of(Map.of());
    for (Map.Entry<String, List<LabelledSettings>> axis : axes.entrySet()) {
      points =
          points.stream()
              .flatMap(
                  point ->
                      axis.getValue().stream().map(choice -> extend(point, axis.getKey(), choice)))
              .toList();
    }
    List<Case> cases =
        points.stream()
            .flatMap(point -> IntStream.rangeClosed(1, seeds).mapToObj(seed -> caseAt(point, seed)))
            .filter(found -> !found.entries().isEmpty())
            .collect(
                groupingBy(
                    found -> found.entries().get(0).outline().problem(),
                    LinkedHashMap::new,
                    toList()))
            .values()
            .stream()
            .flatMap(List::stream)
            .toList();
    if (cases.isEmpty()) {
      throw new BadInputException(config.file() + ": skip leaves nothing to run");
    }
    return cases;
  }

  private void addDrawn(Yaml draw, Map<String, Yaml> swept) {
    if (swept.containsKey(DRAWN)) {
      throw draw.refusal("draw names its cases '" + DRAWN + "', and so does the sweep");
    }
    axes.put(DRAWN, LabelledSettings.drawn(draw));
  }

  private Case caseAt(Map<String, LabelledSettings> point, int seedIndex) {
    String name =
        point.isEmpty()
            ? "all"
            : point.values().stream()
                .map(LabelledSettings::caption)
                .collect(Collectors.joining(", "));
    List<Case.Participant> entries = new ArrayList<>();
    for (int position = 0; position < contenders.size(); position++) {
      LabelledSettings contender = contenders.get(position);
      Map<String, LabelledSettings> chosen = extend(point, CONTENDER, contender);
      if (skips.stream().noneMatch(skip -> matches(skip, chosen))) {
        Map<String, Yaml> settings = new LinkedHashMap<>(shared);
        chosen.values().forEach(choice -> settings.putAll(choice.settings()));
        CaseSetup first = new CaseSetup(kind, workload, LabelledSettings.texts(settings), details);
        CaseSetup setup = seedIndex == 1 ? first : reseeded(first, seedIndex - 1);
        entries.add(
            new Case.Participant(
                contender.label(), position, setup, outline(setup, settings, name)));
      }
    }
    return new Case(
        name,
        seedIndex,
        Row.of(
            List.copyOf(point.keySet()),
            point.values().stream().map(LabelledSettings::label).toList()),
        entries);
  }

  private CaseSetup reseeded(CaseSetup setup, int offset) {
    return config.find("seeds").orElseThrow().locate(() -> kind.reseeded(setup, offset));
  }

  /** A refusal gets the line of the setting or field that it names first. */
  private CaseKind.Outline outline(CaseSetup setup, Map<String, Yaml> settings, String caseName) {
    try {
      return kind.outline(setup);
    } catch (BadInputException e) {
      String cause = String.valueOf(e.getMessage());
      throw Stream.concat(settings.entrySet().stream(), workloadFields.entrySet().stream())
          .filter(setting -> cause.contains(setting.getKey()))
          .min(
              Comparator.<Map.Entry<String, Yaml>>comparingInt(
                      setting -> cause.indexOf(setting.getKey()))
                  .thenComparingInt(setting -> -setting.getKey().length()))
          .map(setting -> setting.getValue().refusal(cause))
          .orElseGet(
              () -> new BadInputException(config.file() + ", case " + caseName + ": " + cause, e));
    }
  }

  private String detail(Yaml table) {
    String name = table.text();
    return table.locate(() -> Names.find("details", name, kind.optionalTables()));
  }

  /** Its labels may be those of either scale. */
  private void checkSkip(Yaml skip) {
    Map<String, Set<String>> known = new LinkedHashMap<>();
    Set<String> labels = known.computeIfAbsent(CONTENDER, name -> new LinkedHashSet<>());
    config.atBothScales("contenders").forEach(listed -> labels.addAll(listed.map().keySet()));
    for (Yaml swept : config.atBothScales("sweep")) {
      swept
          .map()
          .forEach(
              (name, values) ->
                  LabelledSettings.along(name, values)
                      .forEach(
                          choice ->
                              known
                                  .computeIfAbsent(name, none -> new LinkedHashSet<>())
                                  .add(choice.label())));
    }
    skip.allow(known.keySet())
        .map()
        .forEach(
            (name, values) -> {
              for (String label : values.texts()) {
                if (!known.getOrDefault(name, Set.of()).contains(label)) {
                  throw values.refusal("skip: there is no " + name + " '" + label + "'");
                }
              }
            });
  }

  private static boolean matches(Yaml skip, Map<String, LabelledSettings> chosen) {
    return chosen.keySet().containsAll(skip.map().keySet())
        && chosen.entrySet().stream()
            .allMatch(
                choice ->
                    skip.find(choice.getKey())
                        .map(values -> values.texts().contains(choice.getValue().label()))
                        .orElse(true));
  }

  private static Map<String, LabelledSettings> extend(
      Map<String, LabelledSettings> point, String name, LabelledSettings choice) {
    Map<String, LabelledSettings> longer = new LinkedHashMap<>(point);
    longer.put(name, choice);
    return longer;
  }

  private static Map<String, Map<String, String>> settingsByLabel(List<LabelledSettings> choices) {
    Map<String, Map<String, String>> settings = new LinkedHashMap<>();
    choices.forEach(
        choice -> settings.put(choice.label(), LabelledSettings.texts(choice.settings())));
    return settings;
  }
}
