package joinlab.source.database.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads rows by plain JDBC. Its last statement is closed with the connection. */
final class ResultCursor implements RowCursor {
  /** Few enough that rows of a megabyte fit a small heap. */
  private static final int FETCHED_ROWS = 256;

  private final Connection connection;
  private String prepared = "";
  private @Nullable PreparedStatement statement;
  private @Nullable ResultSet rows;
  private boolean[] binary = new boolean[0];

  ResultCursor(Connection connection) {
    this.connection = connection;
  }

  @Override
  public void start(SqlText select) throws SQLException {
    if (statement == null || !select.sql().equals(prepared)) {
      if (statement != null) {
        statement.close();
      }
      statement = connection.prepareStatement(select.sql());
      statement.setFetchSize(FETCHED_ROWS);
      prepared = select.sql();
    }
    for (int i = 0; i < select.parameters().size(); i++) {
      statement.setObject(i + 1, select.parameters().get(i));
    }
    rows = statement.executeQuery();
    binary = new boolean[rows.getMetaData().getColumnCount()];
    for (int i = 0; i < binary.length; i++) {
      binary[i] = ValueKind.of(rows.getMetaData().getColumnType(i + 1)) == ValueKind.BINARY;
    }
  }

  @Override
  public boolean next(RowCells row) throws SQLException {
    ResultSet result = Objects.requireNonNull(rows);
    if (!result.next()) {
      return false;
    }
    for (int i = 0; i < row.count(); i++) {
      String text = binary[i] ? hex(result.getBytes(i + 1)) : result.getString(i + 1);
      if (text == null) {
        row.setNull(i);
      } else {
        row.copy(i, text.getBytes(UTF_8));
      }
    }
    return true;
  }

  private static @Nullable String hex(byte @Nullable [] bytes) {
    return bytes == null ? null : HexFormat.of().formatHex(bytes);
  }
}
