package joinlab.source.csv;

import static joinlab.source.csv.text.ChunkWords.BLOCK_BYTES;

import java.util.Arrays;
import java.util.BitSet;
import joinlab.source.csv.text.ByteSearch;
import joinlab.source.csv.text.ChunkMasks;
import joinlab.source.csv.text.RowScanner;
import joinlab.source.csv.text.TextChunk;

/**
 * Where a chunk's rows and their keys lie. A regular row has one line and the table's number of
 * fields, and the masks tell all about it. Any other is left to a {@link RowScanner}.
 */
final class ChunkRows {
  private final TextChunk chunk;
  private final ChunkMasks masks;
  private final int[][] keyStarts;
  private final int[][] keyEnds;
  private int[] starts = new int[0];
  private int[] ends = new int[0];
  private int[] separatorsUpTo = new int[0];
  private boolean[] irregular = new boolean[0];
  private boolean anyIrregular;
  private int count;

  /** A table that is read without keys has its first column for one. */
  ChunkRows(TextChunk chunk, int keys) {
    this.chunk = chunk;
    masks = new ChunkMasks(chunk);
    keyStarts = new int[Math.max(1, keys)][0];
    keyEnds = new int[Math.max(1, keys)][0];
  }

  /** Reads the chunk's present text. */
  void find(CsvLayout layout) {
    masks.find(layout.dialect());
    reserve(countEnds());
    anyIrregular = false;
    findEnds();
    findStarts(layout.columns(), layout.dialect().delimiter().symbol);
    BitSet positions = masks.irregular();
    for (int at = positions.nextSetBit(0); at >= 0; at = positions.nextSetBit(at + 1)) {
      int found = Arrays.binarySearch(starts, 0, count, at);
      setIrregular(found >= 0 ? found : -found - 2);
    }
    for (int key = 0; key < keyStarts.length; key++) {
      findFields(
          key == 0 ? layout.firstKeyColumn() : layout.keyColumns().get(key),
          keyStarts[key],
          keyEnds[key]);
      if (layout.dialect().quotes() && chunk.words().mayHaveQuotes()) {
        dropQuotes(keyStarts[key], keyEnds[key]);
      }
    }
  }

  ChunkMasks masks() {
    return masks;
  }

  int count() {
    return count;
  }

  /** More than the rows, and the same for chunk after chunk. */
  int capacity() {
    return starts.length;
  }

  int start(int row) {
    return starts[row];
  }

  /** Where a regular row's last field ends. */
  int end(int row) {
    return ends[row];
  }

  /** Where each regular row's key column starts, inside any quotes. */
  int[] keyStarts(int key) {
    return keyStarts[key];
  }

  int[] keyEnds(int key) {
    return keyEnds[key];
  }

  boolean isIrregular(int row) {
    return irregular[row];
  }

  boolean hasIrregular() {
    return anyIrregular;
  }

  void setIrregular(int row) {
    irregular[row] = true;
    anyIrregular = true;
  }

  /** Moves a row up, over those that are no data. */
  void move(int row, int to) {
    starts[to] = starts[row];
    ends[to] = ends[row];
    irregular[to] = irregular[row];
    for (int key = 0; key < keyStarts.length; key++) {
      keyStarts[key][to] = keyStarts[key][row];
      keyEnds[key][to] = keyEnds[key][row];
    }
  }

  void truncate(int rows) {
    count = rows;
  }

  private int countEnds() {
    long[] rowEnds = masks.rowEnds();
    int found = 0;
    for (int block = masks.blocks() - 1; block >= 0; block--) {
      found += Long.bitCount(rowEnds[block]);
    }
    return found;
  }

  private void findEnds() {
    long[] rowEnds = masks.rowEnds();
    long[] separators = masks.separators();
    int[] positions = ends;
    int[] counts = separatorsUpTo;
    int blocks = masks.blocks();
    int rows = 0;
    int before = 0;
    for (int block = 0; block < blocks; block++) {
      long all = separators[block];
      for (long found = rowEnds[block]; found != 0; found &= found - 1) {
        positions[rows] = block * BLOCK_BYTES + Long.numberOfTrailingZeros(found);
        counts[rows++] = before + Long.bitCount(all & (found ^ (found - 1)));
      }
      before += Long.bitCount(all);
    }
    // No row starts after the last line end.
    boolean closed =
        chunk.length() == 0
            || (rows > 1
                && ByteSearch.afterLineEnd(chunk.bytes(), positions[rows - 2]) >= chunk.length());
    count = closed ? rows - 1 : rows;
  }

  private void findStarts(int columns, byte delimiter) {
    byte[] bytes = chunk.bytes();
    Arrays.fill(irregular, 0, count, false);
    int start = 0;
    int before = 0;
    for (int row = 0; row < count; row++) {
      int end = ends[row];
      int fields = separatorsUpTo[row] - before;
      if (fields == columns + 1 && bytes[end - 1] == delimiter) {
        ends[row] = end - 1;
      } else if (fields != columns) {
        setIrregular(row);
      }
      if (end - start > RowScanner.MAX_ROW_BYTES || ByteSearch.isByteOrderMark(bytes, start)) {
        setIrregular(row);
      }
      starts[row] = start;
      start = ByteSearch.afterLineEnd(bytes, end);
      before += fields;
    }
  }

  private void findFields(int column, int[] fieldStarts, int[] fieldEnds) {
    for (int row = 0; row < count; row++) {
      int start = irregular[row] ? starts[row] : masks.skipFields(starts[row], column);
      fieldStarts[row] = start;
      fieldEnds[row] = masks.fieldEnd(start);
    }
  }

  private void dropQuotes(int[] fieldStarts, int[] fieldEnds) {
    byte[] bytes = chunk.bytes();
    for (int row = 0; row < count; row++) {
      int quote = bytes[fieldStarts[row]] == '"' ? 1 : 0;
      fieldStarts[row] += quote;
      fieldEnds[row] -= quote;
    }
  }

  private void reserve(int rows) {
    if (starts.length <= rows) {
      int size = rows + rows / 2 + 1;
      starts = new int[size];
      ends = new int[size];
      separatorsUpTo = new int[size];
      irregular = new boolean[size];
      Arrays.setAll(keyStarts, key -> new int[size]);
      Arrays.setAll(keyEnds, key -> new int[size]);
    }
  }
}
