package joinlab.contract;

import java.util.List;
import joinlab.source.database.dialect.DatabaseDialect;

/** What a dialect promises, as far as that shows without a server. */
final class DialectContract {
  private DialectContract() {}

  static List<Clause> clauses(DatabaseDialect dialect) {
    return List.of(new Clause("keeps a column's name inside its quotes", () -> quotes(dialect)));
  }

  private static void quotes(DatabaseDialect dialect) {
    String plain = dialect.quote("a");
    String closing = plain.substring(plain.length() - 1);
    String quoted = dialect.quote("a" + closing + "b");
    Clause.require(
        !closing.equals("a") && !quoted.contains("a" + closing + "b"),
        () -> "the name a" + closing + "b is written " + quoted);
  }
}
