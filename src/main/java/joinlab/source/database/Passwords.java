package joinlab.source.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the passwords of URLs apart from the moment that they are read, so that no text which names
 * a table can give one away. A child process gets them through its environment.
 */
public final class Passwords {
  private static final String VARIABLE = "JOINLAB_URL_PASSWORDS";

  /** The drivers also take sslpassword, keyStorePassword, password2 and the like. */
  private static final String SECRET_NAME = "(?i)\\w*(?:password|pwd)\\w*=";

  /** An & that no name=value follows is taken for a part of the value before it. */
  private static final Pattern NEXT_PARAMETER = Pattern.compile("&(?=[\\w.]+=)");

  private static final Pattern SECRET = Pattern.compile(SECRET_NAME);
  private static final Pattern IN_MESSAGE =
      Pattern.compile("(?<=[?&;])(" + SECRET_NAME + ")\\S*|(?<=://)([^\\s/:@]*:)\\S*(?=@)");

  /** By the URL without them, its secret parameters as they were written. */
  private static final Map<String, String> KEPT = inherited();

  private Passwords() {}

  /** The variables under which a child process can log in wherever this one can. */
  public static Map<String, String> environment() {
    return KEPT.isEmpty()
        ? Map.of()
        : Map.of(
            VARIABLE,
            KEPT.entrySet().stream()
                .map(entry -> entry.getKey() + "\t" + entry.getValue())
                .collect(Collectors.joining("\n")));
  }

  /** For a message that may repeat a URL which was never read as a table's name. */
  public static String hiddenIn(String message) {
    return IN_MESSAGE.matcher(message).replaceAll("$1$2...");
  }

  /** The secret parameters of a URL that {@link #takeFrom} returned, by their names. */
  static Map<String, String> of(String url) {
    return Stream.ofNullable(KEPT.get(url))
        .flatMap(NEXT_PARAMETER::splitAsStream)
        .map(parameter -> parameter.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last));
  }

  /** Returns the URL without its passwords. */
  static String takeFrom(String url) {
    int query = url.indexOf('?');
    if (query < 0) {
      return url;
    }
    List<String> open = new ArrayList<>();
    List<String> secret = new ArrayList<>();
    for (String parameter : NEXT_PARAMETER.split(url.substring(query + 1), -1)) {
      (SECRET.matcher(parameter).find() ? secret : open).add(parameter);
    }
    String safe = url.substring(0, query) + (open.isEmpty() ? "" : "?" + String.join("&", open));
    if (!secret.isEmpty()) {
      KEPT.put(safe, String.join("&", secret));
    }
    return safe;
  }

  private static Map<String, String> inherited() {
    Map<String, String> kept = new ConcurrentHashMap<>();
    System.getenv()
        .getOrDefault(VARIABLE, "")
        .lines()
        .map(line -> line.split("\t", 2))
        .filter(entry -> entry.length == 2)
        .forEach(entry -> kept.put(entry[0], entry[1]));
    return kept;
  }
}
