package joinlab.experiment.kind.join;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.peer.StoredJoin;
import joinlab.relation.Answer;
import joinlab.relation.Table;

/** An inner join's rows, copied to newly allocated columns. Each batch of pairs makes a chunk. */
final class StoredRows implements RowOutput, StoredJoin {
  private record Chunk(long[] keys, int[] leftTags, int[] rightTags) {}

  private final Queue<Chunk> chunks = new ConcurrentLinkedQueue<>();

  @Override
  public PairSink open(Table left, Table right) {
    long[] keys = right.integerKey().values();
    return (leftRows, rightRows, count) ->
        chunks.add(
            new Chunk(
                gather(keys, rightRows, count),
                gather(left.tags(), leftRows, count),
                gather(right.tags(), rightRows, count)));
  }

  @Override
  public Answer drain() {
    long rows = 0;
    long digest = 0;
    for (Chunk chunk = chunks.poll(); chunk != null; chunk = chunks.poll()) {
      rows += chunk.keys.length;
      for (int i = 0; i < chunk.keys.length; i++) {
        digest += (long) StoredJoin.withKey(chunk.leftTags[i], chunk.keys[i]) * chunk.rightTags[i];
      }
    }
    return new Answer(rows, digest);
  }

  private static long[] gather(long[] column, int[] rows, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = column[rows[i]];
    }
    return values;
  }

  private static int[] gather(int[] column, int[] rows, int count) {
    int[] values = new int[count];
    for (int i = 0; i < count; i++) {
      values[i] = column[rows[i]];
    }
    return values;
  }
}
