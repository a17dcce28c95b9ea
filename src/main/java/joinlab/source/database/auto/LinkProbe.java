package joinlab.source.database.auto;

import java.io.IOException;
import java.util.Optional;
import joinlab.source.database.RemoteTable;
import joinlab.source.database.RemoteTable.StatedLink;

/** Measures the way from a server, by timing answers of known sizes. */
final class LinkProbe {
  /** This answer is not timed. It uses up a shaper's burst, and opens TCP's window. */
  private static final int LEAD_IN_BYTES = 96 << 10;

  /** An answer this long takes 10 ms at 100 Mbit/s. */
  private static final int FIRST_BYTES = 128 << 10;

  /** A link that carries that within this time is measured again, with more. */
  private static final long TOO_SHORT_NANOS = 4_000_000;

  private static final int SECOND_BYTES = 512 << 10;

  private static final int QUERIES = 4;

  private LinkProbe() {}

  /** About how long measuring such a link takes. */
  static double expectedNanos(StatedLink link) {
    return 1e9 * Byte.SIZE * (LEAD_IN_BYTES + FIRST_BYTES) / link.bitsPerSecond()
        + 2.0 * QUERIES * link.latencyNanos();
  }

  /** Empty if the dialect cannot ask for such answers. */
  static Optional<StatedLink> measure(RemoteTable table) throws IOException {
    if (table.dialect().filler(0).isEmpty()) {
      return Optional.empty();
    }
    long roundTrip = Math.min(nanos(table, 0), nanos(table, 0));
    nanos(table, LEAD_IN_BYTES);
    int bytes = FIRST_BYTES;
    long nanos = nanos(table, bytes) - roundTrip;
    if (nanos < TOO_SHORT_NANOS) {
      bytes = SECOND_BYTES;
      nanos = nanos(table, bytes) - roundTrip;
    }
    return Optional.of(new StatedLink(1e9 * Byte.SIZE * bytes / Math.max(nanos, 1), roundTrip / 2));
  }

  /** The answer is received and not decoded, which a JVM that has just started would do slowly. */
  private static long nanos(RemoteTable table, int bytes) throws IOException {
    String query = table.dialect().filler(bytes).orElseThrow();
    return table.ask(
        connection -> {
          try (var statement = connection.createStatement()) {
            long start = System.nanoTime();
            statement.execute(query);
            return System.nanoTime() - start;
          }
        });
  }
}
