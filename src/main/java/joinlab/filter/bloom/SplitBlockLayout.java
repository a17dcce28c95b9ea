package joinlab.filter.bloom;

import java.util.Optional;
import java.util.OptionalInt;
import joinlab.filter.BitPattern;
import joinlab.filter.BloomLayout;
import joinlab.filter.FilterCost;
import joinlab.filter.FilterLayouts;
import joinlab.filter.FilterShape;
import joinlab.relation.Hashing;

/**
 * Parquet's split-block filter: a key sets one bit in each of the eight 32-bit lanes of a block.
 * Block choice, salts and byte order are Parquet's. The 64-bit hash is ours, not XXH64, so Parquet
 * readers cannot probe it by value.
 */
public final class SplitBlockLayout extends BloomLayout {
  private static final int LANES = 8;
  private static final int BLOCK_BITS = LANES * Integer.SIZE;
  private static final int BLOCK_WORDS = BLOCK_BITS / Long.SIZE;

  /** Leaves the five bits that name a position in a lane. */
  private static final int LANE_SHIFT = 27;

  private static final int[] LANE_SALTS = {
    0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
  };

  private final BlockErrorRates rates = new BlockErrorRates(BLOCK_BITS, LANES, 0);

  public SplitBlockLayout() {
    super("split-block", BLOCK_BITS);
  }

  @Override
  public String description() {
    return "Parquet's Bloom filter: one bit in each lane of a 256-bit block";
  }

  @Override
  public Optional<FilterCost> cost(FilterShape shape, double matchRate) {
    return Optional.of(new FilterCost(11, 1, 5 + 5 * matchRate, 1));
  }

  @Override
  public FilterShape shape(long bits, OptionalInt hashes, long distinctKeys, long seed) {
    return super.shape(
        bits, OptionalInt.of(FilterLayouts.fixedHashes(this, hashes, LANES)), distinctKeys, seed);
  }

  @Override
  public double falsePositiveRate(FilterShape shape, long distinctKeys) {
    return rates.rate(shape, distinctKeys);
  }

  @Override
  public BitPattern pattern(FilterShape shape) {
    int blocks = (int) (shape.bits() / BLOCK_BITS);
    return new BitPattern(shape, BLOCK_WORDS) {
      @Override
      public boolean hasOrderedBlocks() {
        return true;
      }

      @Override
      public void locate(long[] hashes, int count, int round, int[] slots, long[] masks) {
        int lowSalt = LANE_SALTS[2 * round];
        int highSalt = LANE_SALTS[2 * round + 1];
        for (int i = 0; i < count; i++) {
          int key = (int) hashes[i];
          slots[i] = Hashing.below(hashes[i], blocks) * BLOCK_WORDS + round;
          masks[i] =
              (1L << ((key * lowSalt) >>> LANE_SHIFT))
                  | ((1L << Integer.SIZE) << ((key * highSalt) >>> LANE_SHIFT));
        }
      }
    };
  }
}
