package joinlab.source.database.link;

import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import joinlab.relation.BadInputException;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.dialect.Lookups;
import joinlab.source.database.link.SilenceWatch.Finding;
import org.jspecify.annotations.Nullable;

/**
 * One read-only transaction on a server. The tables of one URL that a thread has open together
 * share it, and so its snapshot; they are read one after the other.
 */
public final class DatabaseSession implements Closeable {
  /** The seconds without a byte after which the server is asked about, and has to answer. */
  public static final String PATIENCE_PROPERTY = "joinlab.database.patience";

  private static final String DEFAULT_PATIENCE = "8";

  /** Ctrl-C does not wait longer for a server to take the cancellation. */
  private static final Duration CANCELLING = Duration.ofSeconds(3);

  private static final Map<List<Object>, DatabaseSession> OPEN = new ConcurrentHashMap<>();

  /** Work on the connection. */
  public interface Request<T> {
    T on(Connection connection) throws SQLException;
  }

  private final DatabaseDialect dialect;
  private final String url;
  private final Map<String, String> passwords;
  private final List<Object> owner;
  private final Duration patience =
      Duration.ofMillis(
          (long)
              (1000 * Double.parseDouble(System.getProperty(PATIENCE_PROPERTY, DEFAULT_PATIENCE))));
  private final SocketTraffic traffic = new SocketTraffic();
  private final SocketTraffic inquiries = new SocketTraffic();
  private final Thread onExit = new Thread(this::abort);
  private final AtomicInteger users = new AtomicInteger(1);
  private final AtomicBoolean ended = new AtomicBoolean();
  private final AtomicLong loginBytes = new AtomicLong();
  private final SilenceWatch watch;
  private volatile @Nullable Connection connection;
  private volatile Optional<String> activityQuery = Optional.empty();
  private volatile boolean silent;

  private DatabaseSession(
      DatabaseDialect dialect, String url, Map<String, String> passwords, List<Object> owner) {
    this.dialect = dialect;
    this.url = url;
    this.passwords = passwords;
    this.owner = owner;
    watch = new SilenceWatch(patience, traffic::bytes, this::inquire, this::giveUp);
  }

  /** Logs in, unless this thread has. The name starts the message of a failure. */
  public static DatabaseSession open(
      DatabaseDialect dialect, String url, Map<String, String> passwords, Object name)
      throws IOException {
    List<Object> owner = List.of(Thread.currentThread(), url);
    DatabaseSession shared = OPEN.get(owner);
    if (shared != null) {
      shared.users.incrementAndGet();
      return shared;
    }
    DatabaseSession session = new DatabaseSession(dialect, url, passwords, owner);
    Runtime.getRuntime().addShutdownHook(session.onExit);
    try {
      session.logIn(name);
    } catch (IOException | RuntimeException e) {
      session.close();
      throw e;
    }
    OPEN.put(owner, session);
    return session;
  }

  public DatabaseDialect dialect() {
    return dialect;
  }

  /** What has crossed the sockets so far, both ways. */
  public long bytes() {
    return traffic.bytes() + inquiries.bytes();
  }

  /** The bytes of the login for the first who asks, so that no two tables count them. */
  public long claimLoginBytes() {
    return loginBytes.getAndSet(0);
  }

  /** Runs a request under the watch for silence. The name starts the message of a failure. */
  public <T> T ask(Object name, Request<T> request) throws IOException {
    watch.asked();
    try {
      return request.on(Objects.requireNonNull(connection));
    } catch (SQLException e) {
      throw failure(name, "the connection was lost", e);
    } finally {
      watch.answered();
    }
  }

  /** Cancels the statement on the server, and drops the connection without reading its rows. */
  public void abort() {
    Connection open = connection;
    if (!ended.getAndSet(true) && open != null && !silent) {
      within(
          CANCELLING,
          false,
          () -> {
            try {
              CountingSockets.CURRENT.set(inquiries);
              dialect.cancel(open);
              return true;
            } catch (SQLException serverIsGone) {
              return false;
            }
          });
    }
    OPEN.remove(owner, this);
    traffic.cut();
    inquiries.cut();
  }

  /** The server rolls the transaction back when its last user leaves. */
  @Override
  public void close() {
    if (users.decrementAndGet() > 0) {
      return;
    }
    Connection open = connection;
    if (open != null && !ended.getAndSet(true)) {
      try {
        open.close();
      } catch (SQLException allRowsAreRead) {
        // The sockets are closed below.
      }
    }
    abort();
    watch.stop();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running.
    }
  }

  private void logIn(Object name) throws IOException {
    watch.asked();
    try {
      Connection opened = connect(traffic);
      connection = opened;
      dialect.begin(opened);
      activityQuery = dialect.activityQuery(opened);
      loginBytes.set(bytes());
    } catch (SQLException e) {
      throw failure(name, "cannot connect", e);
    } finally {
      watch.answered();
    }
  }

  private Connection connect(SocketTraffic counted) throws SQLException {
    Properties login = new Properties();
    login.putAll(passwords);
    login.put("socketFactory", CountingSockets.class.getName());
    CountingSockets.CURRENT.set(counted);
    try {
      return dialect.connect(url, login);
    } finally {
      CountingSockets.CURRENT.remove();
    }
  }

  private Finding inquire() {
    if (connection == null) {
      return Finding.UNREACHABLE;
    }
    Finding found = within(patience, Finding.UNREACHABLE, this::inquireNow);
    inquiries.cut();
    return found;
  }

  /** A server that refuses a second login, as at its limit of connections, is alive. */
  private Finding inquireNow() {
    try (Connection second = connect(inquiries)) {
      return activityQuery.isEmpty() || !Lookups.rows(second, activityQuery.get()).isEmpty()
          ? Finding.WORKING
          : Finding.IDLE;
    } catch (SQLException e) {
      return isOfTheSocket(e) ? Finding.UNREACHABLE : Finding.WORKING;
    }
  }

  private void giveUp() {
    silent = true;
    traffic.cut();
  }

  private static <T> T within(Duration limit, T otherwise, Supplier<T> work) {
    return CompletableFuture.supplyAsync(
            work,
            task -> {
              Thread thread = new Thread(task, "database-inquiry");
              thread.setDaemon(true);
              thread.start();
            })
        .completeOnTimeout(otherwise, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private static boolean isOfTheSocket(Throwable failure) {
    return failure instanceof IOException
        || (failure.getCause() != null && isOfTheSocket(failure.getCause()));
  }

  /** Throws what the user can mend by another name, login or query, and returns the rest. */
  private IOException failure(Object name, String ifSocket, SQLException e) {
    if (silent) {
      return new IOException(name + ": the server has stopped answering");
    }
    if (ended.get()) {
      return new IOException(name + ": the query was cancelled");
    }
    String cause =
        String.valueOf(e.getMessage())
            .lines()
            .findFirst()
            .orElse("")
            .replaceFirst("^(ERROR: |FATAL: |\\(conn=\\d+\\) )", "");
    String state = String.valueOf(e.getSQLState());
    // SQL's classes for a login, a database, a schema, a statement's text, and an attempt to write.
    if (state.matches("(28|3D|3F|42|25|0A).*|08004")) {
      throw new BadInputException(name + ": " + cause);
    }
    boolean lost = isOfTheSocket(e) || state.matches("08.*|57P.*");
    return new IOException(name + ": " + (lost ? ifSocket + ": " : "") + cause);
  }
}
