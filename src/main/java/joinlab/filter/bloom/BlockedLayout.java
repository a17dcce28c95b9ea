package joinlab.filter.bloom;

import java.util.Optional;
import joinlab.filter.BitPattern;
import joinlab.filter.BloomLayout;
import joinlab.filter.FilterCost;
import joinlab.filter.FilterShape;
import joinlab.relation.Hashing;

/**
 * The blocked Bloom filter of Putze, Sanders and Singler: all bits of a key lie in one block the
 * size of a cache line. The JVM does not align arrays to lines, so a block may straddle two.
 */
public final class BlockedLayout extends BloomLayout {
  private static final int LOG_BLOCK_BITS = 9;
  private static final int BLOCK_BITS = 1 << LOG_BLOCK_BITS;
  private static final int BLOCK_WORDS = BLOCK_BITS / Long.SIZE;

  private final BlockErrorRates rates = new BlockErrorRates(BLOCK_BITS, 1, 0);

  public BlockedLayout() {
    super("blocked", BLOCK_BITS);
  }

  @Override
  public String description() {
    return "A Bloom filter with all bits of a key in one cache line";
  }

  @Override
  public Optional<FilterCost> cost(FilterShape shape, double matchRate) {
    FilterCost scattered = FilterCost.ofScatteredBits(shape.hashes(), matchRate);
    return Optional.of(new FilterCost(scattered.buildNanos(), 1, scattered.probeNanos(), 1));
  }

  @Override
  public double falsePositiveRate(FilterShape shape, long distinctKeys) {
    return rates.rate(shape, distinctKeys);
  }

  @Override
  public BitPattern pattern(FilterShape shape) {
    int blocks = (int) (shape.bits() / BLOCK_BITS);
    return new BitPattern(shape, shape.hashes()) {
      @Override
      public boolean hasOrderedBlocks() {
        return true;
      }

      @Override
      public void locate(long[] hashes, int count, int round, int[] slots, long[] masks) {
        long multiplier = multiplier(round);
        for (int i = 0; i < count; i++) {
          int bit = (int) ((hashes[i] * multiplier) >>> (Long.SIZE - LOG_BLOCK_BITS));
          slots[i] = Hashing.below(hashes[i], blocks) * BLOCK_WORDS + (bit >>> 6);
          masks[i] = 1L << bit;
        }
      }
    };
  }
}
