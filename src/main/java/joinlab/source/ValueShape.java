package joinlab.source;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import joinlab.source.key.KeyText;

/** What a text looks like. It tells a row of data from a header, and never changes a value. */
public record ValueShape(String outline) {
  public static final ValueShape MISSING = new ValueShape("");
  public static final ValueShape WORDS = new ValueShape("words");
  private static final ValueShape NUMBER = new ValueShape("number");
  private static final ValueShape DATE = new ValueShape("date");

  /** How databases, spreadsheets, R, pandas, SAS and people write a missing value. */
  private static final Set<String> NULL_WORDS =
      Set.of(
          "",
          "\\n",
          "null",
          "(null)",
          "<null>",
          "[null]",
          "na",
          "n/a",
          "n.a.",
          "#n/a",
          "#na",
          "#null!",
          "#value!",
          "#ref!",
          "#div/0!",
          "#num!",
          "#name?",
          "<na>",
          "nan",
          "-nan",
          "nat",
          "none",
          "nil",
          "undefined",
          "missing",
          "unknown",
          "-",
          "--",
          "?",
          ".");

  /** Longer texts are prose. */
  private static final int LONGEST_OUTLINED = 80;

  private static final Pattern NUMBER_FORM =
      Pattern.compile("[-+−]?[$€£]?[\\d.,' ]*\\d\\.?([eE][-+]?\\d+)?%?");
  private static final Pattern DATE_FORM =
      Pattern.compile("\\d{1,4}[-/. ](\\d\\d?|\\p{L}{3})[-/. ]\\d{1,4}([ T].*)?");
  private static final Pattern HEXADECIMAL = Pattern.compile("[-\\p{XDigit}]{16,}");
  private static final Pattern CAPITALS = Pattern.compile("[A-Z]{2,4}");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  public static ValueShape of(String text) {
    String value = KeyText.normalize(text);
    if (value.length() > LONGEST_OUTLINED) {
      return WORDS;
    } else if (isMissing(value)) {
      return MISSING;
    } else if (DATE_FORM.matcher(value).matches()) {
      return DATE;
    } else if (NUMBER_FORM.matcher(value).matches()) {
      return NUMBER;
    } else if (HEXADECIMAL.matcher(value).matches()) {
      return new ValueShape("hexadecimal");
    } else if (value.contains("@")) {
      return new ValueShape("address");
    } else if (CAPITALS.matcher(value).matches()) {
      return new ValueShape("A".repeat(value.length()));
    }
    // Codes such as C-17 and C-204 share an outline.
    return DIGITS.matcher(value).find()
        ? new ValueShape(DIGITS.matcher(value).replaceAll("9"))
        : WORDS;
  }

  /** Whether a trimmed text is one of the usual words for NULL. */
  public static boolean isMissing(String text) {
    return NULL_WORDS.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Whether it is a number or a date. */
  public boolean isNumeric() {
    return equals(NUMBER) || equals(DATE);
  }

  /** A record's own is linked at its first call, which would delay every join. */
  @Override
  public boolean equals(Object other) {
    return other instanceof ValueShape shape && outline.equals(shape.outline);
  }

  @Override
  public int hashCode() {
    return outline.hashCode();
  }
}
