package joinlab.source.parquet.write;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.cell.NestedReader;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.Leaf;
import joinlab.source.parquet.page.PackedRuns;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/**
 * Makes the pages of one stored column, for one row group after the other. Pages use a dictionary
 * until one has too many distinct values, and the plain encoding from there on.
 */
final class ChunkEncoder {
  /** A page is still in the cache when it is encoded and compressed. */
  private static final int PAGE_ENTRIES = 1 << 14;

  private static final int PAGE_BYTES = 1 << 18;

  /** The levels and the length that precede a value in {@link NestedReader#ofEntries}. */
  private static final int ENTRY_HEAD = 3 * Integer.BYTES;

  private final Leaf leaf;
  private final List<String> path;
  private final PageCompressor compressor;
  private final boolean variable;
  private final ChunkDictionary dictionary;
  private final ChunkBounds bounds;
  private final Bytes plain = new Bytes();
  private final Bytes pages = new Bytes();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
  private int[] definitions = new int[0];
  private int[] repetitions = new int[0];
  private CompressionCodec codec = CompressionCodec.SNAPPY;
  private int entries;
  private int values;
  private long chunkEntries;
  private long chunkNulls;
  private long savedBytes;

  ChunkEncoder(Leaf leaf, List<String> path, PageCompressor compressor) {
    this.leaf = leaf;
    this.path = path;
    this.compressor = compressor;
    variable = leaf.width() == Leaf.VARIABLE;
    dictionary = new ChunkDictionary(leaf.width());
    bounds = new ChunkBounds(leaf);
  }

  /** For a column that is not nested. */
  void add(byte[] bytes, int[] starts, int[] lengths, int count) {
    reserve(count);
    int prefix = variable ? Integer.BYTES : 0;
    int room = 0;
    for (int i = 0; i < count; i++) {
      room += Integer.BYTES + lengths[i];
    }
    byte[] into = plain.reserve(room);
    int at = plain.size();
    int present = 0;
    for (int i = 0; i < count; i++) {
      int length = lengths[i];
      definitions[entries + i] = length == Cells.NULL_LENGTH ? 0 : 1;
      if (length != Cells.NULL_LENGTH) {
        Bytes.setInt(into, at, length);
        Bytes.copy(bytes, starts[i], into, at + prefix, length);
        at += prefix + length;
        present++;
      }
    }
    plain.setSize(at);
    values += present;
    entries += count;
  }

  /** A row in which the whole nested column is NULL. */
  void addNull() {
    addLevels(0, 0);
  }

  /** Takes this leaf's share of a nested cell, and returns where the next leaf's starts. */
  int addRowOfEntries(byte[] cell, int from, int end) {
    int at = from;
    do {
      int definition = Bytes.intAt(cell, at + Integer.BYTES);
      int length = Bytes.intAt(cell, at + 2 * Integer.BYTES);
      addLevels(Bytes.intAt(cell, at), definition);
      if (definition == leaf.definitionLevel()) {
        addValue(cell, at + ENTRY_HEAD, length);
      }
      at += ENTRY_HEAD + length;
    } while (at < end && Bytes.intAt(cell, at) > 0);
    return at;
  }

  /** Call it between rows. */
  void endFullPage() throws IOException {
    if (entries >= PAGE_ENTRIES || plain.size() >= PAGE_BYTES) {
      endPage();
    }
  }

  void endPage() throws IOException {
    if (entries == 0) {
      return;
    }
    Bytes body = compressor.start();
    writeLevels(repetitions, leaf.repetitionLevel(), body);
    writeLevels(definitions, leaf.definitionLevel(), body);
    Encoding encoding = writeValues(body);
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, 0, 0)
            .setData_page_header(new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE));
    if (chunkEntries == 0) {
      // A dictionary's numbers say nothing of its entries, or of the plain pages that may follow.
      codec = encoding == Encoding.PLAIN ? compressor.choose() : CompressionCodec.SNAPPY;
    }
    savedBytes += compressor.finish(header, codec, pages);
    encodings.add(encoding);
    chunkEntries += entries;
    chunkNulls += entries - values;
    entries = 0;
    values = 0;
    plain.setSize(0);
  }

  /** Writes the ended pages at this place of the file, and starts the next row group's. */
  ColumnMetaData writeTo(OutputStream out, long place) throws IOException {
    Bytes head = dictionaryPage();
    out.write(head.array(), 0, head.size());
    out.write(pages.array(), 0, pages.size());
    long stored = (long) head.size() + pages.size();
    ColumnMetaData chunk =
        new ColumnMetaData(
                leaf.element().getType(),
                new ArrayList<>(encodings),
                path,
                codec,
                chunkEntries,
                stored + savedBytes,
                stored,
                place + head.size())
            .setStatistics(bounds.take(chunkNulls));
    if (head.size() > 0) {
      chunk.setDictionary_page_offset(place);
    }
    dictionary.clear();
    pages.setSize(0);
    encodings.retainAll(Set.of(Encoding.RLE));
    chunkEntries = 0;
    chunkNulls = 0;
    savedBytes = 0;
    return chunk;
  }

  private Bytes dictionaryPage() throws IOException {
    Bytes page = new Bytes();
    if (dictionary.size() > 0) {
      Bytes distinct = dictionary.entries();
      bounds.add(distinct);
      compressor.start().put(distinct.array(), 0, distinct.size());
      PageHeader header =
          new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
              .setDictionary_page_header(
                  new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN));
      savedBytes += compressor.finish(header, codec, page);
      encodings.add(Encoding.PLAIN);
    }
    return page;
  }

  private Encoding writeValues(Bytes body) {
    int[] numbers = compressor.numbers(values);
    if (leaf.element().getType() == Type.BOOLEAN) {
      for (int i = 0; i < values; i++) {
        numbers[i] = plain.array()[i];
      }
      PackedRuns.pack(numbers, values, 1, body);
      return Encoding.PLAIN;
    }
    if (values > 0
        && !encodings.contains(Encoding.PLAIN)
        && dictionary.number(plain, values, numbers)) {
      int width = Math.max(1, PackedRuns.width(dictionary.size() - 1));
      body.put(width);
      PackedRuns.write(numbers, values, width, body);
      return Encoding.RLE_DICTIONARY;
    }
    bounds.add(plain);
    body.put(plain.array(), 0, plain.size());
    return Encoding.PLAIN;
  }

  private void writeLevels(int[] levels, int highest, Bytes body) {
    if (highest > 0) {
      int length = body.startLength();
      PackedRuns.write(levels, entries, PackedRuns.width(highest), body);
      body.endLength(length);
    }
  }

  private void addLevels(int repetition, int definition) {
    reserve(1);
    if (leaf.repetitionLevel() > 0) {
      repetitions[entries] = repetition;
    }
    definitions[entries++] = definition;
  }

  private void addValue(byte[] bytes, int start, int length) {
    if (variable) {
      plain.putInt(length);
    }
    plain.put(bytes, start, length);
    values++;
  }

  private void reserve(int more) {
    if (entries + more > definitions.length) {
      definitions = Arrays.copyOf(definitions, entries + more + entries / 2);
      repetitions = Arrays.copyOf(repetitions, leaf.repetitionLevel() > 0 ? definitions.length : 0);
    }
  }
}
