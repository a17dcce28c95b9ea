package joinlab.catalog;

import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.ColumnNames;
import joinlab.source.ColumnType;
import joinlab.source.Schema;
import joinlab.source.TableSource;
import joinlab.source.database.DatabaseSource;
import joinlab.source.key.ColumnValues;
import joinlab.source.key.KeyBuilder;
import joinlab.source.key.KeyKind;
import joinlab.source.key.KeyText;
import joinlab.source.key.LoadedTable;
import org.jspecify.annotations.Nullable;

/** The columns that a query needs of one user's file, read through {@link TableSource}. */
final class FileTable {
  private final TableDefinition table;
  private final Schema schema;
  private final boolean decimalComma;
  private final List<String> names;
  private final Map<Integer, FileColumn> columns = new TreeMap<>();
  private final Map<String, FileColumn> scannedKeys = new HashMap<>();
  private int rows;

  /** With {@code whole}, it reads every column. */
  FileTable(TableDefinition table, QueryDefinition query, boolean whole, Consumer<String> notes)
      throws IOException {
    this.table = table;
    List<String> keys =
        query.joinColumns(table.name()).values().stream().map(ColumnName::column).toList();
    try (TableSource source = table.open(keys, Side.LEFT)) {
      schema = source.schema();
      decimalComma = source.suggestsDecimalComma();
      names = distinctNames(schema);
      Set<Integer> wanted = new TreeSet<>(mentionedIn(query.selection(table.name())));
      query.output(table.name()).forEach(column -> wanted.add(position(column)));
      if (table.reading().containsKey("keys")) {
        query.joinColumns(table.name()).values().forEach(column -> wanted.add(position(column)));
      }
      read(
          source,
          keys,
          whole ? IntStream.range(0, schema.count()).boxed().toList() : List.copyOf(wanted));
      source.notes().forEach(notes);
    }
  }

  int rows() {
    return rows;
  }

  /** Each column's name, or its position where it has none of its own. */
  List<String> names() {
    return names;
  }

  int position(ColumnName column) {
    String where = table.file().orElseThrow() + ": ";
    return schema.names().isEmpty() && ColumnNames.POSITION.matcher(column.column()).matches()
        ? ColumnNames.position(column.column(), schema.count(), where)
        : ColumnNames.find(column.column(), schema.names(), where);
  }

  ColumnType type(ColumnName column) {
    return schema.types().get(position(column));
  }

  FileColumn column(int position) {
    return Objects.requireNonNull(columns.get(position));
  }

  /** A join column's keys in the order of the rows. A database is not asked for them again. */
  TableSource openKeys(ColumnName column, Side side) throws IOException {
    FileColumn scanned = scannedKeys.get(column.column());
    return scanned == null
        ? table.open(List.of(column.column()), side)
        : new SqlKeySource(table.name(), scanned);
  }

  /** The columns whose names occur in an SQL condition. */
  List<Integer> mentionedIn(String condition) {
    return IntStream.range(0, names.size())
        .filter(i -> mention(names.get(i)).matcher(condition).find())
        .boxed()
        .toList();
  }

  /** A trimmed column in canonical spelling, if all its values are of this kind. */
  Optional<FileColumn> as(KeyKind kind, FileColumn column) {
    LoadedTable loaded =
        new LoadedTable(
            table.file().orElseThrow(), column.asKey(), decimalComma, List.of(column.type()));
    return ColumnValues.as(kind, loaded, table.options(List.of(column.name().replace('=', '?'))))
        .map(column::with);
  }

  private void read(TableSource source, List<String> keys, List<Integer> positions)
      throws IOException {
    List<KeyBuilder> values = Stream.generate(KeyBuilder::new).limit(positions.size()).toList();
    List<BitSet> nulls = Stream.generate(BitSet::new).limit(positions.size()).toList();
    Consumer<List<@Nullable String>> each =
        cells -> {
          for (int i = 0; i < positions.size(); i++) {
            String cell = cells.get(i);
            if (cell == null) {
              values.get(i).addNull();
              nulls.get(i).set(rows);
            } else {
              values.get(i).add(cell);
            }
          }
          rows++;
        };
    if (source instanceof DatabaseSource database) {
      // A row with a NULL in any join column is dropped, so the columns can share their NULLs.
      Table scanned = database.keysAndRows(positions, each);
      for (int i = 0; i < keys.size(); i++) {
        scannedKeys.put(
            keys.get(i),
            new FileColumn(
                keys.get(i), source.keyTypes().get(i), scanned.keys().get(i), scanned.nulls()));
      }
    } else {
      source.forEachRow(positions, each);
    }
    for (int i = 0; i < positions.size(); i++) {
      int position = positions.get(i);
      columns.put(
          position,
          new FileColumn(
              names.get(position),
              schema.types().get(position),
              values.get(i).take(),
              nulls.get(i)));
    }
  }

  private static Pattern mention(String name) {
    String bare = "(?<![\\w'])" + Pattern.quote(name) + "(?![\\w'])|";
    return Pattern.compile(
        (ColumnNames.POSITION.matcher(name).matches() ? "" : bare) + Pattern.quote(Sql.name(name)),
        Pattern.CASE_INSENSITIVE);
  }

  private static List<String> distinctNames(Schema schema) {
    Map<String, Long> uses =
        schema.names().stream()
            .collect(Collectors.groupingBy(KeyText::columnName, Collectors.counting()));
    return IntStream.range(0, schema.count())
        .mapToObj(
            i -> {
              String name =
                  schema.names().isEmpty() ? "" : KeyText.normalize(schema.names().get(i));
              return name.isEmpty() || uses.getOrDefault(KeyText.columnName(name), 0L) > 1
                  ? String.valueOf(i + 1)
                  : name;
            })
        .toList();
  }
}
