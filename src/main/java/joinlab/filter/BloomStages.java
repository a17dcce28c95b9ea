package joinlab.filter;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A blocked Bloom filter that arrives in one piece for each stage, by the hashes' leading bits. */
public final class BloomStages implements ArrivingFilter {
  /** No piece ends within a block. */
  private static final int LARGEST_BLOCK_WORDS = 8;

  private final BitPattern pattern;
  private final long[] words;
  private final KeyFilter filter;
  private final Supplier<byte[]> pieces;
  private int arrived;

  /** The layout's pattern must have {@link BitPattern#hasOrderedBlocks ordered blocks}. */
  public BloomStages(BloomLayout layout, FilterShape shape, Supplier<byte[]> pieces) {
    this.pieces = pieces;
    pattern = layout.pattern(shape);
    words = new long[BloomFilter.words(shape)];
    filter = new BloomFilter(shape, pattern, words);
  }

  /** Cuts an encoded filter into the pieces that its receiver expects. */
  public static void cut(byte[] body, Consumer<byte[]> pieces) {
    int length = body.length / Long.BYTES;
    for (int stage = 0; stage < STAGES; stage++) {
      pieces.accept(
          Arrays.copyOfRange(
              body, Long.BYTES * start(stage, length), Long.BYTES * start(stage + 1, length)));
    }
  }

  @Override
  public void stages(long[] codes, int from, int count, long[] stages) {
    pattern.hash(codes, from, count, stages);
    for (int i = 0; i < count; i++) {
      stages[i] >>>= Long.SIZE - STAGE_BITS;
    }
  }

  @Override
  public KeyFilter through(int stage) {
    for (; arrived <= stage; arrived++) {
      LongBuffer piece =
          ByteBuffer.wrap(pieces.get()).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
      piece.get(words, start(arrived, words.length), piece.remaining());
    }
    return filter;
  }

  /** Rounded up, so that a block which two stages share comes with the earlier. */
  private static int start(int stage, int words) {
    long unit = (long) STAGES * LARGEST_BLOCK_WORDS;
    return (int) Math.min(words, ((long) words * stage + unit - 1) / unit * LARGEST_BLOCK_WORDS);
  }
}
