package joinlab.filter;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.util.Arrays;
import java.util.List;
import joinlab.relation.Hashing;
import joinlab.relation.Parallel;
import joinlab.relation.Run;

/** Lists distinct codes, or counts them with sketches that workers make apart and merge. */
public final class DistinctKeys {
  /** For sketches that cross a link: 1 KB, for an error of 2.4%. */
  public static final int SENT_PRECISION = 10;

  /** 64 KB, for an error of 0.3%. */
  private static final int LOCAL_PRECISION = 16;

  /** An UltraLogLog's standard error is this over the root of its size. */
  private static final double ERROR = 0.782;

  private static final int TRUSTED_ERRORS = 4;

  private DistinctKeys() {}

  public static long estimate(List<Run> codes, Parallel threads) {
    int rows = Run.size(codes);
    int precision =
        Math.min(LOCAL_PRECISION, Math.max(12, Integer.SIZE - Integer.numberOfLeadingZeros(rows)));
    byte[][] sketches = new byte[threads.parts()][];
    threads.run(part -> sketches[part] = sketch(Run.share(codes, threads, part), precision));
    return estimate(Arrays.asList(sketches), rows);
  }

  /** One for each distinct code, since the hash is a permutation. */
  public static long[] sortedHashes(List<Run> codes, long salt) {
    long[] hashes = new long[Run.size(codes)];
    int filled = 0;
    for (Run run : codes) {
      System.arraycopy(run.codes(), run.from(), hashes, filled, run.size());
      filled += run.size();
    }
    BitPattern.mix(hashes, 0, filled, salt, hashes);
    return RadixSort.distinct(hashes, Parallel.SERIAL);
  }

  /** A sketch of 2^precision bytes. */
  public static byte[] sketch(List<Run> codes, int precision) {
    UltraLogLog sketch = UltraLogLog.create(precision);
    for (Run run : codes) {
      long[] values = run.codes();
      for (int i = run.from(); i < run.to(); i++) {
        sketch.add(Hashing.mix(values[i] + Hashing.GOLDEN));
      }
    }
    return sketch.getState();
  }

  /** Keys that the sketches cannot tell from unique are taken to be so, as they mostly are. */
  public static long estimate(List<byte[]> sketches, long rows) {
    UltraLogLog union = UltraLogLog.wrap(sketches.get(0).clone());
    sketches.stream().skip(1).map(UltraLogLog::wrap).forEach(union::add);
    double estimate = union.getDistinctCountEstimate();
    double doubt = TRUSTED_ERRORS * ERROR / Math.sqrt(sketches.get(0).length);
    return estimate >= rows * (1 - doubt) ? rows : Math.round(estimate);
  }
}
