package joinlab.source;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import joinlab.relation.BadInputException;
import joinlab.source.key.KeyText;

/** Finds the column that a user means. */
public final class ColumnNames {
  public static final Pattern POSITION = Pattern.compile("\\d{1,9}");

  private static final int COLUMNS_SHOWN = 30;

  private ColumnNames() {}

  /**
   * A number is a position if the table is that wide, and otherwise a name, such as a year.
   *
   * @param where starts the message of a refusal
   */
  public static int find(String key, List<String> names, String where) {
    List<Integer> found = named(key, names);
    if (POSITION.matcher(key).matches() && (found.isEmpty() || isPosition(key, names.size()))) {
      return position(key, names.size(), where);
    }
    if (found.isEmpty()) {
      throw unknown(key, names, where);
    }
    List<Integer> exact = found.stream().filter(i -> names.get(i).strip().equals(key)).toList();
    if (found.size() > 1 && exact.size() != 1) {
      throw new BadInputException(
          where
              + "columns "
              + (found.get(0) + 1)
              + " and "
              + (found.get(1) + 1)
              + " are both named '"
              + key
              + "'; give the key's position to --on");
    }
    return exact.isEmpty() ? found.get(0) : exact.get(0);
  }

  /** The columns of this name, in any letter case. */
  public static List<Integer> named(String name, List<String> names) {
    String wanted = KeyText.columnName(name);
    return IntStream.range(0, names.size())
        .filter(i -> KeyText.columnName(names.get(i)).equals(wanted))
        .boxed()
        .toList();
  }

  public static int position(String key, int columns, String where) {
    if (!isPosition(key, columns)) {
      throw new BadInputException(
          where + "there is no column " + key + "; positions run from 1 to " + columns);
    }
    return Integer.parseInt(key) - 1;
  }

  public static BadInputException unknown(String name, List<String> names, String where) {
    return new BadInputException(
        where + "no column is named '" + name + "'; the columns are " + shown(names));
  }

  static String shown(List<String> names) {
    return names.stream().limit(COLUMNS_SHOWN).map(KeyText::quote).collect(Collectors.joining(", "))
        + (names.size() > COLUMNS_SHOWN ? ", ..." : "");
  }

  static boolean isPosition(String key, int columns) {
    return Integer.parseInt(key) >= 1 && Integer.parseInt(key) <= columns;
  }
}
