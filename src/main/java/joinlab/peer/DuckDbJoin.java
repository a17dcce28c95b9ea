package joinlab.peer;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import joinlab.relation.Answer;
import joinlab.relation.JoinType;
import joinlab.relation.LongColumn;
import joinlab.relation.Side;
import joinlab.relation.Table;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunctionBuilder;

/**
 * DuckDB on in-memory tables of keys and tags. A timed run is one query for the count and the
 * digest.
 */
public class DuckDbJoin implements Peer {
  /** More than any join frees. */
  private static final String KEPT_MEMORY = "1TB";

  /** Pushing a filter into the probe side's scan pays on some joins and costs on others. */
  public static final class WithoutPushdown extends DuckDbJoin {
    @Override
    public String name() {
      return "duckdb-no-pushdown";
    }

    @Override
    public String description() {
      return "DuckDB without its join filter pushdown";
    }

    @Override
    void tune(Connection database) {
      execute(database, "SET disabled_optimizers = 'join_filter_pushdown'");
    }
  }

  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public String description() {
    return "DuckDB on in-memory tables, with its join filter pushdown";
  }

  @Override
  public Loaded load(Table left, Table right, int threads) {
    Properties settings = new Properties();
    settings.setProperty("threads", Integer.toString(threads));
    // JoinLab's results have no order either.
    settings.setProperty("preserve_insertion_order", "false");
    // JoinLab keeps its empty buffers between runs, so DuckDB's allocator may keep its own.
    settings.setProperty("allocator_flush_threshold", KEPT_MEMORY);
    settings.setProperty("allocator_bulk_deallocation_flush_threshold", KEPT_MEMORY);
    settings.setProperty("enable_external_access", "false");
    try {
      Connection database = DriverManager.getConnection("jdbc:duckdb:", settings);
      create(database, "l", left, isNarrow(left, right));
      create(database, "r", right, isNarrow(left, right));
      tune(database);
      return new Database(database, left.keys().size());
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  void tune(Connection database) {}

  private record Database(Connection connection, int keyColumns) implements Loaded {
    @Override
    public Answer run(JoinType type) {
      return answer(query(type, keyColumns));
    }

    @Override
    public StoredJoin materialise() {
      execute(
          connection,
          "CREATE TABLE joined AS SELECT r.k0, l.tag AS l_tag, r.tag AS r_tag FROM l JOIN r USING (k0)");
      return () -> {
        Answer stored =
            answer(
                "SELECT count(*), sum((xor(xor(k0::BIGINT, k0::BIGINT >> 32), l_tag) & 2147483647) * r_tag)"
                    + " FROM joined");
        execute(connection, "DROP TABLE joined");
        return stored;
      };
    }

    private Answer answer(String query) {
      try (Statement statement = connection.createStatement();
          ResultSet result = statement.executeQuery(query)) {
        result.next();
        BigInteger digest = (BigInteger) result.getObject(2);
        return new Answer(result.getLong(1), digest == null ? 0 : digest.longValue());
      } catch (SQLException e) {
        throw failure(e);
      }
    }

    @Override
    public void close() {
      try {
        connection.close();
      } catch (SQLException e) {
        throw failure(e);
      }
    }
  }

  private static String query(JoinType type, int keyColumns) {
    String term =
        type.emitsPairs() ? tag(type, Side.LEFT) + "::BIGINT * " + tag(type, Side.RIGHT) : "l.tag";
    String on =
        IntStream.range(0, keyColumns)
            .mapToObj(i -> "l.k" + i + " = r.k" + i)
            .collect(joining(" AND "));
    return "SELECT count(*), sum(" + term + ") FROM l " + type + " JOIN r ON " + on;
  }

  /** A side's tag, which is missing where the other side's row stands alone. */
  private static String tag(JoinType type, Side side) {
    String tag = side.of("l.tag", "r.tag");
    return type.keepsUnmatched(side.other()) ? "coalesce(" + tag + ", 1)" : tag;
  }

  /** Keys that are declared to fit four bytes are stored so, as a DuckDB user would. */
  private static boolean isNarrow(Table left, Table right) {
    return Stream.concat(left.keys().stream(), right.keys().stream())
        .allMatch(key -> key instanceof LongColumn integers && integers.width() <= Integer.BYTES);
  }

  private static void create(Connection database, String name, Table table, boolean narrow)
      throws SQLException {
    try (DuckDBTableFunctionBuilder function = DuckDBFunctions.tableFunction()) {
      function
          .withName("rows_" + name)
          .withFunction(new DuckDbRows(table, narrow))
          .register(database);
    }
    execute(database, "CREATE TABLE " + name + " AS FROM rows_" + name + "()");
  }

  private static void execute(Connection database, String sql) {
    try (Statement statement = database.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static IllegalStateException failure(SQLException e) {
    return new IllegalStateException("DuckDB failed: " + e.getMessage(), e);
  }
}
