package joinlab.source.csv.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import joinlab.io.Compression;
import joinlab.io.ReadAhead;
import joinlab.io.StandardStreams;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** One file's text as UTF-8, whatever its compression and encoding. */
public final class TextInput implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** The longest signature of a compressed format, which is xz's. */
  private static final int SIGNATURE_BYTES = 6;

  /** A noncharacter that stands for what could not be decoded, until its line is known. */
  private static final char UNDECODABLE = 0xFFFF;

  /** Most text is ASCII but for a few letters, so only short stretches go through a decoder. */
  private static final int DECODED_BYTES = 1 << 6;

  private final Path name;
  private final LongSupplier storedBytesRead;
  private final Optional<Compression> compression;
  private final Charset charset;
  private final InputStream text;

  /** A byte-order mark overrides {@code encoding}. */
  public TextInput(Path file, Charset encoding) throws IOException {
    name = file;
    BoundedInputStream stored =
        BoundedInputStream.builder().setInputStream(StandardStreams.read(file)).get();
    BufferedInputStream buffered = new BufferedInputStream(stored, BUFFER_BYTES);
    boolean cutInSignature = Files.isRegularFile(file) && Files.size(file) < SIGNATURE_BYTES;
    compression =
        cutInSignature ? Compression.ofName(file.toString()) : Compression.ofContent(buffered);
    InputStream plain = buffered;
    try {
      if (compression.isPresent()) {
        plain = new ReadAhead(compression.get().decompress(buffered), stored::getCount);
      }
      storedBytesRead = plain instanceof ReadAhead ahead ? ahead::progress : stored::getCount;
      BOMInputStream marked =
          BOMInputStream.builder()
              .setInputStream(plain)
              .setByteOrderMarks(
                  ByteOrderMark.UTF_8,
                  ByteOrderMark.UTF_16LE,
                  ByteOrderMark.UTF_16BE,
                  ByteOrderMark.UTF_32LE,
                  ByteOrderMark.UTF_32BE)
              .get();
      charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : encoding;
      text = charset.equals(UTF_8) ? marked : transcoded(marked, charset);
    } catch (IOException e) {
      plain.close();
      throw damaged(e);
    }
  }

  public Path name() {
    return name;
  }

  /** Fills the range, unless the text ends first; returns the bytes read. */
  public int read(byte[] into, int from, int count) throws IOException {
    try {
      return text.readNBytes(into, from, count);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  public boolean isCompressed() {
    return compression.isPresent();
  }

  /** The bytes taken from the file so far, as they are stored. */
  public long storedBytesRead() {
    return storedBytesRead.getAsLong();
  }

  /** Throws a {@link RowFault} at the first bytes that are not text. Any thread may call it. */
  public void requireText(byte[] bytes, int length) {
    int bad =
        charset.equals(UTF_8) ? firstMalformed(bytes, length) : firstUndecodable(bytes, length);
    if (bad < length) {
      throw new RowFault(
          ByteSearch.linesBefore(bytes, bad),
          "the text is not " + charset + "; name its encoding, as in --encoding windows-1252");
    }
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private static int firstMalformed(byte[] bytes, int length) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
    CharBuffer discarded = CharBuffer.allocate(DECODED_BYTES);
    int at = ByteSearch.nextBeyondAscii(bytes, 0, length);
    while (at < length) {
      int end = Math.min(length, at + DECODED_BYTES);
      in.limit(end).position(at);
      if (decoder.reset().decode(in, discarded.clear(), end == length).isError()) {
        return in.position();
      }
      at = ByteSearch.nextBeyondAscii(bytes, in.position(), length);
    }
    return length;
  }

  private static int firstUndecodable(byte[] bytes, int length) {
    String decoded = new String(bytes, 0, length, UTF_8);
    int at = decoded.indexOf(UNDECODABLE);
    return at < 0 ? length : decoded.substring(0, at).getBytes(UTF_8).length;
  }

  private static InputStream transcoded(InputStream in, Charset charset) throws IOException {
    CharsetDecoder decoder =
        charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    return ReaderInputStream.builder()
        .setReader(new InputStreamReader(in, decoder))
        .setCharset(UTF_8)
        .get();
  }

  /** Rethrows the failure of a file that is not compressed. */
  private BadInputException damaged(IOException cause) throws IOException {
    String format = Names.of(compression.orElseThrow(() -> cause));
    Throwable reason = Objects.requireNonNullElse(cause.getCause(), cause);
    return new BadInputException(
        name
            + ": the "
            + format
            + " data is damaged or cut short"
            + (reason.getMessage() == null ? "" : " (" + reason.getMessage() + ")"),
        cause);
  }
}
