package joinlab.source.key;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import joinlab.relation.TextColumn;
import joinlab.source.csv.text.ByteSearch;

/** The forms in which texts are compared and shown. */
public final class KeyText {
  /** Enough to recognise a value in a message. */
  private static final int LONGEST_SHOWN = 60;

  private KeyText() {}

  /** Without surrounding spaces, no-break ones included, and in Unicode NFC. */
  public static String normalize(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return Normalizer.normalize(text.substring(from, to), Normalizer.Form.NFC);
  }

  /** The first text that {@link #normalize} would change. */
  public static Optional<String> firstUntrimmed(TextColumn texts, int rows) {
    byte[] bytes = texts.bytes();
    int[] offsets = texts.offsets();
    boolean ascii = ByteSearch.isAscii(bytes, 0, offsets[rows]);
    return IntStream.range(0, rows)
        .filter(row -> texts.length(row) > 0)
        .filter(row -> !ascii || bytes[offsets[row]] <= ' ' || bytes[offsets[row + 1] - 1] <= ' ')
        .mapToObj(texts::text)
        .filter(text -> !normalize(text).equals(text))
        .findFirst();
  }

  /** Upper case first, so that ß meets SS and the two forms of sigma meet. */
  public static String foldCase(String text) {
    return Normalizer.normalize(
        text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
  }

  public static String columnName(String text) {
    return foldCase(normalize(text));
  }

  /** A user's value for a message: short, on one line, and harmless to a terminal. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
  }

  public static boolean isSpace(int character) {
    return Character.isWhitespace(character) || Character.isSpaceChar(character);
  }
}
