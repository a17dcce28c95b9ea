package joinlab.exchange;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import joinlab.kernel.DenseTable;
import joinlab.kernel.HashTable;
import joinlab.partition.Binning;
import joinlab.partition.Partitioner;
import joinlab.relation.TableStatistics;

/** The processor's cache, which sets the size of a bucket. */
public final class Caches {
  /** Where the system does not say: the usual size on today's servers. */
  private static final long USUAL_LEVEL_2_BYTES = 1 << 20;

  public static final long LEVEL_2_BYTES = level2Bytes();

  /** Half the cache is left to the rows that stream through it. */
  static final long BUCKET_BYTES = LEVEL_2_BYTES / 2;

  /** Beyond this many buckets, the scatter loses more in cache than the join gains. */
  static final int MAX_BUCKETS = 1024;

  /** Buckets cut by chance are left a tenth empty, and must still be few enough for one pass. */
  private static final int DIRECT_BUCKETS = Binning.DIRECT_BINS * 7 / 8;

  /** Buckets this much too large lose less in the join than more of them would in the scatter. */
  private static final int OVERFILL = 3;

  private Caches() {}

  /** The built rows per bucket that suit the cache. Ranges of dense keys stay dense. */
  public static long bucketRows(Partitioner partitioner, TableStatistics built) {
    double hashed = HashTable.BYTES_PER_ROW + (built.integerKey() ? 0 : built.keyBytes());
    double dense = Integer.BYTES * Math.max(built.range().width() / built.rows(), 1);
    double bytesPerRow =
        partitioner.routing() == Partitioner.Routing.RANGED && DenseTable.suits(built)
            ? dense
            : hashed;
    double fitting = Math.max(BUCKET_BYTES / bytesPerRow, 1);
    double direct = built.rows() / DIRECT_BUCKETS;
    return (long)
        Math.max(
            direct <= OVERFILL * fitting ? Math.max(fitting, direct) : fitting,
            built.rows() / MAX_BUCKETS);
  }

  private static long level2Bytes() {
    try {
      String kibibytes =
          Files.readString(Path.of("/sys/devices/system/cpu/cpu0/cache/index2/size"));
      return Long.parseLong(kibibytes.strip().replace("K", "")) << 10;
    } catch (IOException | NumberFormatException e) {
      return USUAL_LEVEL_2_BYTES;
    }
  }
}
