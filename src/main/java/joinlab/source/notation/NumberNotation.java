package joinlab.source.notation;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;
import joinlab.relation.Names;

/**
 * Decimal numbers by their decimal mark. The other mark may group thousands. Nothing is rounded.
 */
public enum NumberNotation implements Notation {
  POINT('.', ','),
  COMMA(',', '.');

  /** Beyond this, the digits that an exponent stands for are not written out. */
  private static final int LONGEST_EXPANSION = 40;

  /** Longer texts are not taken as numbers, whose parsing is quadratic. */
  private static final int LONGEST_NUMBER = 400;

  private static final int GROUP_DIGITS = 3;

  private final char mark;
  private final char grouping;
  private final Pattern form;

  NumberNotation(char mark, char grouping) {
    this.mark = mark;
    this.grouping = grouping;
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + grouping + " ']\\d{3})+)";
    form =
        Pattern.compile(
            "[+-]?(?:"
                + whole
                + "(?:["
                + mark
                + "]\\d*)?|["
                + mark
                + "]\\d+)(?:[eE][+-]?\\d{1,3})?");
  }

  @Override
  public Optional<String> canonical(String text) {
    return isNoNumber(text) ? Optional.empty() : plain(text).or(() -> parsed(text));
  }

  /** Turns most words away at a glance, and most numbers that have the other decimal mark. */
  private boolean isNoNumber(String text) {
    for (int at = 0; at < text.length(); at++) {
      char symbol = text.charAt(at);
      if ((symbol > '9' && symbol <= '~' && symbol != 'e' && symbol != 'E')
          || (symbol == grouping && text.length() - at <= GROUP_DIGITS)) {
        return true;
      }
    }
    return false;
  }

  /** Most numbers need only lose the zeros at their ends, which spares parsing them. */
  private Optional<String> plain(String text) {
    int point = text.indexOf(mark);
    int whole = point < 0 ? text.length() : point;
    if (whole == 0 || text.length() > LONGEST_EXPANSION) {
      return Optional.empty();
    }
    int end = whole;
    for (int at = 0; at < text.length(); at++) {
      char digit = text.charAt(at);
      if (at != point && (digit < '0' || digit > '9')) {
        return Optional.empty();
      }
      end = at > whole && digit != '0' ? at + 1 : end;
    }
    int start = 0;
    while (start < whole - 1 && text.charAt(start) == '0') {
      start++;
    }
    return Optional.of(text.substring(start, end).replace(mark, '.'));
  }

  private Optional<String> parsed(String text) {
    // Full-width digits, no-break spaces and the typographic minus become their ASCII forms.
    String ascii = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('−', '-');
    if (ascii.length() > LONGEST_NUMBER || !form.matcher(ascii).matches()) {
      return Optional.empty();
    }
    String digits =
        ascii.replace(grouping, ' ').replace('\'', ' ').replace(" ", "").replace(mark, '.');
    return Optional.of(spell(new BigDecimal(digits)));
  }

  /** The one spelling of a number. */
  public static String spell(BigDecimal number) {
    BigDecimal value = number.stripTrailingZeros();
    return Math.abs(value.scale()) > LONGEST_EXPANSION ? value.toString() : value.toPlainString();
  }

  @Override
  public String option() {
    return "--decimal " + Names.of(this);
  }
}
