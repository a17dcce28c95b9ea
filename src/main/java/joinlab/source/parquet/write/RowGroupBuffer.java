package joinlab.source.parquet.write;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import joinlab.kernel.PairSink;
import joinlab.relation.RowFetcher;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.cell.SchemaNode;

/** Collects one row group after the other, for one thread at a time. */
final class RowGroupBuffer {
  /** The rows that are taken apart at once, so that they stay in the cache. */
  private static final int SPLIT_BYTES = 1 << 18;

  /** What a cell costs beside its bytes, so that a row group of NULLs ends too. */
  private static final int CELL_BYTES = 4;

  private final List<OutputColumn> columns;
  private final RowSplitter left;
  private final RowSplitter right;
  private final long limit;
  private final FileAssembler file;
  private final List<ChunkEncoder> leaves = new ArrayList<>();
  private final PageCompressor compressor = new PageCompressor();
  private long rows;
  private long bytes;

  RowGroupBuffer(
      List<OutputColumn> columns,
      RowSplitter left,
      RowSplitter right,
      long limit,
      FileAssembler file) {
    this.columns = columns;
    this.left = left;
    this.right = right;
    this.limit = limit;
    this.file = file;
    columns.forEach(column -> addLeaves(column.node(), List.of()));
  }

  void add(
      RowFetcher leftFetcher, int[] leftRows, RowFetcher rightFetcher, int[] rightRows, int count)
      throws IOException {
    boolean hasLeft = leftRows[0] != PairSink.NO_PARTNER;
    boolean hasRight = rightRows[0] != PairSink.NO_PARTNER;
    for (int from = 0; from < count; from += RowFetcher.MOST_ROWS) {
      int some = Math.min(count - from, RowFetcher.MOST_ROWS);
      leftFetcher.fetch(leftRows, from, hasLeft ? some : 0);
      rightFetcher.fetch(rightRows, from, hasRight ? some : 0);
      left.add(leftFetcher, some, hasLeft);
      right.add(rightFetcher, some, hasRight);
      if (left.count() + RowFetcher.MOST_ROWS > RowSplitter.MOST_ROWS
          || left.bytes() + right.bytes() >= SPLIT_BYTES) {
        encode();
      }
      if (bytes >= limit) {
        flush();
      }
    }
  }

  void flush() throws IOException {
    encode();
    if (rows > 0) {
      for (ChunkEncoder leaf : leaves) {
        leaf.endPage();
      }
      file.add(leaves, rows);
    }
    rows = 0;
    bytes = 0;
  }

  private void encode() throws IOException {
    int count = left.count();
    rows += count;
    bytes += left.bytes() + right.bytes() + (long) CELL_BYTES * count * columns.size();
    int leaf = 0;
    for (int i = 0; i < columns.size(); i++) {
      OutputColumn column = columns.get(i);
      RowSplitter side = i < left.columns() ? left : right;
      byte[] values = side.nextColumn(column.conversion());
      int end = leaf + column.node().endLeaf();
      if (column.node().isNested()) {
        encodeNested(leaves.subList(leaf, end), values, side, count);
      } else {
        leaves.get(leaf).add(values, side.starts(), side.lengths(), count);
      }
      for (; leaf < end; leaf++) {
        leaves.get(leaf).endFullPage();
      }
    }
    left.clear();
    right.clear();
  }

  private static void encodeNested(
      List<ChunkEncoder> encoders, byte[] values, RowSplitter side, int count) {
    for (int row = 0; row < count; row++) {
      int at = side.starts()[row];
      int end = at + side.lengths()[row];
      for (ChunkEncoder encoder : encoders) {
        if (side.lengths()[row] == Cells.NULL_LENGTH) {
          encoder.addNull();
        } else {
          at = encoder.addRowOfEntries(values, at, end);
        }
      }
    }
  }

  private void addLeaves(SchemaNode node, List<String> above) {
    List<String> path = new ArrayList<>(above);
    path.add(node.name());
    if (node.isLeaf()) {
      leaves.add(new ChunkEncoder(node.asLeaf(), path, compressor));
    }
    node.children().forEach(child -> addLeaves(child, path));
  }
}
