package joinlab.source.parquet.page;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.ForkJoinTask;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages. */
public final class Codecs {
  private Codecs() {}

  /**
   * Starts to load the native code of the usual codec, which takes about as long as reading the
   * footers. If that fails, so does the first page that needs it.
   */
  public static void loadAhead() {
    ForkJoinTask.adapt(() -> Snappy.maxCompressedLength(0)).fork();
  }

  /** Appends the {@code size} bytes that the stored ones hold, from {@code from} on. */
  static void decompress(CompressionCodec codec, Bytes stored, int from, int size, Bytes into)
      throws IOException {
    byte[] in = stored.array();
    int length = stored.size() - from;
    byte[] page = into.reserve(size);
    int at = into.size();
    InputStream stream = new ByteArrayInputStream(in, from, length);
    long found =
        size == 0
            ? 0
            : switch (codec) {
              case UNCOMPRESSED -> fill(stream, page, at, size);
              // The native code would write past a buffer that is too short.
              case SNAPPY ->
                  Snappy.uncompressedLength(in, from, length) == size
                      ? Snappy.uncompress(in, from, length, page, at)
                      : -1;
              case ZSTD -> Zstd.decompressByteArray(page, at, size, in, from, length);
              case GZIP -> fill(new GZIPInputStream(stream, Math.max(1, length)), page, at, size);
              case BROTLI -> fill(new BrotliInputStream(stream), page, at, size);
              case LZ4_RAW -> lz4(in, from, length, page, at);
              case LZ4 -> hadoopLz4(in, from, length, page, at, size);
              default -> throw new ParquetFault("its codec " + codec + " is not supported");
            };
    ParquetFault.require(found == size, "a page is not of the size that its header gives");
    into.setSize(at + size);
  }

  /** Reads on to the end, where a stream checks its sum. */
  private static int fill(InputStream stream, byte[] page, int at, int size) throws IOException {
    try (InputStream in = stream) {
      int read = in.readNBytes(page, at, size);
      return in.read() < 0 ? read : -1;
    }
  }

  private static int lz4(byte[] stored, int from, int length, byte[] page, int at) {
    return LZ4Factory.safeInstance().safeDecompressor().decompress(stored, from, length, page, at);
  }

  /**
   * Hadoop frames its blocks with their lengths. Other writers put a bare block under this name.
   */
  private static int hadoopLz4(byte[] in, int from, int bytes, byte[] page, int at, int size) {
    ByteBuffer stored = ByteBuffer.wrap(in, from, bytes);
    if (stored.remaining() < 2 * Integer.BYTES
        || Integer.compareUnsigned(stored.getInt(stored.position()), size) > 0) {
      return lz4(in, stored.position(), stored.remaining(), page, at);
    }
    int done = 0;
    while (done < size) {
      for (int end = done + stored.getInt(); done < end; ) {
        int length = stored.getInt();
        done += lz4(in, stored.position(), length, page, at + done);
        stored.position(stored.position() + length);
      }
    }
    return done;
  }
}
