package joinlab.source.database.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.logging.Level;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.core.Oid;
import org.postgresql.core.Parser;
import org.postgresql.jdbc.PgResultSet;

/** PostgreSQL 13 and later. */
public final class PostgresDialect implements DatabaseDialect {
  private static final Pattern ESTIMATE =
      Pattern.compile("\\.\\.(?<cost>[\\d.]+) rows=(?<rows>\\d+) width=(?<width>\\d+)\\)$");

  /** A look-up goes by an index if the planner prices it at so small a share of a scan. */
  private static final double LOOK_UP_SHARE = 0.02;

  /** Or at no more than a few pages, which spares asking for the scan's price. */
  private static final double PLAIN_LOOK_UP_COST = 20;

  @Override
  public String name() {
    return "postgresql";
  }

  @Override
  public String description() {
    return "PostgreSQL: keys as arrays, a filter by its own hash, rows by a parallel COPY";
  }

  @Override
  public Connection connect(String url, Properties login) throws SQLException {
    Properties properties = new Properties();
    Optional.ofNullable(System.getenv("PGPASSWORD"))
        .ifPresent(password -> properties.put("password", password));
    try {
      login.forEach((name, text) -> properties.put(name, URLDecoder.decode((String) text, UTF_8)));
    } catch (IllegalArgumentException quotesThePassword) {
      throw new SQLException("write a % in the URL's password as %25", "28000");
    }
    properties.put("ApplicationName", "joinlab");
    properties.put("assumeMinServerVersion", "13");
    Driver driver = new Driver();
    // It would print what it is about to throw.
    driver.getParentLogger().setLevel(Level.OFF);
    return driver.connect(url, properties);
  }

  /** Compiling a short condition takes longer than it saves. */
  @Override
  public void begin(Connection connection) throws SQLException {
    Lookups.execute(
        connection,
        "begin isolation level repeatable read read only; set local time zone 'UTC';"
            + " set local extra_float_digits = 3; set local jit = off");
  }

  @Override
  public Optional<String> activityQuery(Connection connection) throws SQLException {
    return Optional.of(
        "select 1 from pg_stat_activity where state in ('active', 'disabled')"
            + " and wait_event_type is distinct from 'Client' and pid = "
            + Lookups.value(connection, "select pg_backend_pid()"));
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }

  /** The driver would run a second statement, which could end the read-only transaction. */
  @Override
  public String from(String table) throws SQLException {
    if (Parser.parseJdbcSql(table + " t", true, false, true, false, false).size() > 1) {
      throw new SQLException("a query in parentheses must be one statement", "42601");
    }
    return table + " t";
  }

  /** The driver's own way to the name asks the catalog, which a join of few keys would notice. */
  @Override
  public String typeName(ResultSet columns, int position) throws SQLException {
    return Oid.toString(columns.unwrap(PgResultSet.class).getColumnOID(position))
        .toLowerCase(Locale.ROOT);
  }

  @Override
  public ValueKind kind(ResultSet columns, int position) throws SQLException {
    return switch (typeName(columns, position)) {
      case "int2", "int4", "int8" -> ValueKind.INTEGER;
      case "numeric" -> ValueKind.DECIMAL;
      case "float4" -> ValueKind.FLOAT;
      case "float8" -> ValueKind.DOUBLE;
      case "date" -> ValueKind.DATE;
      case "timestamp" -> ValueKind.TIMESTAMP;
      case "timestamptz" -> ValueKind.INSTANT;
      case "time" -> ValueKind.TIME;
      case "bool" -> ValueKind.BOOLEAN;
      case "uuid" -> ValueKind.UUID;
      case "text", "varchar" -> ValueKind.TEXT;
      case "bpchar" -> ValueKind.PADDED;
      case "bytea" -> ValueKind.BINARY;
      default -> ValueKind.OTHER;
    };
  }

  @Override
  public String cell(DatabaseColumn column) {
    return switch (column.kind()) {
      case BOOLEAN, PADDED -> column.sql() + "::text";
      case BINARY -> "encode(" + column.sql() + ", 'hex')";
      default -> column.sql();
    };
  }

  @Override
  public RowCursor cursor(Connection connection) {
    return new CopyCursor(connection);
  }

  @Override
  public Optional<TableEstimate> estimate(
      Connection connection, String from, List<DatabaseColumn> columns) throws SQLException {
    Matcher plan = ESTIMATE.matcher(Lookups.value(connection, "explain select * from " + from));
    if (!plan.find()) {
      return Optional.empty();
    }
    double rows = Double.parseDouble(plan.group("rows"));
    return Optional.of(
        new TableEstimate((long) rows, (long) (rows * Long.parseLong(plan.group("width")))));
  }

  /** A subquery stands for any key, so the answer holds for the average one. */
  @Override
  public KeyAccess access(
      Connection connection, String from, List<KeyOperand> operands, List<KeyColumn> keys)
      throws SQLException {
    StringJoiner query = new StringJoiner(" and ", "explain select * from " + from + " where ", "");
    for (KeyOperand key : operands) {
      String type = key.kind() == ValueKind.PADDED ? "bpchar" : arrayType(key.kind());
      query.add(key.value() + " = (select null::" + type + ")");
    }
    List<List<String>> plan = Lookups.rows(connection, query.toString());
    Matcher one = ESTIMATE.matcher(plan.get(0).get(0));
    if (!one.find()) {
      return KeyAccess.UNKNOWN;
    }
    double cost = Double.parseDouble(one.group("cost"));
    boolean indexed = plan.toString().contains("Index Cond: ");
    if (indexed && cost > PLAIN_LOOK_UP_COST) {
      Matcher all = ESTIMATE.matcher(Lookups.value(connection, "explain select * from " + from));
      indexed = all.find() && cost < LOOK_UP_SHARE * Double.parseDouble(all.group("cost"));
    }
    return new KeyAccess(indexed, Double.parseDouble(one.group("rows")));
  }

  /** Views and foreign tables refuse TABLESAMPLE, and an error would end the snapshot. */
  @Override
  public Optional<TableSample> sample(
      Connection connection, String table, int rows, double tableRows) throws SQLException {
    String stored =
        "select 1 from pg_class where oid = to_regclass(?) and relkind in ('r', 'm', 'p')";
    if (Lookups.rows(connection, stored, table).isEmpty()) {
      return Optional.empty();
    }
    // The limit guards against an estimate that is far too low.
    String from =
        "(select * from %s tablesample system (%s) repeatable (1) limit %s) t"
            .formatted(table, Math.min(100, 100.0 * rows / Math.max(tableRows, 1)), 4 * rows);
    return Optional.of(new TableSample(from, true));
  }

  @Override
  public Optional<String> filler(int bytes) {
    return Optional.of(Lookups.filler(bytes));
  }

  @Override
  public ServerCosts costs() {
    return ServerCosts.POSTGRESQL;
  }

  @Override
  public Optional<KeyOperand> operand(Connection connection, String from, DatabaseColumn column)
      throws SQLException {
    String sql = column.sql();
    ValueKind kind = column.kind();
    if (kind == ValueKind.INTEGER) {
      return Optional.of(new KeyOperand(kind, sql, sql + "::text"));
    }
    if (!hashesAlike(connection)) {
      return Optional.empty();
    }
    String text =
        switch (kind) {
          case DECIMAL -> "trim_scale(" + sql + ")::text";
          case INSTANT -> sql + "::timestamp::text";
          case BINARY -> cell(column);
          case OTHER -> "concat(" + sql + ")";
          default -> sql + "::text";
        };
    String encoding = connection.unwrap(PGConnection.class).getParameterStatus("server_encoding");
    return Optional.of(
        new KeyOperand(
            kind,
            kind == ValueKind.OTHER || kind == ValueKind.BOOLEAN ? text : sql,
            text + " collate \"C\"",
            !"UTF8".equals(encoding) && !"SQL_ASCII".equals(encoding)));
  }

  /** A big-endian server hashes text differently. */
  private static boolean hashesAlike(Connection connection) throws SQLException {
    byte[] text = "in which order?".getBytes(UTF_8);
    return Long.parseLong(
            Lookups.value(connection, "select hashtextextended('in which order?', 1)"))
        == new PostgresHash(List.of(), 0, 1, 1).hash(text, 0, text.length, 1);
  }

  @Override
  public Optional<KeyOperand> lowerCase(KeyOperand text) {
    String lower = "lower(" + text.text() + ")";
    return Optional.of(new KeyOperand(ValueKind.TEXT, lower, lower, text.asciiOnly()));
  }

  @Override
  public Optional<String> matches(KeyOperand text, String pattern) {
    return Optional.of(text.text() + " ~ '^(?:" + pattern + ")$'");
  }

  @Override
  public boolean holds(ValueKind kind, String value) {
    return kind == ValueKind.INTEGER
        ? new BigInteger(value).bitLength() < Long.SIZE
        : value.indexOf(0) < 0;
  }

  @Override
  public int mostValues() {
    return Integer.MAX_VALUE;
  }

  /** Well below the server's limit of 1 GB for a value, which hexadecimal doubles. */
  @Override
  public long mostBytes(Connection connection) {
    return 128 << 20;
  }

  /** The planner takes an array that a subquery hides from it for a short one. */
  @Override
  public SqlText among(
      List<KeyOperand> operands, List<KeyColumn> keys, int from, int to, boolean byIndex) {
    StringJoiner columns = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    StringJoiner arrays = new StringJoiner(", ");
    List<Object> parameters = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      KeyOperand key = operands.get(i);
      String type = arrayType(key.kind());
      columns.add(key.value());
      values.add(key.kind() == ValueKind.PADDED ? "k" + i + "::bpchar" : "k" + i);
      if (type.equals("text")) {
        // The column's own collation finds the index, and may take different texts for equal.
        columns.add(key.text());
        values.add("k" + i);
      }
      String array = CopyCursor.parameter(i) + "::" + type + "[]";
      arrays.add("unnest(" + (byIndex ? "(select " + array + ")" : array) + ") k" + i);
      parameters.add(array(keys.get(i), from, to, key.kind() == ValueKind.BINARY ? "\\\\x" : ""));
    }
    return new SqlText(
        "(" + columns + ") in (select " + values + " from (select " + arrays + ") sent)",
        parameters);
  }

  @Override
  public Optional<BitProbe> probe(List<KeyOperand> operands, int index, int salt, long bits) {
    return Optional.of(new PostgresHash(operands, index, salt, bits));
  }

  private static String arrayType(ValueKind kind) {
    return switch (kind) {
      case INTEGER -> "bigint";
      case DECIMAL -> "numeric";
      case DATE -> "date";
      case TIMESTAMP -> "timestamp";
      case INSTANT -> "timestamptz";
      case UUID -> "uuid";
      case BINARY -> "bytea";
      default -> "text";
    };
  }

  private static String array(KeyColumn values, int from, int to, String prefix) {
    StringBuilder array = new StringBuilder("{");
    for (int row = from; row < to; row++) {
      array.append(row == from ? "" : ",");
      if (values instanceof LongColumn integers) {
        array.append(integers.values()[row]);
      } else {
        String escaped = values.text(row).replace("\\", "\\\\").replace("\"", "\\\"");
        array.append('"').append(prefix).append(escaped).append('"');
      }
    }
    return array.append('}').toString();
  }
}
