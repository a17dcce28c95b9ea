package joinlab.source.database.link;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/** The sockets of one connection, and the bytes that crossed them both ways, beneath any TLS. */
final class SocketTraffic {
  /** A long message is written in pieces, so that a slow link shows progress. */
  private static final int PIECE_BYTES = 1 << 16;

  private final AtomicLong bytes = new AtomicLong();
  private final Queue<Socket> sockets = new ConcurrentLinkedQueue<>();

  long bytes() {
    return bytes.get();
  }

  Socket newSocket() {
    Socket socket = new CountedSocket();
    sockets.add(socket);
    return socket;
  }

  /** Wakes every thread that waits for the server. */
  void cut() {
    for (Socket socket = sockets.poll(); socket != null; socket = sockets.poll()) {
      try {
        socket.close();
      } catch (IOException alreadyBroken) {
        // Nothing more can cross it.
      }
    }
  }

  private final class CountedSocket extends Socket {
    @Override
    public InputStream getInputStream() throws IOException {
      return new FilterInputStream(super.getInputStream()) {
        @Override
        public int read() throws IOException {
          int value = in.read();
          bytes.addAndGet(value < 0 ? 0 : 1);
          return value;
        }

        @Override
        public int read(byte[] into, int at, int length) throws IOException {
          int count = in.read(into, at, length);
          bytes.addAndGet(Math.max(count, 0));
          return count;
        }
      };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      return new FilterOutputStream(super.getOutputStream()) {
        @Override
        public void write(int value) throws IOException {
          out.write(value);
          bytes.incrementAndGet();
        }

        @Override
        public void write(byte[] from, int at, int length) throws IOException {
          for (int done = 0; done < length; done += PIECE_BYTES) {
            int piece = Math.min(PIECE_BYTES, length - done);
            out.write(from, at + done, piece);
            bytes.addAndGet(piece);
          }
        }
      };
    }
  }
}
