package joinlab.source.database.link;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Objects;
import javax.net.SocketFactory;

/**
 * Drivers make their socket factory from a class name, so it finds its count through the thread.
 */
public final class CountingSockets extends SocketFactory {
  static final InheritableThreadLocal<SocketTraffic> CURRENT = new InheritableThreadLocal<>();

  private final SocketTraffic traffic =
      Objects.requireNonNullElseGet(CURRENT.get(), SocketTraffic::new);

  @Override
  public Socket createSocket() {
    return traffic.newSocket();
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return createSocket(InetAddress.getByName(host), port);
  }

  @Override
  public Socket createSocket(InetAddress host, int port) throws IOException {
    Socket socket = createSocket();
    socket.connect(new InetSocketAddress(host, port));
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort)
      throws IOException {
    return createSocket(InetAddress.getByName(host), port, local, localPort);
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort)
      throws IOException {
    Socket socket = createSocket();
    socket.bind(new InetSocketAddress(local, localPort));
    socket.connect(new InetSocketAddress(host, port));
    return socket;
  }
}
