package joinlab.partition;

import java.util.Arrays;
import java.util.stream.IntStream;
import joinlab.relation.Hashing;
import joinlab.relation.wire.WireWriter;

/**
 * Hash bins for most keys, followed by one bin for each listed key. The listed keys sit in a cuckoo
 * table, so that every row costs the same two loads and no branch.
 */
public final class HeavyKeyBins implements Binning {
  static final int KIND = 'k';

  /** Both of a key's slots come from the 32 good bits of one hash, at under half full. */
  public static final int MAX_KEYS = 24_000;

  private static final int MAX_SLOTS = 1 << 16;
  private static final int MAX_EVICTIONS = 500;

  private final EvenBins light;
  private final long[] keys;
  private final long[] keyAt;
  private final char[] binAt;
  private final long salt;

  /** The keys must be distinct, and there must be one at least. */
  HeavyKeyBins(EvenBins light, long[] keys) {
    this.light = light;
    this.keys = keys;
    int slots = Math.min(MAX_SLOTS, Integer.highestOneBit(3 * keys.length) * 2);
    int[] indexAt = new int[slots];
    long tried = light.multiplier();
    do {
      tried = Hashing.mix(tried + Hashing.GOLDEN);
    } while (!place(indexAt, tried));
    salt = tried;
    keyAt = new long[slots];
    binAt = new char[slots];
    for (int slot = 0; slot < slots; slot++) {
      // A free slot repeats the first key, as no code is left over to mean "free".
      int index = Math.max(indexAt[slot], 0);
      keyAt[slot] = keys[index];
      binAt[slot] = (char) (light.bins() + index);
    }
  }

  /** The light bins alone where no key is listed. */
  public static Binning of(EvenBins light, long[] keys) {
    return keys.length == 0 ? light : new HeavyKeyBins(light, keys);
  }

  public EvenBins light() {
    return light;
  }

  /** The hash bins that the listed keys are taken out of. */
  public int[] splitBins() {
    char[] bins = new char[keys.length];
    light.assign(keys, 0, keys.length, bins, 0);
    return IntStream.range(0, bins.length).map(key -> bins[key]).distinct().toArray();
  }

  @Override
  public int bins() {
    return light.bins() + keys.length;
  }

  @Override
  public void assign(long[] codes, int from, int count, char[] out, int at) {
    long[] table = keyAt;
    char[] bins = binAt;
    int mask = table.length - 1;
    long hashSalt = salt;
    light.assign(codes, from, count, out, at);
    for (int i = 0; i < count; i++) {
      long code = codes[from + i];
      long hash = Hashing.upper(code, hashSalt);
      int first = (int) (hash >>> 48) & mask;
      int second = (int) (hash >>> 32) & mask;
      int slot = first ^ ((first ^ second) & -Hashing.nonZero(table[first] ^ code));
      int heavyBin = bins[slot];
      int isLight = -Hashing.nonZero(table[slot] ^ code);
      out[at + i] = (char) (heavyBin ^ ((heavyBin ^ out[at + i]) & isLight));
    }
  }

  @Override
  public void write(WireWriter out) {
    light.writeBody(out.number(KIND)).words(keys);
  }

  private boolean place(int[] indexAt, long trySalt) {
    Arrays.fill(indexAt, -1);
    int mask = indexAt.length - 1;
    for (int next = 0; next < keys.length; next++) {
      int homeless = next;
      int slot = -1;
      for (int evictions = 0; homeless >= 0; evictions++) {
        if (evictions == MAX_EVICTIONS) {
          return false;
        }
        long hash = Hashing.upper(keys[homeless], trySalt);
        int first = (int) (hash >>> 48) & mask;
        slot = slot == first ? (int) (hash >>> 32) & mask : first;
        int evicted = indexAt[slot];
        indexAt[slot] = homeless;
        homeless = evicted;
      }
    }
    return true;
  }
}
