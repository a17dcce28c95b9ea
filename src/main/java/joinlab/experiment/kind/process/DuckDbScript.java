package joinlab.experiment.kind.process;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Runs statements in a new DuckDB. As a program, it is the peer's whole process. */
public final class DuckDbScript {
  private DuckDbScript() {}

  /** Prints the last statement's count, and the nanoseconds since DuckDB was ready. */
  public static void main(String[] statements) {
    Result result = run(List.of(statements));
    System.out.println(result.numbers()[0]);
    System.out.println(result.nanos());
  }

  /** The last statement's one row, or the number of rows that it wrote. */
  record Result(long[] numbers, long nanos) {}

  static Result run(List<String> statements) {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      long start = System.nanoTime();
      boolean hasRows = false;
      for (String sql : statements) {
        hasRows = statement.execute(sql);
      }
      long[] numbers =
          hasRows ? firstRow(statement.getResultSet()) : new long[] {statement.getUpdateCount()};
      return new Result(numbers, System.nanoTime() - start);
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB failed: " + e.getMessage(), e);
    }
  }

  private static long[] firstRow(ResultSet rows) throws SQLException {
    rows.next();
    long[] numbers = new long[rows.getMetaData().getColumnCount()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = rows.getObject(i + 1) instanceof Number number ? number.longValue() : 0;
    }
    return numbers;
  }
}
