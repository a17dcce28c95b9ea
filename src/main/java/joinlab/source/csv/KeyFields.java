package joinlab.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import joinlab.relation.KeyColumn;
import joinlab.source.csv.text.ByteSearch;
import joinlab.source.csv.text.ChunkWords;
import joinlab.source.csv.text.FieldText;
import joinlab.source.csv.text.RowFault;
import joinlab.source.csv.text.TextChunk;
import joinlab.source.key.KeyBuilder;
import joinlab.source.key.KeyText;

/** Takes one key column out of a chunk's rows: trimmed, in NFC, and NULL where it is spelt so. */
final class KeyFields {
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final TextChunk chunk;
  private final byte[][] nullTexts;
  private final boolean numbersMayBeNull;
  private final boolean[] trimmed;
  private final int key;
  private final KeyBuilder builder = new KeyBuilder();

  /** Marks its key column in {@code trimmed} once it has changed one of its keys. */
  KeyFields(TextChunk chunk, List<String> nullTexts, boolean[] trimmed, int key) {
    this.chunk = chunk;
    this.trimmed = trimmed;
    this.key = key;
    this.nullTexts = nullTexts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    numbersMayBeNull =
        nullTexts.stream().anyMatch(text -> !text.isEmpty() && Character.isDigit(text.charAt(0)));
  }

  /** The keys, until the next call. It adds the rows whose key is NULL to {@code nulls}. */
  KeyColumn read(ChunkRows found, CsvLayout layout, BitSet nulls) {
    int[] starts = found.keyStarts(key);
    int[] ends = found.keyEnds(key);
    int rows = found.count();
    builder.restart(found.capacity());
    boolean quotes = layout.dialect().quotes() && chunk.words().mayHaveQuotes();
    int row = 0;
    while (row < rows) {
      if (!builder.holdsIntegers()) {
        row = addPlainTexts(starts, ends, row, rows, quotes);
      } else if (!numbersMayBeNull) {
        row = addNaturalNumbers(starts, ends, row, rows);
      }
      if (row < rows) {
        if (!add(starts[row], ends[row], quotes, layout)) {
          nulls.set(row);
        }
        row++;
      }
    }
    return builder.lend();
  }

  /** Stops at the first row that holds anything else. */
  private int addNaturalNumbers(int[] starts, int[] ends, int from, int rows) {
    ChunkWords words = chunk.words();
    for (int row = from; row < rows; row++) {
      long value = words.naturalNumber(starts[row], ends[row]);
      if (value < 0) {
        return row;
      }
      builder.add(value);
    }
    return rows;
  }

  /** Stops at the first key that may be NULL, or whose bytes may have to change. */
  private int addPlainTexts(int[] starts, int[] ends, int from, int rows, boolean quotes) {
    byte[] bytes = chunk.bytes();
    for (int row = from; row < rows; row++) {
      int start = starts[row];
      int end = ends[row];
      if (start == end
          || bytes[start] <= ' '
          || bytes[end - 1] <= ' '
          || !isLiteralAscii(start, end, quotes)
          || isNull(bytes, start, end)) {
        return row;
      }
      builder.add(bytes, start, end);
    }
    return rows;
  }

  private boolean isLiteralAscii(int start, int end, boolean quotes) {
    byte[] bytes = chunk.bytes();
    return (chunk.words().isAscii() || ByteSearch.nextBeyondAscii(bytes, start, end) == end)
        && !(quotes && ByteSearch.nextQuote(bytes, start, end) < end);
  }

  /** False if the key is NULL. */
  private boolean add(int start, int end, boolean quotes, CsvLayout layout) {
    byte[] bytes = chunk.bytes();
    if (isLiteralAscii(start, end, quotes)) {
      return addTrimmed(bytes, start, end, false);
    }
    String value =
        FieldText.value(bytes, start, end, quotes && start > 0 && bytes[start - 1] == '"');
    // A program that took a byte-order mark for text leaves it at the start of a value.
    int mark = value.lastIndexOf(BYTE_ORDER_MARK);
    if (mark > 0 && layout.columns() == 1) {
      throw new RowFault(
          ByteSearch.linesBefore(bytes, start),
          "a byte-order mark stands inside the key, as where a file without a last line end was joined to the next; put a line end before it");
    }
    String written = mark == 0 ? value.substring(1) : value;
    String normal = KeyText.normalize(written);
    byte[] text = normal.getBytes(UTF_8);
    return addTrimmed(text, 0, text.length, !normal.equals(written));
  }

  private boolean addTrimmed(byte[] bytes, int start, int end, boolean changed) {
    int from = start;
    int to = end;
    while (from < to && isSpace(bytes[from])) {
      from++;
    }
    while (from < to && isSpace(bytes[to - 1])) {
      to--;
    }
    if (from == to || isNull(bytes, from, to)) {
      builder.addNull();
      return false;
    }
    if (changed || to - from < end - start) {
      trimmed[key] = true;
    }
    builder.add(bytes, from, to);
    return true;
  }

  private boolean isNull(byte[] bytes, int from, int to) {
    for (byte[] text : nullTexts) {
      if (text.length == to - from && Arrays.equals(text, 0, text.length, bytes, from, to)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSpace(byte value) {
    return value <= ' ' && value >= 0 && KeyText.isSpace(value);
  }
}
