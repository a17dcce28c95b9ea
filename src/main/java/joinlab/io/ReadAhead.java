package joinlab.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import org.apache.commons.io.IOUtils;

/**
 * Reads a slow stream, such as a decompressor, on a thread of its own. That thread sets the pace of
 * a whole join, so it also runs on while the other table is loaded.
 */
public final class ReadAhead extends InputStream {
  private static final int BLOCK_BYTES = 1 << 18;

  /** Read before anyone asks: about a quarter of a second of gzip. */
  private static final int HEAD_START_BYTES = 64 << 20;

  /** The head start must not crowd the tables out of a small heap. */
  private static final int HEAP_SHARE = 32;

  /** Once the head start is used up, these few blocks even out the pace of the readers. */
  private static final int STEADY_BLOCKS = 16;

  /** A block that is not full is the last. */
  private record Block(byte[] bytes, int length, long progress) {}

  private final InputStream source;
  private final LongSupplier sourceProgress;
  private final ExecutorService thread = Background.threads("decompress", 1);
  private final Queue<Future<Block>> coming = new ArrayDeque<>();
  private volatile boolean ended;
  private Block block;
  private int at;

  /** Only the new thread touches the source and {@code progress} from now on. */
  public ReadAhead(InputStream source, LongSupplier progress) {
    this.source = source;
    sourceProgress = progress;
    long headStart = Math.min(HEAD_START_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    do {
      order(new byte[0]);
    } while ((long) coming.size() * BLOCK_BYTES < headStart);
    block = new Block(new byte[0], BLOCK_BYTES, 0);
    at = BLOCK_BYTES;
  }

  /** The source's progress when it gave the bytes that were read last. */
  public long progress() {
    return block.progress;
  }

  @Override
  public int read() throws IOException {
    return advance() ? block.bytes[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    if (length == 0 || !advance()) {
      return length == 0 ? 0 : -1;
    }
    int count = Math.min(length, block.length - at);
    System.arraycopy(block.bytes, at, into, from, count);
    at += count;
    return count;
  }

  /** Does not wait, since the thread may be waiting for a pipe. */
  @Override
  public void close() {
    ended = true;
    if (!thread.isShutdown()) {
      thread.execute(() -> IOUtils.closeQuietly(source));
      thread.shutdown();
    }
  }

  /** False at the end. */
  private boolean advance() throws IOException {
    if (thread.isShutdown()) {
      throw new IOException("the stream is closed");
    }
    if (at == BLOCK_BYTES) {
      if (coming.size() <= STEADY_BLOCKS) {
        order(block.bytes);
      }
      // A failure stays at the head, so that no later read takes it for the end.
      block = Background.result(coming.element());
      coming.remove();
      at = 0;
    }
    return at < block.length;
  }

  private void order(byte[] spare) {
    coming.add(thread.submit(() -> fill(spare)));
  }

  private Block fill(byte[] spare) throws IOException {
    if (ended) {
      return new Block(spare, 0, 0);
    }
    int length = 0;
    try {
      byte[] bytes = spare.length == 0 ? new byte[BLOCK_BYTES] : spare;
      length = source.readNBytes(bytes, 0, BLOCK_BYTES);
      return new Block(bytes, length, sourceProgress.getAsLong());
    } finally {
      if (length < BLOCK_BYTES) {
        ended = true;
      }
    }
  }
}
