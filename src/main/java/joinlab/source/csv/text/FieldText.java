package joinlab.source.csv.text;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Copies and decodes a field's bytes. The copies return the position after what they wrote. */
public final class FieldText {
  private FieldText() {}

  public static int copy(byte[] bytes, int from, int to, byte[] into, int at) {
    System.arraycopy(bytes, from, into, at, to - from);
    return at + to - from;
  }

  /** Puts quotes around the bytes, and doubles their own. */
  public static int quote(byte[] bytes, int from, int to, byte[] into, int at) {
    int end = at;
    into[end++] = '"';
    for (int position = from; position < to; position++) {
      into[end++] = bytes[position];
      if (bytes[position] == '"') {
        into[end++] = '"';
      }
    }
    into[end] = '"';
    return end + 1;
  }

  /** If the bytes stood between quotes, their own quotes are doubled. */
  public static String value(byte[] bytes, int from, int to, boolean quoted) {
    String text = new String(bytes, from, to - from, UTF_8);
    return quoted ? text.replace("\"\"", "\"") : text;
  }
}
