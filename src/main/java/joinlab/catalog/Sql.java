package joinlab.catalog;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.function.Function;

/** Keeps names and texts from being read as SQL. */
public final class Sql {
  private Sql() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static <T> String list(Collection<T> items, Function<T, String> sql) {
    return items.stream().map(sql).collect(joining(", "));
  }
}
