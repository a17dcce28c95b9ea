package joinlab.source.database;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.relation.Table;
import joinlab.source.ColumnNames;
import joinlab.source.database.dialect.DatabaseColumn;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.dialect.Lookups;
import joinlab.source.database.dialect.RowCells;
import joinlab.source.database.dialect.RowCursor;
import joinlab.source.database.dialect.SqlText;
import joinlab.source.database.dialect.TableEstimate;
import joinlab.source.database.link.DatabaseSession;

/** A database's table in an open snapshot: its columns, and the bytes that were spent on it. */
public final class RemoteTable {
  /**
   * A link's speed.
   *
   * @param latencyNanos one way
   */
  public record StatedLink(double bitsPerSecond, long latencyNanos) {}

  private final DatabaseTable name;
  private final DatabaseSession session;
  private final String from;
  private final List<DatabaseColumn> columns;
  private final List<Integer> keys;
  private final AtomicLong bytes = new AtomicLong();
  private Optional<StatedLink> statedLink = Optional.empty();
  private Optional<TableEstimate> estimate = Optional.empty();

  RemoteTable(DatabaseTable name, DatabaseSession session, List<String> keyNames)
      throws IOException {
    this.name = name;
    this.session = session;
    bytes.set(session.claimLoginBytes());
    from = ask(connection -> dialect().from(name.table()));
    columns = ask(this::describe);
    keys = keyNames.stream().map(key -> ColumnNames.find(key, names(), name + ": ")).toList();
  }

  public DatabaseTable name() {
    return name;
  }

  public DatabaseDialect dialect() {
    return session.dialect();
  }

  /** The text after FROM. */
  public String from() {
    return from;
  }

  public List<DatabaseColumn> columns() {
    return columns;
  }

  /** The places of the key's columns. */
  public List<Integer> keys() {
    return keys;
  }

  /** What has crossed the sockets for this table so far, both ways. */
  public long bytes() {
    return bytes.get();
  }

  public synchronized <T> T ask(DatabaseSession.Request<T> request) throws IOException {
    long before = session.bytes();
    try {
      return session.ask(name, request);
    } finally {
      bytes.addAndGet(session.bytes() - before);
    }
  }

  /** A short answer, as text. A NULL is the empty string. */
  public List<List<String>> rows(String sql, Object... parameters) throws IOException {
    return ask(connection -> Lookups.rows(connection, sql, parameters));
  }

  public Optional<TableEstimate> estimate() throws IOException {
    if (estimate.isEmpty()) {
      estimate = ask(connection -> dialect().estimate(connection, from, columns));
    }
    return estimate;
  }

  /** What the user says of the link to the server; empty leaves it to be measured. */
  public Optional<StatedLink> statedLink() {
    return statedLink;
  }

  public void stateLink(StatedLink link) {
    statedLink = Optional.of(link);
  }

  /** The keys of the few rows that this text after FROM names, as a scan would give them. */
  public Table sampleKeys(String sample) throws IOException {
    BatchBuilder batch = new BatchBuilder(this, List.of(), List.of());
    RowCells row = new RowCells(fetched(List.of()).size());
    return ask(
        connection -> {
          RowCursor cursor = dialect().cursor(connection);
          cursor.start(new SqlText(select(List.of(), sample)));
          while (cursor.next(row)) {
            batch.add(row);
          }
          return batch.take();
        });
  }

  List<String> names() {
    return columns.stream().map(DatabaseColumn::name).toList();
  }

  /** The columns that travel: the key's and the selected ones, each once. */
  public List<Integer> fetched(List<Integer> selected) {
    return Stream.concat(keys.stream(), selected.stream()).distinct().toList();
  }

  String select(List<Integer> selected, String source) {
    String cells =
        fetched(selected).stream()
            .map(place -> dialect().cell(columns.get(place)))
            .collect(Collectors.joining(", "));
    return "select " + (cells.isEmpty() ? "1" : cells) + " from " + source;
  }

  private List<DatabaseColumn> describe(Connection connection) throws SQLException {
    List<DatabaseColumn> found = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("select * from " + from + " where 1 = 0")) {
      ResultSetMetaData all = none.getMetaData();
      for (int i = 1; i <= all.getColumnCount(); i++) {
        String label = all.getColumnLabel(i);
        found.add(
            new DatabaseColumn(
                label,
                dialect().quote(label),
                dialect().typeName(none, i),
                dialect().kind(none, i),
                all.getPrecision(i),
                all.getScale(i),
                all.isSigned(i)));
      }
    }
    return List.copyOf(found);
  }
}
