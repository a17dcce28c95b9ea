package joinlab.catalog;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import joinlab.query.QueryOptions;
import joinlab.query.model.Query;
import joinlab.relation.Answer;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.relation.Quantities;
import joinlab.source.TableName;
import joinlab.workload.Yaml;

/** One of a workload's queries, with the settings that shape its data and choose its plan. */
public final class QueryWorkload {
  private static final List<String> DATA_SETTINGS =
      List.of("query", "result-at", "project", "scale", "zipf", "data-seed");

  private final QueryDefinition text;
  private final int resultSite;
  private final boolean project;
  private final TpchGenerator tpch;
  private final QueryOptions options;

  /**
   * Checks all that can be checked without reading any data.
   *
   * @param given {@code query}, {@code result-at}, {@code project}, {@code scale}, {@code zipf},
   *     {@code data-seed} and the {@link QueryOptions}
   */
  public QueryWorkload(Yaml workload, Map<String, String> given) {
    List<String> known =
        Stream.concat(DATA_SETTINGS.stream(), QueryOptions.names().stream()).toList();
    Map<String, String> settings = Names.canonical("setting", given, known);
    workload.allow(List.of("tables", "queries", "result_at"));
    List<TableDefinition> tables =
        workload.get("tables").list().stream().map(TableDefinition::read).toList();
    List<QueryDefinition> queries =
        workload.get("queries").list().stream()
            .map(query -> QueryDefinition.read(query, tables))
            .toList();
    requireNames(workload.get("tables"), tables.stream().map(TableDefinition::name).toList());
    requireNames(workload.get("queries"), queries.stream().map(QueryDefinition::name).toList());
    String wanted = settings.getOrDefault("query", queries.get(0).name());
    text = Names.find("query", wanted, queries, QueryDefinition::name);
    resultSite =
        settings.containsKey("result-at")
            ? (int) Quantities.whole("result-at", settings.get("result-at"), 1, Query.MAX_SITES)
            : TableDefinition.site("result_at", workload.get("result_at"));
    project =
        Names.find(
            "project",
            settings.getOrDefault("project", "true"),
            List.of(true, false),
            String::valueOf);
    tpch =
        TpchGenerator.of(
            settings.getOrDefault("scale", "0.01"),
            settings.getOrDefault("zipf", "0"),
            settings.getOrDefault("data-seed", "1"));
    if (tpch.zipf() > 0 && CorrelatedTpch.isReadBy(text)) {
      throw new BadInputException("zipf: the correlated TPC-H tables have their own skew");
    }
    Map<String, String> rest = new HashMap<>(settings);
    DATA_SETTINGS.forEach(rest::remove);
    options = QueryOptions.of(rest);
    options.check(text.graph());
  }

  public String name() {
    return text.name();
  }

  public int resultSite() {
    return resultSite;
  }

  /** The setting {@code data-seed}, unless the tables are the same under every seed. */
  public Optional<Long> dataSeed() {
    return tpch.zipf() > 0 ? Optional.of(tpch.seed()) : Optional.empty();
  }

  public boolean projects() {
    return project;
  }

  public boolean isTree() {
    return text.graph().isTree();
  }

  public QueryOptions options() {
    return options;
  }

  /** The files and folders that the query reads. */
  public List<Path> files() {
    return text.tables().stream()
        .flatMap(table -> table.file().flatMap(TableName::file).stream())
        .toList();
  }

  /** Equal for workloads whose {@link #load} gives the same query. */
  public String identity() {
    return List.of(text, resultSite, project, tpch).toString();
  }

  /** Roughly the heap that the generated tables and their copies take. */
  public long memoryBytes() {
    return tpch.memoryBytes();
  }

  /** Makes each table's local selection and projection. */
  public Query load() {
    try (LocalDatabase database = new LocalDatabase(text, tpch, project, note -> {})) {
      return database.atSites(resultSite);
    }
  }

  /** A query at its sites, with the oracle's answer. */
  public record Checkable(Query query, Answer expected) {}

  /** {@link #load} and {@link #answer} from one reading of the tables. */
  public Checkable loadWithAnswer(Consumer<String> notes) {
    try (LocalDatabase database = new LocalDatabase(text, tpch, project, notes)) {
      return new Checkable(database.atSites(resultSite), database.result().answer());
    }
  }

  /** The answer when DuckDB runs the whole query. */
  public Answer answer() {
    try (LocalDatabase database = new LocalDatabase(text, tpch, true, note -> {})) {
      return database.result().answer();
    }
  }

  private static void requireNames(Yaml list, List<String> names) {
    long distinct = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count();
    if (names.isEmpty() || distinct < names.size()) {
      throw list.refusal("needs entries that each have a name of their own, but has " + names);
    }
  }
}
