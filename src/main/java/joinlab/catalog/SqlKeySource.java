package joinlab.catalog;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import joinlab.relation.KeyColumn;
import joinlab.relation.Names;
import joinlab.source.ColumnType;
import joinlab.source.RowBatch;
import joinlab.source.RowReader;
import joinlab.source.Schema;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.key.KeyBuilder;
import joinlab.source.notation.DateNotation;
import org.jspecify.annotations.Nullable;

/**
 * A join column that SQL made, as a typed source, so that the key rules can set it beside a file's.
 */
final class SqlKeySource implements TableSource {
  private final String table;
  private final FileColumn column;
  private final AtomicBoolean taken = new AtomicBoolean();

  SqlKeySource(String table, FileColumn column) {
    this.table = table;
    this.column = column;
  }

  /** Reads the column from a stored table, in the order of its rows. */
  static FileColumn keys(SealedDatabase database, String from, ColumnName name) {
    Map<String, String> types = database.describe(from);
    ColumnType type =
        typeOf(
            Objects.requireNonNull(
                types.get(Names.find("column", name.column(), types.keySet(), same -> same))));
    WireEncoding encoding = WireEncoding.of("VARCHAR", true);
    KeyColumn marked =
        database
            .read(
                "SELECT " + encoding.sql(name) + " FROM " + from + " AS " + Sql.name(name.table()),
                List.of(encoding.width()))
            .get(0);
    KeyBuilder keys = new KeyBuilder();
    BitSet nulls = new BitSet();
    for (int row = 0; row < marked.size(); row++) {
      String text = encoding.format().text(marked, row);
      if (text == null) {
        keys.addNull();
        nulls.set(row);
      } else {
        keys.add(key(type, text));
      }
    }
    return new FileColumn(name.column(), type, keys.take(), nulls);
  }

  @Override
  public TableName name() {
    return TableName.of(Path.of("the table " + table));
  }

  @Override
  public Schema schema() {
    return new Schema(1, List.of(column.name()), keyTypes());
  }

  @Override
  public List<ColumnType> keyTypes() {
    return List.of(column.type());
  }

  @Override
  public long storedBytes() {
    return column.values().wireBytes();
  }

  @Override
  public RowReader reader(List<Integer> columns) {
    return () ->
        taken.getAndSet(true)
            ? Optional.empty()
            : Optional.of(new RowBatch.Decoded(0, column.asKey(), storedBytes()));
  }

  @Override
  public void forEachRow(List<Integer> columns, Consumer<List<@Nullable String>> rows) {
    for (int row = 0; row < column.values().size(); row++) {
      rows.accept(
          Collections.nCopies(
              columns.size(), column.nulls().get(row) ? null : column.values().text(row)));
    }
  }

  @Override
  public void close() {}

  private static String key(ColumnType type, String text) {
    return switch (type) {
      case TIMESTAMP -> DateNotation.DMY.canonical(text).orElse(text);
      case FLOAT, DOUBLE -> type.key(text.replace("inf", "Infinity").replace("nan", "NaN"));
      default -> type.key(text);
    };
  }

  private static ColumnType typeOf(String sqlType) {
    if (sqlType.matches("U?[A-Z]*INT(EGER)?")) {
      return ColumnType.INTEGER;
    }
    return Stream.of(ColumnType.values())
        .filter(type -> sqlType.startsWith(type.name()) && !sqlType.endsWith("]"))
        .findAny()
        .orElse(ColumnType.TEXT);
  }
}
