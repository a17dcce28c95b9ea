package joinlab.experiment.lab;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A real server for tests with the tag {@code databases}.
 *
 * @param url with a superuser's name and password
 */
public record ThrowawayServer(String url) {
  private static final Map<String, ThrowawayServer> SHARED = new ConcurrentHashMap<>();

  /**
   * The JVM's one server of that kind. Within {@code scripts/database run}, it is that script's.
   */
  public static ThrowawayServer shared(String kind) {
    return SHARED.computeIfAbsent(kind, ThrowawayServer::start);
  }

  private static ThrowawayServer start(String kind) {
    String variable = "JOINLAB_" + kind.toUpperCase(Locale.ROOT);
    String running = System.getenv(variable);
    if (running != null) {
      return new ThrowawayServer(running);
    }
    Lease lease = new Lease(List.of("scripts/database", "run", kind), Map.of(), variable);
    Runtime.getRuntime().addShutdownHook(new Thread(lease::close));
    return new ThrowawayServer(lease.value());
  }
}
