package joinlab.source.csv.text;

import java.util.Arrays;
import java.util.Optional;
import joinlab.relation.Names;

/** What separates the fields of a row. */
public enum Delimiter {
  COMMA(','),
  SEMICOLON(';'),
  TAB('\t'),
  BAR('|');

  public final byte symbol;

  Delimiter(char symbol) {
    this.symbol = (byte) symbol;
  }

  /** By name, or as the character itself. */
  public static Delimiter parse(String text) {
    return of(text.replace("\\t", "\t"))
        .orElseGet(() -> Names.parse("--delimiter", text, Delimiter.class));
  }

  public static Optional<Delimiter> of(String symbol) {
    return Arrays.stream(values())
        .filter(known -> symbol.equals(Character.toString(known.symbol)))
        .findAny();
  }
}
