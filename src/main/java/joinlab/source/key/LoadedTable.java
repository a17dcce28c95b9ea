package joinlab.source.key;

import java.util.List;
import joinlab.relation.Table;
import joinlab.source.ColumnType;
import joinlab.source.TableName;

/** One table as it was read, before its keys are made comparable with the other's. */
public record LoadedTable(
    TableName name,
    Table table,
    boolean semicolons,
    List<ColumnType> keyTypes,
    ColumnReadings readings) {
  public LoadedTable(TableName name, Table table, boolean semicolons, List<ColumnType> keyTypes) {
    this(name, table, semicolons, keyTypes, new ColumnReadings(table, null));
  }
}
