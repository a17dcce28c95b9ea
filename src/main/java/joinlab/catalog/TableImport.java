package joinlab.catalog;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.source.ReadOptions;
import joinlab.source.database.DatabaseTable;
import joinlab.source.database.link.DatabaseSession;
import joinlab.source.key.KeyKind;

/**
 * Puts a query's files into DuckDB as the {@code source} package read them, with join keys as the
 * key rules spelt them. DuckDB itself opens no file.
 */
final class TableImport {
  /**
   * A table's rows in SQL.
   *
   * @param from for a FROM clause; it gives the columns that a condition reads their own names
   * @param values each column to keep, and its name in {@code from}
   * @param keys the same for join columns that compare in another spelling
   */
  record SqlRows(String from, Map<ColumnName, String> values, Map<ColumnName, String> keys) {}

  private final QueryDefinition query;
  private final boolean project;
  private final SealedDatabase database;
  private final Map<String, FileTable> files = new HashMap<>();
  private final Map<String, String> storedSql = new HashMap<>();
  private final Map<ColumnName, FileColumn> keys = new HashMap<>();

  TableImport(
      QueryDefinition query, boolean project, SealedDatabase database, Consumer<String> notes)
      throws IOException {
    this.query = query;
    this.project = project;
    this.database = database;
    // Held open, so that the tables of one database are read in one snapshot.
    List<DatabaseSession> sessions = new ArrayList<>();
    try {
      for (TableDefinition table : query.tables()) {
        if (table.file().orElse(null) instanceof DatabaseTable remote) {
          sessions.add(remote.connect());
        }
        if (table.file().isPresent()) {
          files.put(table.name(), new FileTable(table, query, !project, notes));
        }
      }
    } finally {
      sessions.forEach(DatabaseSession::close);
    }
    for (List<ColumnName> equal : query.equalColumns()) {
      if (equal.stream().anyMatch(column -> files.containsKey(column.table()))) {
        keys.putAll(EqualColumns.agree(equal.stream().map(this::member).toList(), notes));
      }
    }
  }

  SqlRows rows(TableDefinition table) {
    FileTable file = files.get(table.name());
    List<String> parts = new ArrayList<>();
    Map<ColumnName, String> keyNames = new LinkedHashMap<>();
    for (ColumnName column : query.joinColumns(table.name()).values()) {
      FileColumn key = keys.remove(column);
      if (key != null) {
        if (file != null && file.rows() != key.values().size()) {
          throw new BadInputException(table.file().orElseThrow() + " changed while it was read");
        }
        keyNames.put(column, add(key, parts));
      }
    }
    return file == null ? sqlRows(table, parts, keyNames) : fileRows(table, file, parts, keyNames);
  }

  private SqlRows sqlRows(
      TableDefinition table, List<String> parts, Map<ColumnName, String> keyNames) {
    String own = storedSql.getOrDefault(table.name(), table.sql().orElseThrow());
    Set<String> names = database.describe(own).keySet();
    Map<ColumnName, String> values = new LinkedHashMap<>();
    Stream.concat(
            query.joinColumns(table.name()).values().stream(), query.output(table.name()).stream())
        .forEach(
            column ->
                values.put(
                    column, Sql.name(Names.find("column", column.column(), names, same -> same))));
    if (!project) {
      names.forEach(name -> values.putIfAbsent(new ColumnName(table.name(), name), Sql.name(name)));
    }
    parts.add(own);
    return new SqlRows(parts.size() == 1 ? own : select("*", parts), values, keyNames);
  }

  private SqlRows fileRows(
      TableDefinition table, FileTable file, List<String> parts, Map<ColumnName, String> keyNames) {
    Map<ColumnName, String> values = new LinkedHashMap<>();
    query.output(table.name()).stream()
        .distinct()
        .forEach(column -> values.put(column, add(file.column(file.position(column)), parts)));
    if (!project) {
      Set<Integer> taken =
          Stream.concat(keyNames.keySet().stream(), values.keySet().stream())
              .map(file::position)
              .collect(Collectors.toSet());
      IntStream.range(0, file.names().size())
          .filter(position -> !taken.contains(position))
          .forEach(
              position ->
                  values.put(
                      new ColumnName(table.name(), file.names().get(position)),
                      add(file.column(position), parts)));
    }
    StringBuilder columns = new StringBuilder("*");
    for (int position : file.mentionedIn(query.selection(table.name()))) {
      ConditionColumn typed = ConditionColumn.of(file.column(position), file);
      columns
          .append(", ")
          .append(typed.sql(add(typed.column(), parts)))
          .append(" AS ")
          .append(Sql.name(typed.column().name()));
    }
    return new SqlRows(select(columns.toString(), parts), values, keyNames);
  }

  private EqualColumns.Member member(ColumnName column) {
    TableDefinition table =
        Names.find("table", column.table(), query.tables(), TableDefinition::name);
    FileTable file = files.get(table.name());
    if (file != null) {
      return new EqualColumns.Member(
          column,
          file.type(column),
          table.reading(),
          kinds(table, file, column),
          side -> file.openKeys(column, side));
    }
    // Its keys must line up with its rows, which SQL need not give twice in one order.
    String stored =
        storedSql.computeIfAbsent(table.name(), name -> database.store(table.sql().orElseThrow()));
    FileColumn values = SqlKeySource.keys(database, stored, column);
    return new EqualColumns.Member(
        column,
        values.type(),
        Map.of(),
        List.of(),
        side -> new SqlKeySource(column.table(), values));
  }

  /**
   * As in {@code join}, a table's {@code keys} holds for its columns that parse so, of which there
   * must be one.
   */
  private List<KeyKind> kinds(TableDefinition table, FileTable file, ColumnName column) {
    List<KeyKind> asked = ReadOptions.withoutKeys(table.reading()).keyKinds();
    Function<ColumnName, List<KeyKind>> fitting =
        key ->
            asked.stream()
                .filter(
                    kind ->
                        kind == KeyKind.TEXT
                            || file.as(kind, file.column(file.position(key)).trimmed()).isPresent())
                .toList();
    List<KeyKind> own = fitting.apply(column);
    boolean unused =
        own.isEmpty()
            && query.joinColumns(table.name()).values().stream()
                .map(fitting)
                .allMatch(List::isEmpty);
    return unused ? asked : own;
  }

  /** Stores a column as a view of its own, and returns the name that both have. */
  private String add(FileColumn column, List<String> parts) {
    String name = database.store(column.values(), column.nulls());
    parts.add(name);
    return name;
  }

  private static String select(String columns, List<String> parts) {
    return "(SELECT " + columns + " FROM " + String.join(" POSITIONAL JOIN ", parts) + ")";
  }
}
