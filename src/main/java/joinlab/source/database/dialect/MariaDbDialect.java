package joinlab.source.database.dialect;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import joinlab.relation.KeyColumn;
import org.mariadb.jdbc.Driver;

/** MariaDB 10.6 and later. */
public final class MariaDbDialect implements DatabaseDialect {
  private static final int DECIMAL_DIGITS = 65;
  private static final int DECIMAL_PLACES = 38;

  /** The place of the expected rows in a line of EXPLAIN. */
  private static final int EXPLAINED_ROWS = 8;

  /** And that of how the rows are found. */
  private static final int EXPLAINED_ACCESS = 3;

  /** With more than one key the planner estimates; with one it may read the row instead. */
  private static final int EXPLAINED_KEYS = 8;

  /** The server's ER_VIEW_NO_EXPLAIN. */
  private static final int VIEW_NOT_EXPLAINED = 1345;

  /** The places in a table from which a sample takes its rows. */
  private static final int SAMPLE_RUNS = 32;

  /** Wide columns are seldom full. */
  private static final int LIKELY_CELL_BYTES = 64;

  @Override
  public String name() {
    return "mariadb";
  }

  @Override
  public String description() {
    return "MariaDB: keys as lists of parameters, a filter by CRC-32";
  }

  /** Without statements that the server prepares, the driver writes parameters into the SQL. */
  @Override
  public Connection connect(String url, Properties login) throws SQLException {
    Properties properties = new Properties();
    Optional.ofNullable(System.getenv("MYSQL_PWD"))
        .ifPresent(password -> properties.put("password", password));
    properties.putAll(login);
    properties.put("useServerPrepStmts", "true");
    properties.put("tinyInt1isBit", "false");
    properties.put("allowLocalInfile", "false");
    return new Driver().connect(url, properties);
  }

  /** The server gives up on a client that pauses for a minute, as one does behind a pager. */
  @Override
  public void begin(Connection connection) throws SQLException {
    Lookups.execute(
        connection,
        "set time_zone = '+00:00', net_write_timeout = 86400, in_predicate_conversion_threshold = 0,"
            + " sql_select_limit = 18446744073709551615");
    Lookups.execute(connection, "set transaction isolation level repeatable read");
    Lookups.execute(connection, "start transaction with consistent snapshot, read only");
  }

  @Override
  public Optional<String> activityQuery(Connection connection) throws SQLException {
    return Optional.of(
        "select 1 from information_schema.processlist where command <> 'Sleep'"
            + " and coalesce(state, '') not like '% net' and id = "
            + Lookups.value(connection, "select connection_id()"));
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
  }

  @Override
  public String quote(String column) {
    return '`' + column.replace("`", "``") + '`';
  }

  @Override
  public ValueKind kind(ResultSet columns, int position) throws SQLException {
    return switch (typeName(columns, position).toUpperCase(Locale.ROOT)) {
      case "BIT", "YEAR" -> ValueKind.INTEGER;
      case "TIMESTAMP" -> ValueKind.INSTANT;
      case "UUID" -> ValueKind.UUID;
      default -> ValueKind.of(columns.getMetaData().getColumnType(position));
    };
  }

  /** A sum drops the zeros of ZEROFILL, and as text a date escapes the driver's time zone. */
  @Override
  public String cell(DatabaseColumn column) {
    return switch (column.kind()) {
      case INTEGER, DECIMAL -> column.sql() + " + 0";
      case DATE, TIME, TIMESTAMP -> "concat(" + column.sql() + ")";
      case INSTANT -> "concat(" + column.sql() + ", '+00')";
      default -> column.sql();
    };
  }

  @Override
  public Optional<TableEstimate> estimate(
      Connection connection, String from, List<DatabaseColumn> columns) throws SQLException {
    List<List<String>> plan = explain(connection, from);
    if (plan.isEmpty()) {
      return Optional.empty();
    }
    long rows = expectedRows(plan);
    double width =
        columns.stream().mapToInt(column -> Math.min(column.precision(), LIKELY_CELL_BYTES)).sum();
    return Optional.of(new TableEstimate(rows, (long) (rows * width)));
  }

  @Override
  public KeyAccess access(
      Connection connection, String from, List<KeyOperand> operands, List<KeyColumn> keys)
      throws SQLException {
    int count = Math.min(EXPLAINED_KEYS, keys.get(0).size());
    if (count == 0) {
      return KeyAccess.UNKNOWN;
    }
    SqlText list = among(operands, keys, 0, count, true);
    List<List<String>> plan =
        explain(connection, from + " where " + list.sql(), list.parameters().toArray());
    if (plan.isEmpty()
        || plan.stream().anyMatch(step -> step.get(EXPLAINED_ACCESS).matches("ALL|index"))) {
      return KeyAccess.UNKNOWN;
    }
    return new KeyAccess(true, Math.max(1, (double) expectedRows(plan) / count));
  }

  /** There is no TABLESAMPLE, but an integer primary key leads to rows from all over the table. */
  @Override
  public Optional<TableSample> sample(
      Connection connection, String table, int rows, double tableRows) throws SQLException {
    List<List<String>> plan = explain(connection, table);
    if (plan.isEmpty() || plan.stream().anyMatch(step -> !step.get(1).equals("SIMPLE"))) {
      return Optional.empty();
    }
    List<List<String>> primary =
        Lookups.rows(connection, "show columns from " + table + " where `Key` = 'PRI'");
    if (primary.size() != 1 || !primary.get(0).get(1).matches("(tiny|small|medium|big)?int.*")) {
      return Optional.of(
          new TableSample("(select * from " + table + " limit " + rows + ") t", false));
    }
    String key = quote(primary.get(0).get(0));
    List<String> ends =
        Lookups.rows(
                connection,
                "select coalesce(min(%s), 0), coalesce(max(%1$s), 0) from %s".formatted(key, table))
            .get(0);
    double least = Double.parseDouble(ends.get(0));
    double step = (Double.parseDouble(ends.get(1)) - least) / SAMPLE_RUNS;
    StringJoiner runs = new StringJoiner(" union all ", "(", ") t");
    for (int run = 0; run < SAMPLE_RUNS; run++) {
      runs.add(
          "(select * from %s where %s >= %s order by %2$s limit %s)"
              .formatted(
                  table,
                  key,
                  new BigDecimal(least + run * step).toBigInteger(),
                  rows / SAMPLE_RUNS));
    }
    return Optional.of(new TableSample(runs.toString(), true));
  }

  @Override
  public Optional<String> filler(int bytes) {
    return Optional.of(Lookups.filler(bytes));
  }

  /** Empty for a view of which the user may see the rows, but not the definition. */
  private static List<List<String>> explain(Connection connection, String from, Object... values)
      throws SQLException {
    try {
      return Lookups.rows(connection, "explain select * from " + from, values);
    } catch (SQLException e) {
      if (e.getErrorCode() == VIEW_NOT_EXPLAINED) {
        return List.of();
      }
      throw e;
    }
  }

  private static long expectedRows(List<List<String>> plan) {
    return plan.stream()
        .mapToLong(step -> (long) Double.parseDouble("0" + step.get(EXPLAINED_ROWS)))
        .max()
        .orElse(0);
  }

  @Override
  public Optional<KeyOperand> operand(Connection connection, String from, DatabaseColumn column)
      throws SQLException {
    String sql = column.sql();
    ValueKind kind = column.kind();
    return Optional.of(
        switch (kind) {
          case INTEGER ->
              // A YEAR takes 24 for 2024.
              new KeyOperand(
                  kind, column.type().matches("YEAR|BIT") ? cell(column) : sql, cell(column));
          case DECIMAL -> decimal(connection, from, column);
          case DATE, UUID -> new KeyOperand(kind, sql, "concat(" + sql + ")");
          case TIMESTAMP, INSTANT ->
              new KeyOperand(kind, sql, withoutZeros("cast(" + sql + " as datetime(6))"));
          case BINARY -> new KeyOperand(kind, sql, "lower(hex(" + sql + "))");
          default -> text(connection, from, column);
        });
  }

  /** A computed value, such as a quotient, has more digits than it shows, and no index to lose. */
  private static KeyOperand decimal(Connection connection, String from, DatabaseColumn column)
      throws SQLException {
    String sql = column.sql();
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("select " + sql + " from " + from + " limit 0")) {
      boolean computed = none.getMetaData().getCatalogName(1).isEmpty();
      String value = computed ? "round(" + sql + ", " + column.scale() + ")" : sql;
      return new KeyOperand(column.kind(), value, withoutZeros(value + " + 0.0"));
    }
  }

  /** Types such as INET6 pass for text, but take bytes for their own stored form. */
  private static KeyOperand text(Connection connection, String from, DatabaseColumn column)
      throws SQLException {
    String sql = column.sql();
    List<String> found =
        Lookups.rows(
                connection,
                "select charset(max(%s)), coercibility(max(%1$s)) <= 2 from %s where false"
                    .formatted(sql, from))
            .get(0);
    String charset = found.get(0);
    boolean direct = found.get(1).equals("1") && charset.matches("utf8.*|latin1|ascii");
    String value = direct ? sql : "convert(" + sql + " using utf8mb4)";
    return new KeyOperand(
        column.kind(),
        value,
        "cast(" + value + " as binary)",
        direct && !charset.startsWith("utf8"));
  }

  private static String withoutZeros(String withFraction) {
    return "trim(trailing '.' from trim(trailing '0' from " + withFraction + "))";
  }

  /** The column's own collation may be Turkish, in which I does not become i. */
  @Override
  public Optional<KeyOperand> lowerCase(KeyOperand text) {
    String lower =
        "cast(lower(convert(" + text.value() + " using utf8mb4) collate utf8mb4_bin) as binary)";
    return Optional.of(new KeyOperand(ValueKind.TEXT, lower, lower));
  }

  /** A $ would also match before a last line end. */
  @Override
  public Optional<String> matches(KeyOperand text, String pattern) {
    return Optional.of(text.text() + " regexp '(?s-mx)^(?:" + pattern + ")(?!.)'");
  }

  @Override
  public boolean holds(ValueKind kind, String value) {
    if (kind != ValueKind.INTEGER && kind != ValueKind.DECIMAL) {
      return true;
    }
    return !Character.isLetter(value.charAt(value.length() - 1))
        && new BigDecimal(value).precision() <= DECIMAL_DIGITS
        && new BigDecimal(value).scale() <= DECIMAL_PLACES;
  }

  /** Bare bytes would take on the column's collation. */
  @Override
  public String placeholder(KeyOperand operand) {
    return switch (operand.kind()) {
      case TEXT, PADDED, OTHER -> "cast(? as binary)";
      default -> "?";
    };
  }

  /** The protocol counts parameters in 16 bits. */
  @Override
  public int mostValues() {
    return 0xFFFF;
  }

  /** An eighth is left for the statement's own bytes. */
  @Override
  public long mostBytes(Connection connection) throws SQLException {
    return Long.parseLong(Lookups.value(connection, "select @@max_allowed_packet")) / 8 * 7;
  }

  @Override
  public Optional<BitProbe> probe(List<KeyOperand> operands, int index, int salt, long bits) {
    return Optional.of(new ChecksumProbe(operands, salt, bits));
  }
}
