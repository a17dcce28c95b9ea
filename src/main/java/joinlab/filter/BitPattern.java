package joinlab.filter;

import joinlab.relation.Hashing;

/**
 * Where the bits of a key lie in a Bloom filter of one shape. They come in rounds, each of which
 * touches one word per key, so that every pass over a batch is a short loop without branches.
 */
public abstract class BitPattern {
  /** Keeps the filter's hash apart from the others that a join draws from the same seed. */
  private static final long STREAM = 0xF117E4;

  final int rounds;
  protected final long salt;

  protected BitPattern(FilterShape shape, int rounds) {
    this.rounds = rounds;
    this.salt = salt(shape, 0);
  }

  public static long salt(FilterShape shape, int attempt) {
    return Hashing.random(shape.seed(), STREAM + attempt);
  }

  /** The upper bits of a hash times this are a fresh draw for each round. */
  public final long multiplier(int round) {
    return Hashing.random(salt, round) | 1;
  }

  /** From each key's hash, writes the index of its word in this round, and its bits there. */
  public abstract void locate(long[] hashes, int count, int round, int[] slots, long[] masks);

  /**
   * Whether all of a key's bits lie in one block of at most eight words, which is {@link
   * Hashing#below} of its hash. Such a filter can be probed while it is arriving.
   */
  public boolean hasOrderedBlocks() {
    return false;
  }

  public void hash(long[] codes, int from, int count, long[] hashes) {
    mix(codes, from, count, salt, hashes);
  }

  public static void mix(long[] codes, int from, int count, long salt, long[] hashes) {
    for (int i = 0; i < count; i++) {
      hashes[i] = Hashing.mix(codes[from + i] ^ salt);
    }
  }

  /** Leaves in each mask the bits that its word lacks. */
  static void clearSetBits(long[] words, int[] slots, long[] masks, int count) {
    for (int i = 0; i < count; i++) {
      masks[i] &= ~words[slots[i]];
    }
  }

  /** For a vector that no other thread writes. */
  public BitInserter inserter(long[] words) {
    return new RoundInserter(this, words, false);
  }

  public KeyFilter.Prober prober(long[] words) {
    return new RoundProber(this, words);
  }
}
