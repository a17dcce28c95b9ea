package joinlab.source.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** Stands between the product and a test's server on loopback, counts bytes, and can break. */
final class Relay implements AutoCloseable {
  enum Fault {
    NONE,
    /** The connection is closed. */
    CUT,
    /** Nothing more passes, on any connection. */
    SILENCE,
    /** Nothing more passes on the first connection, as when a firewall forgets it. */
    FORGET
  }

  private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicLong bytes = new AtomicLong();
  private final StringBuffer sent = new StringBuffer();
  private final Fault fault;
  private final long faultAfter;

  Relay(Server server) throws IOException {
    this(server, Fault.NONE, 0);
  }

  Relay(Server server, Fault fault, long afterBytes) throws IOException {
    this.fault = fault;
    faultAfter = afterBytes;
    int port = server.port();
    start(
        () -> {
          for (boolean first = true; ; first = false) {
            Socket client = listener.accept();
            Socket upstream = new Socket(InetAddress.getLoopbackAddress(), port);
            sockets.addAll(List.of(client, upstream));
            boolean breaks = first || fault == Fault.SILENCE;
            start(() -> pass(client, upstream, breaks, sent));
            start(() -> pass(upstream, client, breaks, null));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  long bytes() {
    return bytes.get();
  }

  /** What the client has sent, a character for each byte. */
  String sent() {
    return sent.toString();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void pass(Socket from, Socket to, boolean breaks, StringBuffer record)
      throws IOException {
    to.setTcpNoDelay(true);
    byte[] buffer = new byte[1 << 14];
    for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
      if (bytes.addAndGet(count) > faultAfter && breaks && fault != Fault.NONE) {
        if (fault != Fault.CUT) {
          return;
        }
        break;
      }
      if (record != null) {
        record.append(new String(buffer, 0, count, ISO_8859_1));
      }
      to.getOutputStream().write(buffer, 0, count);
    }
    from.close();
    to.close();
  }

  private interface Work {
    void run() throws IOException;
  }

  private static void start(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException closed) {
                // The test or one end has closed the socket.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
