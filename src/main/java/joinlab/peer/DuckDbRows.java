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
 * faster than its appender. Its state is the first row that no thread has claimed.
 *
 * @param narrow whether integer keys are stored in four bytes
 */
record DuckDbRows(Table table, boolean narrow)
    implements DuckDBTableFunction<Table, AtomicInteger, DuckDbRows.Claim> {
  /** Threads claim whole row groups, so that each holds the rows that a serial load gives it. */
  private static final int ROW_GROUP = 122_880;

  /** The rows that one thread has yet to hand over. */
  static final class Claim {
    private int next;
    private int end;
  }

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
    info.setMaxThreads(table.rows() / ROW_GROUP + 1L);
    return new AtomicInteger();
  }

  @Override
  public Claim localInit(DuckDBTableFunctionInitInfo info) {
    return new Claim();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
    Claim claim = info.getLocalInitData();
    if (claim.next == claim.end) {
      AtomicInteger unclaimed = info.getInitData();
      claim.next = Math.min(unclaimed.getAndAdd(ROW_GROUP), table.rows());
      claim.end = Math.min(claim.next + ROW_GROUP, table.rows());
    }
    int first = claim.next;
    int count = (int) Math.min(chunk.capacity(), claim.end - first);
    claim.next += count;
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
