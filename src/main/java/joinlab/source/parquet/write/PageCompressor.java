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
  /** The one codec that every reader has, and the default of Spark, Arrow and DuckDB. */
  static final CompressionCodec CODEC = CompressionCodec.SNAPPY;

  private final Bytes body = new Bytes();
  private final Bytes compressed = new Bytes();
  private int[] numbers = new int[0];

  /** An empty buffer for the next page's body. */
  Bytes start() {
    body.setSize(0);
    return body;
  }

  /** Room for so many numbers while a page is made. */
  int[] numbers(int count) {
    numbers = numbers.length < count ? new int[2 * count] : numbers;
    return numbers;
  }

  /** Appends the header with its sizes and checksum, and the body. Returns the bytes saved. */
  int finish(PageHeader header, Bytes out) throws IOException {
    byte[] stored = compressed.reserve(Snappy.maxCompressedLength(body.size()));
    int size = Snappy.compress(body.array(), 0, body.size(), stored, 0);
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
}
