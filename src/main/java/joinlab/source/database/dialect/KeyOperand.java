package joinlab.source.database.dialect;

/**
 * A key column in the forms that a server can test. Its sent values have one spelling each: numbers
 * in plain digits, dates and timestamps as ISO 8601 has them but with a space, neither with zeros
 * at the end of a fraction, and bytes in lower-case hexadecimal.
 *
 * @param value SQL that lists are compared with, in a way that an index can serve
 * @param text SQL for that spelling, which compares byte for byte under any collation
 * @param asciiOnly whether the server has other bytes than UTF-8 for what is not ASCII
 */
public record KeyOperand(ValueKind kind, String value, String text, boolean asciiOnly) {
  public KeyOperand(ValueKind kind, String value, String text) {
    this(kind, value, text, false);
  }
}
