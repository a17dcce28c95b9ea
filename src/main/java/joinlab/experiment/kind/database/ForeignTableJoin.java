package joinlab.experiment.kind.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import joinlab.experiment.kind.Trial;
import joinlab.experiment.lab.ServerLogin;
import joinlab.relation.Answer;
import joinlab.relation.Names;
import joinlab.result.Column;
import joinlab.result.Row;

/**
 * The peer: a PostgreSQL server that holds LEFT joins it with RIGHT through {@code postgres_fdw}.
 * Like JoinLab, it logs in to RIGHT's server in every run. It sums the joined rows where they are.
 */
final class ForeignTableJoin implements Trial {
  /** How the wrapper is set up and asked. */
  enum ForeignPlan {
    /** As installed. */
    POSTGRES_FDW("", "", ""),
    /** With the far server's estimates and large fetches. The planner chooses. */
    POSTGRES_FDW_TUNED(TUNED_OPTIONS, TUNED_SESSION, ""),
    /** Tuned, and made to ask for one key at a time. */
    POSTGRES_FDW_LOOKUPS(
        TUNED_OPTIONS,
        TUNED_SESSION + "SET enable_hashjoin = off; SET enable_mergejoin = off;",
        ""),
    /** Tuned, with a semijoin written into the query by hand: the keys go over as one array. */
    POSTGRES_FDW_REWRITTEN(
        TUNED_OPTIONS,
        TUNED_SESSION + "SET enable_nestloop = off;",
        " WHERE r.key = ANY (ARRAY(SELECT key FROM lefts))");

    private final String options;
    private final String session;
    private final String condition;

    ForeignPlan(String options, String session, String condition) {
      this.options = options;
      this.session = session;
      this.condition = condition;
    }
  }

  private static final String TUNED_OPTIONS = ", use_remote_estimate 'true', fetch_size '10000'";

  /** Room for the hash table of millions of keys. Compiling these queries only costs time. */
  private static final String TUNED_SESSION = "SET work_mem = '512MB'; SET jit = off;";

  private final Connection connection;
  private final String query;
  private final Row cells;

  ForeignTableJoin(ForeignPlan plan, ServerLogin near, ServerLogin far, String keyType) {
    String name = Names.of(plan).replace('-', '_');
    query =
        "SELECT count(*), sum(l.tag::bigint * r.tag + octet_length(r.payload))"
            + (" FROM lefts l JOIN " + name + " r ON l.key = r.key" + plan.condition);
    try {
      connection = DriverManager.getConnection(near.url());
      try (Statement statement = connection.createStatement()) {
        statement.execute(
            """
            DROP SERVER IF EXISTS %1$s CASCADE;
            CREATE SERVER %1$s FOREIGN DATA WRAPPER postgres_fdw
              OPTIONS (host '%2$s', port '%3$s', dbname 'joinlab', keep_connections 'off'%4$s);
            CREATE USER MAPPING FOR joinlab SERVER %1$s OPTIONS (user 'joinlab', password '%5$s');
            CREATE FOREIGN TABLE %1$s (key %6$s, tag integer, payload text) SERVER %1$s
              OPTIONS (table_name 'rights');
            """
                    .formatted(
                        name, far.address(), far.port(), plan.options, far.password(), keyType)
                + plan.session);
        cells = Row.EMPTY.with(Column.NOTE, joinMethod(statement));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Outcome run() {
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement();
        ResultSet sums = statement.executeQuery(query)) {
      long nanos = System.nanoTime() - start;
      sums.next();
      Answer answer = new Answer(sums.getLong(1), sums.getBigDecimal(2).toBigInteger().longValue());
      return new Outcome(answer, nanos, () -> cells);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** No Java code is timed, and planning the query has warmed the session. */
  @Override
  public boolean needsWarmUp() {
    return false;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private String joinMethod(Statement statement) throws SQLException {
    List<String> joins = new ArrayList<>();
    try (ResultSet plan = statement.executeQuery("EXPLAIN (COSTS OFF) " + query)) {
      while (plan.next()) {
        String step = plan.getString(1).replace("->", "").strip();
        if (step.endsWith("Join") || step.equals("Nested Loop")) {
          joins.add(step);
        }
      }
    }
    return String.join(", ", joins);
  }
}
