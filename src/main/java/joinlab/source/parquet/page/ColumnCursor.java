package joinlab.source.parquet.page;

import java.io.IOException;
import java.util.function.Supplier;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Moves forward through one stored column, a window of entries at a time. It finds where values lie
 * and copies none. An entry is a value or a NULL, and outside lists each row has one.
 */
public final class ColumnCursor {
  /** The place of a NULL. */
  public static final int ABSENT = -1;

  /** Few enough that the windows of many columns stay in the cache. */
  private static final int WINDOW = 1 << 10;

  private final Leaf leaf;
  private final int width;
  private final ChunkPages pages;
  private final Bytes page;
  private final Bytes dictionary;
  private final Bytes transcoded = new Bytes();
  private final int[] places = new int[WINDOW];
  private final int[] definitions = new int[WINDOW];
  private final int[] repetitions;
  private ChunkPages.@Nullable Page unreadDictionary;
  private int[] entryPlaces = new int[0];
  private @Nullable PackedRuns repetitionRuns;
  private @Nullable PackedRuns definitionRuns;
  private @Nullable PackedRuns entryNumbers;
  private @Nullable RareEncodings rare;
  private boolean packed;
  private int at;
  private long position;
  private long pageEnd;

  /**
   * Reads nothing yet. The buffers are for this cursor alone, until a later one takes them over.
   */
  public ColumnCursor(Leaf leaf, ChunkPages pages, Supplier<Bytes> buffers) {
    this.leaf = leaf;
    this.pages = pages;
    page = buffers.get();
    dictionary = buffers.get();
    width = leaf.width();
    repetitions = new int[leaf.repetitionLevel() > 0 ? WINDOW : 0];
  }

  /** The entries after the window. */
  public long remaining() {
    return pages.values() - position;
  }

  /**
   * Makes the window start at an entry that lies beyond the last window. Pages before it are not
   * read.
   *
   * @return the entries in the window, from 1 to {@code most}
   */
  public int moveTo(long entry, int most) throws IOException {
    ParquetFault.require(entry < pages.values(), "it has fewer values than its row group has rows");
    while (entry >= pageEnd) {
      nextPage(entry);
    }
    while (position < entry) {
      decode((int) Math.min(entry - position, WINDOW));
    }
    int count = (int) Math.min(pageEnd - position, Math.min(most, WINDOW));
    decode(count);
    return count;
  }

  /** Whether the window's {@link #places} are numbers of dictionary entries. */
  public boolean usesDictionary() {
    return entryNumbers != null;
  }

  /** Whether the window's values lie one after the other, with no NULL among them. */
  public boolean isPacked() {
    return packed;
  }

  /** For each entry of the window: where its value starts, its number, or {@link #ABSENT}. */
  public int[] places() {
    return places;
  }

  /** Where each value of the dictionary starts. */
  public int[] entryPlaces() {
    return entryPlaces;
  }

  /** The array in which the window's values lie. It has {@link Bytes#SLACK}. */
  public byte[] values() {
    return (usesDictionary() ? dictionary : rare == null ? page : transcoded).array();
  }

  /** Of the value that starts at this place. */
  public int length(byte[] values, int place) {
    return width == Leaf.VARIABLE ? Bytes.intAt(values, place - Integer.BYTES) : width;
  }

  /** How many optional and repeated fields above an entry of the window are present. */
  public int definitionLevel(int entry) {
    return places[entry] == ABSENT ? definitions[entry] : leaf.definitionLevel();
  }

  /** The depth of the list that an entry of the window continues; 0 if it starts a row. */
  public int repetitionLevel(int entry) {
    return repetitionRuns == null ? 0 : repetitions[entry];
  }

  private void decode(int count) {
    position += count;
    if (repetitionRuns != null) {
      repetitionRuns.read(repetitions, count);
    }
    int present = count;
    if (definitionRuns != null && !definitionRuns.skipsRunOf(leaf.definitionLevel(), count)) {
      definitionRuns.read(definitions, count);
      present = countPresent(count);
    }
    if (entryNumbers != null) {
      entryNumbers.read(places, present);
    } else if (rare == null) {
      at = locate(page, at, places, present);
    } else {
      transcoded.setSize(0);
      rare.read(present, transcoded);
      locate(transcoded, 0, places, present);
    }
    packed = entryNumbers == null && present == count;
    if (present < count) {
      spread(present, count);
    }
  }

  private int countPresent(int count) {
    int level = leaf.definitionLevel();
    int present = 0;
    for (int i = 0; i < count; i++) {
      present += definitions[i] == level ? 1 : 0;
    }
    return present;
  }

  /** Moves the values' places apart, to make room for the NULLs among them. */
  private void spread(int present, int count) {
    int level = leaf.definitionLevel();
    for (int i = count - 1, next = present - 1; i > next; i--) {
      places[i] = definitions[i] == level ? places[next--] : ABSENT;
    }
  }

  /** Finds the starts of plain values, and returns where the last one ends. */
  private int locate(Bytes plain, int from, int[] starts, int count) {
    int next = from;
    if (width != Leaf.VARIABLE) {
      ParquetFault.require(
          from + (long) count * width <= plain.size(), "a page ends before its last value");
      for (int i = 0; i < count; i++, next += width) {
        starts[i] = next;
      }
      return next;
    }
    byte[] bytes = plain.array();
    int end = plain.size();
    for (int i = 0; i < count; i++) {
      int length = Bytes.intAt(bytes, next);
      next += Integer.BYTES;
      ParquetFault.require(length >= 0 && length <= end - next, "a value is longer than its page");
      starts[i] = next;
      next += length;
    }
    return next;
  }

  /** Takes the next header, and opens its page if the wanted entry lies there. */
  private void nextPage(long wanted) throws IOException {
    ChunkPages.Page next = pages.next();
    PageHeader header = next.header();
    if (header.isSetDictionary_page_header() && pageEnd == 0) {
      unreadDictionary = next;
      return;
    }
    DataPageHeader first = header.getData_page_header();
    DataPageHeaderV2 second = header.getData_page_header_v2();
    ParquetFault.require(first != null || second != null, "a column ends before its last value");
    int entries = first != null ? first.getNum_values() : second.getNum_values();
    position = pageEnd;
    pageEnd += entries;
    ParquetFault.require(
        entries >= 0 && pageEnd <= pages.values(), "a page has more values than its column");
    if (wanted >= pageEnd) {
      return;
    }
    pages.read(next, page);
    at = 0;
    if (first != null) {
      repetitionRuns = levels(leaf.repetitionLevel(), first.getRepetition_level_encoding());
      definitionRuns = levels(leaf.definitionLevel(), first.getDefinition_level_encoding());
    } else {
      repetitionRuns = levels(leaf.repetitionLevel(), second.getRepetition_levels_byte_length());
      definitionRuns = levels(leaf.definitionLevel(), second.getDefinition_levels_byte_length());
    }
    openValues(first != null ? first.getEncoding() : second.getEncoding(), entries);
  }

  private @Nullable PackedRuns levels(int highest, Encoding encoding) {
    if (highest == 0) {
      return null;
    }
    if (encoding == Encoding.RLE) {
      at += Integer.BYTES;
      return levels(highest, Bytes.intAt(page.array(), at - Integer.BYTES));
    }
    ParquetFault.require(encoding == Encoding.BIT_PACKED, "its levels' encoding is unknown");
    Bytes runs = new Bytes();
    int bits = PackedRuns.width(highest);
    at = RareEncodings.bitPackedLevels(page, at, (int) (pageEnd - position), bits, runs);
    return new PackedRuns(runs.array(), 0, runs.size(), bits);
  }

  private @Nullable PackedRuns levels(int highest, int length) {
    ParquetFault.require(
        length >= 0 && length <= page.size() - at, "a page is shorter than its levels");
    at += length;
    return highest == 0
        ? null
        : new PackedRuns(page.array(), at - length, at, PackedRuns.width(highest));
  }

  private void openValues(Encoding encoding, int entries) throws IOException {
    entryNumbers = null;
    rare = null;
    if (at == page.size()) {
      // A page of NULLs alone may lack even the header of its encoding.
      return;
    }
    if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
      if (unreadDictionary != null) {
        readDictionary(unreadDictionary);
      }
      entryNumbers = new PackedRuns(page.array(), at + 1, page.size(), page.array()[at]);
    } else if (encoding != Encoding.PLAIN || leaf.element().getType() == Type.BOOLEAN) {
      rare = new RareEncodings(leaf, encoding, page, at, entries);
    }
  }

  private void readDictionary(ChunkPages.Page stored) throws IOException {
    unreadDictionary = null;
    pages.read(stored, dictionary);
    int entries = stored.header().getDictionary_page_header().getNum_values();
    ParquetFault.require(entries <= dictionary.size(), "a dictionary is larger than its page");
    entryPlaces = new int[entries];
    locate(dictionary, 0, entryPlaces, entries);
  }
}
