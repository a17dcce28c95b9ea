package joinlab.source.database.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import joinlab.plugin.Part;
import joinlab.plugin.Registry;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;

/**
 * One kind of database server, named as in its JDBC URLs. Only {@link #connect} must be written:
 * the defaults read any table by standard SQL, and send lists of numbers and dates.
 */
public interface DatabaseDialect extends Part {
  Registry<DatabaseDialect> REGISTRY = new Registry<>("dialect", DatabaseDialect.class);

  /**
   * Logs in.
   *
   * @param login the passwords that stood in the URL, as written there, and as {@code
   *     socketFactory} the name of the class whose sockets count the bytes
   */
  Connection connect(String url, Properties login) throws SQLException;

  /** Starts a read-only transaction on one snapshot. */
  default void begin(Connection connection) throws SQLException {
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    connection.setAutoCommit(false);
  }

  /** A query by which another connection gets a row while this one's statement is at work. */
  default Optional<String> activityQuery(Connection connection) throws SQLException {
    return Optional.empty();
  }

  /** Stops the connection's statement, from another thread. The sockets are closed afterwards. */
  default void cancel(Connection connection) throws SQLException {}

  /** The text after FROM, for a table's name or a query in parentheses. */
  default String from(String table) throws SQLException {
    return table + " t";
  }

  default String quote(String column) {
    return '"' + column.replace("\"", "\"\"") + '"';
  }

  default String typeName(ResultSet columns, int position) throws SQLException {
    return columns.getMetaData().getColumnTypeName(position);
  }

  default ValueKind kind(ResultSet columns, int position) throws SQLException {
    return ValueKind.of(columns.getMetaData().getColumnType(position));
  }

  /** What to select, so that the cursor yields the text that the column's kind promises. */
  default String cell(DatabaseColumn column) {
    return column.kind() == ValueKind.PADDED ? "rtrim(" + column.sql() + ")" : column.sql();
  }

  default RowCursor cursor(Connection connection) {
    return new ResultCursor(connection);
  }

  default Optional<TableEstimate> estimate(
      Connection connection, String from, List<DatabaseColumn> columns) throws SQLException {
    return Optional.empty();
  }

  /** How the server would find some of these keys. */
  default KeyAccess access(
      Connection connection, String from, List<KeyOperand> operands, List<KeyColumn> keys)
      throws SQLException {
    return KeyAccess.UNKNOWN;
  }

  /** About so many rows of a named table; empty where they could cost a scan, as in a view. */
  default Optional<TableSample> sample(
      Connection connection, String table, int rows, double tableRows) throws SQLException {
    return Optional.empty();
  }

  /** A query whose answer has about so many bytes and takes no work, to measure the link by. */
  default Optional<String> filler(int bytes) {
    return Optional.empty();
  }

  default ServerCosts costs() {
    return ServerCosts.TYPICAL;
  }

  /** Empty where the server cannot test this column exactly, which then restricts no rows. */
  default Optional<KeyOperand> operand(Connection connection, String from, DatabaseColumn column)
      throws SQLException {
    return switch (column.kind()) {
      case INTEGER, DECIMAL, DATE ->
          Optional.of(new KeyOperand(column.kind(), column.sql(), column.sql()));
      default -> Optional.empty();
    };
  }

  /** A text operand with its ASCII letters in lower case. */
  default Optional<KeyOperand> lowerCase(KeyOperand text) {
    return Optional.empty();
  }

  /** The condition that all of a text operand matches a POSIX pattern without backslashes. */
  default Optional<String> matches(KeyOperand text, String pattern) {
    return Optional.empty();
  }

  /** Whether the server has such a value. One that it would refuse or round is not sent. */
  default boolean holds(ValueKind kind, String value) {
    return true;
  }

  /** What stands for one value in a list. */
  default String placeholder(KeyOperand operand) {
    return "?";
  }

  /** The most values in one statement. Oracle's limit is the lowest in common use. */
  default int mostValues() {
    return 1000;
  }

  /** The most bytes of parameters in one statement. */
  default long mostBytes(Connection connection) throws SQLException {
    return 1 << 20;
  }

  /**
   * The condition that a row's key equals one of some distinct keys exactly, so that no row passes
   * two lists.
   *
   * @param byIndex whether an index is to be used, whatever the server's planner thinks of it
   */
  default SqlText among(
      List<KeyOperand> operands, List<KeyColumn> keys, int from, int to, boolean byIndex) {
    List<Object> values = new ArrayList<>();
    for (int row = from; row < to; row++) {
      for (int i = 0; i < keys.size(); i++) {
        values.add(parameter(operands.get(i).kind(), keys.get(i), row));
      }
    }
    String columns = operands.stream().map(KeyOperand::value).collect(Collectors.joining(", "));
    String tuple = operands.stream().map(this::placeholder).collect(Collectors.joining(","));
    String one = keys.size() == 1 ? tuple : "(" + tuple + ")";
    return new SqlText(
        "(" + columns + ") in (" + String.join(",", Collections.nCopies(to - from, one)) + ")",
        values);
  }

  /**
   * One of a Bloom filter's hash functions, for one thread; empty if the server has none.
   *
   * @param index which of the statement's parameters holds its vector, from 0
   * @param salt positive, and different for each function
   * @param bits of its vector, which has whole bytes
   */
  default Optional<BitProbe> probe(List<KeyOperand> operands, int index, int salt, long bits) {
    return Optional.empty();
  }

  /** Text goes as its bytes in UTF-8. */
  private static Object parameter(ValueKind kind, KeyColumn column, int row) {
    if (column instanceof LongColumn integers) {
      return integers.values()[row];
    }
    String value = column.text(row);
    return switch (kind) {
      case INTEGER, DECIMAL -> new BigDecimal(value);
      case DATE -> LocalDate.parse(value);
      case TIMESTAMP, INSTANT -> LocalDateTime.parse(value.replace(' ', 'T'));
      case BINARY -> HexFormat.of().parseHex(value);
      case UUID -> value;
      default -> value.getBytes(UTF_8);
    };
  }
}
