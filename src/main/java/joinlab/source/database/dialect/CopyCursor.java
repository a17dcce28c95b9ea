package joinlab.source.database.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/**
 * Reads PostgreSQL's rows by COPY. Unlike a JDBC cursor, it streams without pauses and leaves the
 * server's parallel workers on. It takes no parameters, so they are bound to settings that last for
 * the transaction, which the statement reads.
 */
final class CopyCursor implements RowCursor {
  /** A hash table of keys takes up to this many times their text. Without room, it goes to disk. */
  private static final int MEMORY_PER_BYTE = 16;

  private static final long MOST_MEMORY_KIB = 256 << 10;

  private final Connection connection;
  private @Nullable CopyOut copy;

  CopyCursor(Connection connection) {
    this.connection = connection;
  }

  /** The SQL for the text of a parameter, counted from 0. Bytes come in hexadecimal. */
  static String parameter(int index) {
    return "current_setting('joinlab.p" + index + "')";
  }

  @Override
  public void start(SqlText select) throws SQLException {
    if (!select.parameters().isEmpty()) {
      bind(select.parameters());
    }
    copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut("copy (" + select.sql() + ") to stdout");
  }

  private void bind(List<Object> values) throws SQLException {
    StringJoiner settings = new StringJoiner(", ", "select ", "");
    long listBytes = 0;
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i) instanceof byte[] ? "encode(?, 'hex')" : "?";
      settings.add("set_config('joinlab.p" + i + "', " + value + ", true) is null");
      listBytes += values.get(i) instanceof String list ? list.length() : 0;
    }
    settings.add(
        "set_config('work_mem', greatest(?, pg_size_bytes(current_setting('work_mem')) / 1024)::text, true)");
    try (PreparedStatement statement = connection.prepareStatement(settings.toString())) {
      for (int i = 0; i < values.size(); i++) {
        statement.setObject(i + 1, values.get(i));
      }
      statement.setLong(
          values.size() + 1, Math.min(MOST_MEMORY_KIB, listBytes * MEMORY_PER_BYTE / 1024));
      statement.execute();
    }
  }

  /** A message is one row: cells between tabs, and a line end. Escapes are undone in place. */
  @Override
  public boolean next(RowCells row) throws SQLException {
    byte[] line = Objects.requireNonNull(copy).readFromCopy();
    if (line == null) {
      return false;
    }
    row.wrap(line);
    int at = 0;
    for (int cell = 0; cell < row.count(); cell++, at++) {
      int start = at;
      while (line[at] != '\t' && line[at] != '\n' && line[at] != '\\') {
        at++;
      }
      if (line[at] == '\\' && line[at + 1] == 'N') {
        row.setNull(cell);
        at += 2;
        continue;
      }
      int end = at;
      for (; line[at] != '\t' && line[at] != '\n'; at++) {
        line[end++] = line[at] == '\\' ? unescaped(line[++at]) : line[at];
      }
      row.set(cell, start, end);
    }
    return true;
  }

  private static byte unescaped(byte letter) {
    return switch (letter) {
      case 'b' -> '\b';
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'v' -> 0x0B;
      default -> letter;
    };
  }
}
