package joinlab.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;

/** The compressed formats that are read and written. */
public enum Compression {
  GZIP(CompressorStreamFactory.GZIP, "gz|gzip|bgz"),
  ZSTD(CompressorStreamFactory.ZSTANDARD, "zst|zstd"),
  BZIP2(CompressorStreamFactory.BZIP2, "bz2|bzip2"),
  XZ(CompressorStreamFactory.XZ, "xz");

  /** Each thread that compresses holds several megabytes. */
  private static final int MOST_THREADS = 16;

  private final String libraryName;
  private final String extensions;

  Compression(String libraryName, String extensions) {
    this.libraryName = libraryName;
    this.extensions = extensions;
  }

  /** The format that a file's name promises. */
  public static Optional<Compression> ofName(String name) {
    return Arrays.stream(values())
        .filter(format -> name.matches("(?is).*\\.(" + format.extensions + ")"))
        .findAny();
  }

  /** The format that a stream starts with. No byte is consumed. */
  public static Optional<Compression> ofContent(BufferedInputStream in) {
    try {
      String found = CompressorStreamFactory.detect(in);
      return Arrays.stream(values()).filter(format -> format.libraryName.equals(found)).findAny();
    } catch (CompressorException notCompressed) {
      return Optional.empty();
    }
  }

  /** Reads all members of a concatenated stream, and fails on one that is cut short. */
  public InputStream decompress(InputStream in) throws IOException {
    return new CompressorStreamFactory(true)
        .createCompressorInputStream(libraryName, this == ZSTD ? lastByteApart(in) : in);
  }

  public OutputStream compress(OutputStream out) throws IOException {
    int threads = Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors());
    return switch (this) {
      case GZIP -> new ParallelGzip(out, threads);
      case ZSTD ->
          ZstdCompressorOutputStream.builder().setOutputStream(out).setWorkers(threads).get();
      case BZIP2, XZ ->
          new CompressorStreamFactory().createCompressorOutputStream(libraryName, out);
    };
  }

  /** zstd-jni overlooks a cut frame that arrives in the same read as the end of the one before. */
  private static InputStream lastByteApart(InputStream stream) {
    return new PushbackInputStream(stream) {
      @Override
      public int read(byte[] into, int from, int length) throws IOException {
        int count = super.read(into, from, length);
        if (count > 1) {
          unread(into[from + --count]);
        }
        return count;
      }
    };
  }
}
