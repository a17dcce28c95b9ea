package joinlab.source.database.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Queries with short answers, such as those about the catalog. */
public final class Lookups {
  private Lookups() {}

  /** All rows as text. A NULL is the empty string. */
  public static List<List<String>> rows(Connection connection, String sql, Object... parameters)
      throws SQLException {
    if (parameters.length == 0) {
      // A user's query may have ? as an operator.
      try (Statement statement = connection.createStatement()) {
        return texts(statement.executeQuery(sql));
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return texts(statement.executeQuery());
    }
  }

  static String value(Connection connection, String sql) throws SQLException {
    return rows(connection, sql).get(0).get(0);
  }

  /** A server repeats a long text much faster than a letter. */
  static String filler(int bytes) {
    String text = "x".repeat(Long.SIZE);
    return "select repeat('" + text + "', " + bytes / text.length() + ")";
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private static List<List<String>> texts(ResultSet result) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.add(Objects.requireNonNullElse(result.getString(i), ""));
      }
      rows.add(row);
    }
    return rows;
  }
}
