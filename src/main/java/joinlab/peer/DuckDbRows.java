package joinlab.peer;

import java.util.concurrent.atomic.AtomicInteger;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Table;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;

/**
 * A table's keys (k0, k1, ...) and tags as a DuckDB table function, which loads several times
 * faster than its appender. Its state is the next row to hand over.
 *
 * @param narrow whether integer keys are stored in four bytes
 */
record DuckDbRows(Table table, boolean narrow)
    implements DuckDBTableFunction<Table, AtomicInteger, Void> {
  @Override
  public Table bind(DuckDBTableFunctionBindInfo info) {
    DuckDBColumnType integer = narrow ? DuckDBColumnType.INTEGER : DuckDBColumnType.BIGINT;
    for (int i = 0; i < table.keys().size(); i++) {
      boolean text = !(table.keys().get(i) instanceof LongColumn);
      info.addResultColumn("k" + i, text ? DuckDBColumnType.VARCHAR : integer);
    }
    info.addResultColumn("tag", DuckDBColumnType.INTEGER);
    return table;
  }

  @Override
  public AtomicInteger init(DuckDBTableFunctionInitInfo info) {
    return new AtomicInteger();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
    AtomicInteger next = info.getInitData();
    int first = next.getAndAdd((int) chunk.capacity());
    int count = (int) Math.max(Math.min(chunk.capacity(), table.rows() - first), 0);
    for (int i = 0; i < table.keys().size(); i++) {
      write(table.keys().get(i), first, count, chunk.vector(i));
    }
    DuckDBWritableVector tags = chunk.vector(table.keys().size());
    for (int i = 0; i < count; i++) {
      tags.setInt(i, table.tags()[first + i]);
    }
    return count;
  }

  private void write(KeyColumn column, int first, int count, DuckDBWritableVector vector) {
    for (int i = 0; i < count; i++) {
      int row = first + i;
      if (table.nulls().get(row)) {
        vector.setNull(i);
      } else if (!(column instanceof LongColumn integers)) {
        vector.setString(i, column.text(row));
      } else if (narrow) {
        vector.setInt(i, (int) integers.values()[row]);
      } else {
        vector.setLong(i, integers.values()[row]);
      }
    }
  }
}
