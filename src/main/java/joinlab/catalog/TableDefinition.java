package joinlab.catalog;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import joinlab.query.model.Query;
import joinlab.relation.Names;
import joinlab.relation.Quantities;
import joinlab.relation.Side;
import joinlab.source.ReadOptions;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.workload.Yaml;

/**
 * A table at a site: a user's file or database table, or rows that SQL makes.
 *
 * @param sql for a FROM clause
 * @param reading a file's options, by the names that {@code join} has for them
 */
record TableDefinition(
    String name,
    int site,
    Optional<String> sql,
    Optional<TableName> file,
    Map<String, String> reading) {
  private static final List<String> SOURCES = List.of("sql", "file", "tpch", "correlated_tpch");

  static TableDefinition read(Yaml yaml) {
    Optional<TableName> file = yaml.find("file").map(Yaml::location).map(TableName::parse);
    Optional<Path> path = file.flatMap(TableName::file);
    List<String> options =
        file.isPresent()
            ? ReadOptions.NAMES.stream().filter(option -> !option.equals("select")).toList()
            : List.of();
    yaml.allow(Stream.of(List.of("name", "site"), SOURCES, options).flatMap(List::stream).toList());
    String name = yaml.get("name").text();
    if (name.contains(".")) {
      throw yaml.refusal("a table's name may hold no dot: '" + name + "'");
    }
    if (SOURCES.stream().filter(yaml.map()::containsKey).count() != 1) {
      throw yaml.refusal("the table " + name + " needs just one of " + String.join(", ", SOURCES));
    }
    if (path.isPresent() && !Files.isRegularFile(path.get()) && !Files.isDirectory(path.get())) {
      throw yaml.refusal(
          file.get()
              + (Files.exists(path.get())
                  ? ": a query reads a table more than once, so it takes no pipe"
                  : ": no such file"));
    }
    Map<String, String> reading = new TreeMap<>();
    options.forEach(
        option ->
            yaml.find(option).ifPresent(value -> reading.put(option, forOneTable(option, value))));
    // A query opens a table as either side, so a flag that names one holds for both.
    ReadOptions.SIDE_FLAGS.forEach(
        flag ->
            reading.computeIfPresent(
                flag, (same, side) -> ReadOptions.SIDES.contains(side) ? "both" : side));
    yaml.locate(() -> ReadOptions.withoutKeys(reading));
    Optional<String> sql =
        yaml.find("sql")
            .map(text -> "(" + text.text() + "\n)")
            .or(
                () ->
                    yaml.find("tpch").map(table -> TpchTableFunction.function(tpch(table)) + "()"))
            .or(
                () ->
                    yaml.find("correlated_tpch")
                        .map(table -> CorrelatedTpch.function(tpch(table)) + "()"));
    return new TableDefinition(name, site("site", yaml.get("site")), sql, file, reading);
  }

  ReadOptions options(List<String> keys) {
    return ReadOptions.of(keys, reading);
  }

  TableSource open(List<String> keys, Side side) throws IOException {
    return TableSource.open(
        file.orElseThrow(), side, options(keys).forRows(ReadOptions.RowUse.COUNTED));
  }

  static int site(String name, Yaml value) {
    String text = value.text();
    return value.locate(() -> (int) Quantities.whole(name, text, 1, Query.MAX_SITES));
  }

  /**
   * A table is read as LEFT beside some partners and as RIGHT beside others, so no option may tell
   * them apart.
   */
  private static String forOneTable(String option, Yaml value) {
    String text = String.join(",", value.texts());
    if (text.contains("=") && !option.equals("null")) {
      throw value.refusal(option + ": a table takes one value, not LEFT=RIGHT");
    }
    return ReadOptions.SIDES.contains(text.toLowerCase(Locale.ROOT))
            && ReadOptions.SIDE_FLAGS.contains(option)
        ? "true"
        : text;
  }

  private static TpchTable<?> tpch(Yaml value) {
    String text = value.text();
    return value.locate(
        () -> Names.find("tpch", text, TpchTable.getTables(), TpchTable::getTableName));
  }
}
