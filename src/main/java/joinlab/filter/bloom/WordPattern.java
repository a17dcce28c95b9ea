package joinlab.filter.bloom;

import joinlab.filter.BitInserter;
import joinlab.filter.BitPattern;
import joinlab.filter.BloomFilter;
import joinlab.filter.FilterShape;
import joinlab.filter.KeyFilter;
import joinlab.filter.PassFlags;
import joinlab.relation.Hashing;
import joinlab.relation.Run;

/**
 * Where a key lies in a word filter. The upper half of its hash chooses the word, and the bits
 * below choose the mask. The long loops are unrolled by hand, since the compiler finds their bodies
 * too long; that saves a sixth of the time.
 */
final class WordPattern extends BitPattern {
  /** Divides {@code Run.BATCH}. */
  private static final int UNROLLED = 8;

  /** 1 MB. A larger vector misses the cache, and then its loads need a short loop to overlap. */
  private static final int CACHED_WORDS = 1 << 17;

  private final int length;
  private final long[] table;

  WordPattern(FilterShape shape) {
    super(shape, 1);
    length = BloomFilter.words(shape);
    table = WordMasks.table(shape.hashes());
  }

  /**
   * Folding the whole 128-bit product matters: with {@link Hashing#upper}, keys like {@code i <<
   * 44} fall on a lattice, and their error rate strays from the formula by up to half.
   */
  private long hash(long code) {
    long salted = code ^ salt;
    return (Math.multiplyHigh(salted, Hashing.GOLDEN) ^ (salted * Hashing.GOLDEN)) * Hashing.GOLDEN;
  }

  @Override
  public void hash(long[] codes, int from, int count, long[] hashes) {
    int whole = count - count % UNROLLED;
    for (int i = 0; i < whole; i += UNROLLED) {
      hashes[i] = hash(codes[from + i]);
      hashes[i + 1] = hash(codes[from + i + 1]);
      hashes[i + 2] = hash(codes[from + i + 2]);
      hashes[i + 3] = hash(codes[from + i + 3]);
      hashes[i + 4] = hash(codes[from + i + 4]);
      hashes[i + 5] = hash(codes[from + i + 5]);
      hashes[i + 6] = hash(codes[from + i + 6]);
      hashes[i + 7] = hash(codes[from + i + 7]);
    }
    for (int i = whole; i < count; i++) {
      hashes[i] = hash(codes[from + i]);
    }
  }

  @Override
  public boolean hasOrderedBlocks() {
    return true;
  }

  @Override
  public void locate(long[] hashes, int count, int round, int[] slots, long[] masks) {
    for (int i = 0; i < count; i++) {
      slots[i] = Hashing.below(hashes[i], length);
      masks[i] = WordMasks.mask(table, hashes[i]);
    }
  }

  @Override
  public BitInserter inserter(long[] words) {
    if (PageGroupedWords.suits(words)) {
      return new PageGroupedWords(this, table, words);
    }
    long[] hashes = new long[Run.BATCH];
    return (codes, from, count) -> {
      hash(codes, from, count, hashes);
      set(hashes, 0, count, words);
    };
  }

  @Override
  public KeyFilter.Prober prober(long[] words) {
    if (PageGroupedWords.suits(words)) {
      return new PageGroupedWords(this, table, words);
    }
    byte[] verdicts = PassFlags.allocate(Run.BATCH);
    if (words.length <= CACHED_WORDS) {
      long[] hashes = new long[Run.BATCH];
      return (codes, from, count, passed) -> {
        hash(codes, from, count, hashes);
        judge(hashes, count, words, verdicts);
        return PassFlags.select(verdicts, from, count, passed);
      };
    }
    int[] slots = new int[Run.BATCH];
    long[] masks = new long[Run.BATCH];
    return (codes, from, count, passed) -> {
      locateCodes(codes, from, count, slots, masks);
      judgeLocated(slots, masks, count, words, verdicts);
      return PassFlags.select(verdicts, from, count, passed);
    };
  }

  void set(long[] hashes, int from, int to, long[] words) {
    for (int i = from; i < to; i++) {
      words[Hashing.below(hashes[i], words.length)] |= WordMasks.mask(table, hashes[i]);
    }
  }

  /** It may run past the count, into old hashes whose verdicts nobody reads. */
  private void judge(long[] hashes, int count, long[] words, byte[] verdicts) {
    for (int i = 0; i < count; i += UNROLLED) {
      verdicts[i] = verdict(hashes[i], words);
      verdicts[i + 1] = verdict(hashes[i + 1], words);
      verdicts[i + 2] = verdict(hashes[i + 2], words);
      verdicts[i + 3] = verdict(hashes[i + 3], words);
      verdicts[i + 4] = verdict(hashes[i + 4], words);
      verdicts[i + 5] = verdict(hashes[i + 5], words);
      verdicts[i + 6] = verdict(hashes[i + 6], words);
      verdicts[i + 7] = verdict(hashes[i + 7], words);
    }
  }

  private byte verdict(long hash, long[] words) {
    return PassFlags.of(words[Hashing.below(hash, words.length)], WordMasks.mask(table, hash));
  }

  private void locateCodes(long[] codes, int from, int count, int[] slots, long[] masks) {
    int words = length;
    long[] ownTable = table;
    for (int i = 0; i < count; i++) {
      long hash = hash(codes[from + i]);
      slots[i] = Hashing.below(hash, words);
      masks[i] = WordMasks.mask(ownTable, hash);
    }
  }

  private static void judgeLocated(
      int[] slots, long[] masks, int count, long[] words, byte[] verdicts) {
    for (int i = 0; i < count; i++) {
      verdicts[i] = PassFlags.of(words[slots[i]], masks[i]);
    }
  }
}
