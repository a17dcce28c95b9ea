package joinlab.relation;

/** A fault in what the user gave us. The message alone must tell them what to change. */
public class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
