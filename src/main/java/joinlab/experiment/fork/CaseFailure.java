package joinlab.experiment.fork;

import java.util.List;
import java.util.Map;
import joinlab.relation.BadInputException;
import joinlab.result.Column;
import joinlab.result.Row;
import joinlab.result.Status;

/** A contender did not get through a case. That is a result, and the sweep goes on. */
public final class CaseFailure extends RuntimeException {
  private final Row row;

  CaseFailure(Row row) {
    super(row.text(Column.NOTE), null, false, false);
    this.row = row;
  }

  CaseFailure(Status status, String note) {
    this(Row.EMPTY.with(Column.STATUS, status).with(Column.NOTE, note));
  }

  /** Looks through the wrappers that threads put around the real cause. */
  public static CaseFailure of(Throwable thrown) {
    Throwable root = thrown;
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof CaseFailure failure) {
        return failure;
      } else if (cause instanceof OutOfMemoryError) {
        return new CaseFailure(Status.OUT_OF_MEMORY, String.valueOf(cause.getMessage()));
      } else if (cause instanceof BadInputException) {
        return new CaseFailure(Status.UNSUPPORTED, String.valueOf(cause.getMessage()));
      }
      root = cause;
    }
    StackTraceElement[] stack = root.getStackTrace();
    return new CaseFailure(Status.FAILED, root + (stack.length == 0 ? "" : " at " + stack[0]));
  }

  /** The one row that stands for the case's runs: its status and a note. */
  public ForkResults measured() {
    return new ForkResults(List.of(row), Map.of());
  }

  public Status status() {
    return row.status();
  }
}
