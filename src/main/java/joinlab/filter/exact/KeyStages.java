package joinlab.filter.exact;

import java.util.Arrays;
import java.util.function.Supplier;
import joinlab.filter.ArrivingFilter;
import joinlab.filter.KeyFilter;
import joinlab.relation.CodeRange;
import joinlab.relation.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Packed keys that are arriving, in ascending order. A stage is an equal part of the range of the
 * probes, and gets a set of its own, which fits the cache far better than the whole would.
 */
public final class KeyStages implements ArrivingFilter {
  private final Supplier<byte[]> pieces;
  private final CodeRange probes;
  private final int shift;
  private @Nullable PackedKeyReader reader;
  private int taken;

  /** Every code that is probed must lie in the range. */
  public KeyStages(Supplier<byte[]> pieces, CodeRange probes) {
    this.pieces = pieces;
    this.probes = probes;
    shift =
        Math.max(
            0, Long.SIZE - Long.numberOfLeadingZeros(probes.max() - probes.min()) - STAGE_BITS);
  }

  @Override
  public void stages(long[] codes, int from, int count, long[] stages) {
    long min = probes.min();
    for (int i = 0; i < count; i++) {
      stages[i] = (codes[from + i] - min) >>> shift;
    }
  }

  @Override
  public KeyFilter through(int stage) {
    if (reader == null) {
      reader = new PackedKeyReader(pieces);
    }
    long[] keys = reader.keys();
    int from = taken;
    // A span that is no power of two leaves the last stages without probes.
    boolean isLastProbed = stage >= (probes.max() - probes.min()) >>> shift;
    if (isLastProbed) {
      reader.readThrough(Long.MAX_VALUE);
      taken = keys.length;
    } else {
      long last = probes.min() + ((stage + 1L) << shift) - 1;
      int found = Arrays.binarySearch(keys, from, reader.readThrough(last), last);
      taken = found >= 0 ? found + 1 : -found - 1;
    }
    return new KeyList(taken - from == keys.length ? keys : Arrays.copyOfRange(keys, from, taken))
        .toSet(Parallel.SERIAL);
  }
}
