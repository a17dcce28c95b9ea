package joinlab.source.database.dialect;

import java.sql.SQLException;

/** Runs the statements of one scan in turn, and holds only a few of their rows at a time. */
public interface RowCursor {
  /** The statement before it has been read to its end. */
  void start(SqlText select) throws SQLException;

  /** False after the statement's last row. */
  boolean next(RowCells row) throws SQLException;
}
