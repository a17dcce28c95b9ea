package joinlab.filter.exact;

import java.util.List;
import java.util.OptionalInt;
import joinlab.filter.DistinctKeys;
import joinlab.filter.FilterLayout;
import joinlab.filter.KeyFilter;
import joinlab.filter.bloom.WordLayout;
import joinlab.relation.Hashing;
import joinlab.relation.Parallel;
import joinlab.relation.Run;

/**
 * Codes by linear probing, behind a small Bloom filter that spares most absent codes the cache
 * miss. An empty slot holds 0, so the code 0 is kept apart.
 */
final class HashedKeySet implements KeySet {
  private static final int SLOTS_PER_KEY = 3;
  static final int BYTES_PER_KEY = SLOTS_PER_KEY * Long.BYTES + 1;
  private static final FilterLayout GUARD = new WordLayout();
  private static final long SALT = 0x3C6EF372FE94F82BL;

  private final KeyFilter guard;
  private long[] slots;

  private int size;
  private int hasZero;

  HashedKeySet(List<Run> codes, Parallel threads) {
    long keys = DistinctKeys.estimate(codes, threads);
    guard = guard(codes, keys, threads);
    slots =
        new long
            [Math.toIntExact(SLOTS_PER_KEY * keys + 2L * Math.min(Run.size(codes), Run.BATCH) + 1)];
    threads.runAlone(() -> codes.forEach(this::add));
  }

  /** A byte for each key, which stops all but 3% of the absent codes. */
  static KeyFilter guard(List<Run> codes, long keys, Parallel threads) {
    return GUARD.build(
        GUARD.shape(Byte.SIZE * (keys + 1), OptionalInt.empty(), keys, SALT), codes, threads);
  }

  @Override
  public Prober prober() {
    Prober coarse = guard.prober();
    long[] suspects = new long[Run.BATCH];
    int[] homes = new int[Run.BATCH];
    long[] firsts = new long[Run.BATCH];
    return (codes, from, count, passed) -> {
      int left = coarse.select(codes, from, count, passed);
      for (int i = 0; i < left; i++) {
        suspects[i] = codes[passed[i]];
      }
      fetch(suspects, 0, left, homes, firsts);
      int kept = 0;
      for (int i = 0; i < left; i++) {
        passed[kept] = passed[i];
        kept += suspects[i] == 0 ? hasZero : Hashing.nonZero(slots[find(suspects[i], homes[i])]);
      }
      return kept;
    };
  }

  @Override
  public long[] codes() {
    long[] codes = new long[size + hasZero];
    for (int slot = 0, count = 0; count < size; slot++) {
      codes[count] = slots[slot];
      count += Hashing.nonZero(slots[slot]);
    }
    return codes;
  }

  @Override
  public long memoryBytes() {
    return (long) slots.length * Long.BYTES + guard.memoryBytes();
  }

  private void add(Run run) {
    int[] homes = new int[Run.BATCH];
    long[] firsts = new long[Run.BATCH];
    for (Run batch : Run.batches(List.of(run))) {
      int from = batch.from();
      int count = batch.size();
      // The size came from an estimate, which must not be able to make a probe endless.
      if (2L * (size + count) > slots.length) {
        long[] held = codes();
        slots = new long[Math.multiplyExact(2, slots.length)];
        size = 0;
        add(Run.ofCodes(held));
      }
      fetch(run.codes(), from, count, homes, firsts);
      for (int i = 0; i < count; i++) {
        long code = run.codes()[from + i];
        int slot = find(code, homes[i]);
        size += Hashing.nonZero(slots[slot] ^ code);
        hasZero |= 1 - Hashing.nonZero(code);
        slots[slot] = code;
      }
    }
  }

  /** Loads each code's home slot in a pass of its own, so that the cache misses overlap. */
  private void fetch(long[] codes, int from, int count, int[] homes, long[] firsts) {
    long[] table = slots;
    for (int i = 0; i < count; i++) {
      homes[i] = Hashing.below(Hashing.upper(codes[from + i], SALT), table.length);
    }
    for (int i = 0; i < count; i++) {
      firsts[i] = table[homes[i]];
    }
  }

  /** The code's slot, or the empty one where it would go. */
  private int find(long code, int home) {
    int slot = home;
    while (slots[slot] != 0 && slots[slot] != code) {
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }
}
