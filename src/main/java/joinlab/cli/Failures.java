package joinlab.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import joinlab.relation.BadInputException;
import joinlab.source.database.Passwords;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what went wrong into one message and an exit status. Only a bug shows its stack. */
final class Failures {
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;

  private Failures() {}

  static int reportUsage(ParameterException e, PrintWriter err) {
    CommandLine command = e.getCommandLine();
    if (command.getParent() == null && !(e instanceof UnmatchedArgumentException)) {
      command.usage(err);
      return BAD_INPUT;
    }
    String hint =
        e instanceof UnmatchedArgumentException unmatched && !unmatched.getSuggestions().isEmpty()
            ? "did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?"
            : "see " + command.getCommandSpec().qualifiedName() + " --help";
    return tell(err, e.getMessage() + "; " + hint, BAD_INPUT);
  }

  /** Looks through the wrappers that threads and streams put around the real cause. */
  static int report(Throwable failure, PrintWriter err) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInputException) {
        return tell(err, String.valueOf(cause.getMessage()), BAD_INPUT);
      } else if (cause instanceof IOException io) {
        return reportIo(io, err);
      } else if (cause instanceof OutOfMemoryError) {
        return tell(
            err,
            "out of memory with a heap of "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MiB; raise it, as in JOINLAB_OPTS=-Xmx16g, or join with --engine spark",
            FAILED);
      }
    }
    failure.printStackTrace(err);
    return FAILED;
  }

  /** These four exceptions carry only a path, and each means that the user named a wrong one. */
  private static int reportIo(IOException e, PrintWriter err) {
    if (e instanceof NoSuchFileException) {
      return tell(err, e.getMessage() + ": no such file or folder", BAD_INPUT);
    } else if (e instanceof AccessDeniedException) {
      return tell(err, e.getMessage() + ": permission denied", BAD_INPUT);
    } else if (e instanceof NotDirectoryException || e instanceof FileAlreadyExistsException) {
      return tell(err, e.getMessage() + ": a file is in the way", BAD_INPUT);
    }
    return tell(err, e.getMessage() == null ? e.toString() : e.getMessage(), FAILED);
  }

  private static int tell(PrintWriter err, String message, int status) {
    err.println("joinlab: " + Passwords.hiddenIn(message));
    return status;
  }
}
