package joinlab.source.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32;
import joinlab.source.parquet.page.Bytes;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.xerial.snappy.Snappy;

/** Gives pages their stored form. Its buffers serve all columns of a row group. */
final class PageCompressor {
  /**
   * A column that shrinks by less than one part in so many is not worth the time to pack and unpack
   * it. Random keys and measurements are such.
   */
  private static final int LEAST_SAVING = 8;

  private final Bytes body = new Bytes();
  private final Bytes compressed = new Bytes();
  private int[] numbers = new int[0];

  /** An empty buffer for the next page's body. */
  Bytes start() {
    body.setSize(0);
    compressed.setSize(0);
    return body;
  }

  /** Room for so many numbers while a page is made. */
  int[] numbers(int count) {
    numbers = numbers.length < count ? new int[2 * count] : numbers;
    return numbers;
  }

  /**
   * For a column whose first page is the present one. Snappy is the codec that all readers have.
   */
  CompressionCodec choose() throws IOException {
    return compress() > body.size() - body.size() / LEAST_SAVING
        ? CompressionCodec.UNCOMPRESSED
        : CompressionCodec.SNAPPY;
  }

  /** Appends the header with its sizes and checksum, and the body. Returns the bytes saved. */
  int finish(PageHeader header, CompressionCodec codec, Bytes out) throws IOException {
    boolean packs = codec == CompressionCodec.SNAPPY;
    int size = packs ? compress() : body.size();
    byte[] stored = (packs ? compressed : body).array();
    CRC32 sum = new CRC32();
    sum.update(stored, 0, size);
    Util.writePageHeader(
        header
            .setUncompressed_page_size(body.size())
            .setCompressed_page_size(size)
            .setCrc((int) sum.getValue()),
        new OutputStream() {
          @Override
          public void write(int value) {
            out.put(value);
          }
        });
    out.put(stored, 0, size);
    return body.size() - size;
  }

  /** Once for each page. */
  private int compress() throws IOException {
    if (compressed.size() == 0) {
      byte[] into = compressed.reserve(Snappy.maxCompressedLength(body.size()));
      compressed.setSize(Snappy.compress(body.array(), 0, body.size(), into, 0));
    }
    return compressed.size();
  }
}
