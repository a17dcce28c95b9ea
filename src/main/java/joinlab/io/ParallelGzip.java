package joinlab.io;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes one gzip member (RFC 1952) whose blocks are deflated on all cores, as pigz does. A member
 * for each block would be simpler, but a stream that was cut between two would then look whole.
 */
final class ParallelGzip extends OutputStream {
  /** Each block starts without a dictionary, which costs under 1% at this size. */
  private static final int BLOCK_BYTES = 1 << 20;

  private static final int OUTPUT_STEP_BYTES = 1 << 16;

  /** The signature, the method, no flags, no time, and an unknown system. */
  private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1};

  private final OutputStream out;
  private final int threadCount;
  private final ExecutorService threads;
  private final Queue<Future<ByteArrayOutputStream>> deflated = new ArrayDeque<>();
  private final CRC32 checksum = new CRC32();
  private byte[] block = new byte[BLOCK_BYTES];
  private int length;
  private long total;
  private boolean closed;

  ParallelGzip(OutputStream out, int threadCount) throws IOException {
    this.out = out;
    this.threadCount = threadCount;
    threads = Background.threads("gzip", threadCount);
    out.write(HEADER);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    checksum.update(bytes, from, count);
    total += count;
    int at = from;
    while (at < from + count) {
      int step = Math.min(from + count - at, BLOCK_BYTES - length);
      System.arraycopy(bytes, at, block, length, step);
      at += step;
      length += step;
      if (length == BLOCK_BYTES) {
        endBlock(false);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      endBlock(true);
      threads.shutdown();
      ByteBuffer trailer = ByteBuffer.allocate(2 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      out.write(trailer.putInt((int) checksum.getValue()).putInt((int) total).array());
      out.close();
    }
  }

  private void endBlock(boolean last) throws IOException {
    byte[] bytes = block;
    int count = length;
    deflated.add(threads.submit(() -> deflate(bytes, count, last)));
    block = new byte[BLOCK_BYTES];
    length = 0;
    // Each thread has its next block waiting.
    while (deflated.size() > (last ? 0 : 2 * threadCount)) {
      Background.result(deflated.remove()).writeTo(out);
    }
  }

  /** A flush ends on a whole byte, so that the next block can simply follow. */
  private static ByteArrayOutputStream deflate(byte[] bytes, int count, boolean last)
      throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream(count / 2);
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      DeflaterOutputStream stream =
          new DeflaterOutputStream(packed, deflater, OUTPUT_STEP_BYTES, true);
      stream.write(bytes, 0, count);
      if (last) {
        stream.finish();
      } else {
        stream.flush();
      }
      return packed;
    } finally {
      deflater.end();
    }
  }
}
