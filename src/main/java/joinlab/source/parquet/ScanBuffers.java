package joinlab.source.parquet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import joinlab.source.key.KeyBuilder;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.page.Bytes;

/**
 * One thread's buffers. Each row group asks for them in the same order, so a column gets those that
 * have grown to its size, and no fresh memory is touched.
 */
final class ScanBuffers {
  private final Bytes stored = new Bytes();
  private final List<Bytes> bytes = new ArrayList<>();
  private final List<Cells> cells = new ArrayList<>();
  private final Map<Integer, long[]> integers = new HashMap<>();
  private final Map<Integer, KeyBuilder> builders = new HashMap<>();
  private int usedBytes;
  private int usedCells;

  /** Takes all buffers back. */
  void rewind() {
    usedBytes = 0;
    usedCells = 0;
  }

  /** The one that all columns share for a page as it is stored. */
  Bytes stored() {
    return stored;
  }

  long[] integers(int key) {
    return integers.computeIfAbsent(key, absent -> new long[KeyReader.CAPACITY]);
  }

  KeyBuilder builder(int key) {
    return builders.computeIfAbsent(key, absent -> new KeyBuilder());
  }

  Bytes bytes() {
    if (usedBytes == bytes.size()) {
      bytes.add(new Bytes());
    }
    return bytes.get(usedBytes++);
  }

  Cells cells(Cells.Framing framing) {
    if (usedCells == cells.size()) {
      cells.add(new Cells());
    }
    return cells.get(usedCells++).reset(framing);
  }
}
