package joinlab.source.database;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import joinlab.relation.BadInputException;
import joinlab.source.TableName;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.link.DatabaseSession;

/**
 * A table in a database.
 *
 * @param url the JDBC URL without its passwords, which {@link Passwords} keeps
 * @param table a name as SQL spells it, or a query in parentheses
 */
public record DatabaseTable(String url, String table) implements TableName {
  private static final String SCHEME = "jdbc:";
  private static final String NAME =
      "(?:[\\p{L}\\p{M}\\p{N}_$]++|(?:\"[^\"]*+\")++|(?:`[^`]*+`)++)";

  /** A password may hold a # too, so the table starts at the first # that a table follows. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(jdbc:[\\w-]+:.*?)#\\s*(\\(.*\\)|" + NAME + "(?:\\." + NAME + ")*)\\s*", Pattern.DOTALL);

  private static final Pattern LOGIN_BEFORE_HOST = Pattern.compile("[^?]*@");

  /** Other tools' URLs are no files either, and a message about a file would show the password. */
  private static final Pattern ANY_URL =
      Pattern.compile("(?i)jdbc:|(?:postgres|postgresql|mysql|mariadb)(?:\\+\\w+)?://");

  public static boolean isNamedBy(String text) {
    return ANY_URL.matcher(text).lookingAt();
  }

  /** A refusal does not repeat the text, in which a password could stand anywhere. */
  public static DatabaseTable parse(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      throw new BadInputException(
          "a database's URL must start with jdbc: and end in #TABLE or #(QUERY), as in"
              + " jdbc:postgresql://HOST:PORT/DB?user=U#orders");
    }
    if (LOGIN_BEFORE_HOST.matcher(parts.group(1)).lookingAt()) {
      throw new BadInputException(
          "a database's URL takes the login after its ?, as in"
              + " jdbc:postgresql://HOST:PORT/DB?user=U&password=P#orders");
    }
    return new DatabaseTable(Passwords.takeFrom(parts.group(1)), parts.group(2));
  }

  /**
   * Logs in by the dialect that the URL names, or joins the session that this thread has. A refusal
   * leaves out the table, which is the end of a password with a # if the table was forgotten.
   */
  public DatabaseSession connect() throws IOException {
    String dialect = url.substring(SCHEME.length(), url.indexOf(':', SCHEME.length()));
    return DatabaseSession.open(
        DatabaseDialect.REGISTRY.named(dialect), url, Passwords.of(url), url);
  }

  public boolean isQuery() {
    return table.startsWith("(");
  }

  @Override
  public Optional<Path> file() {
    return Optional.empty();
  }

  @Override
  public String toString() {
    return url + "#" + table;
  }
}
