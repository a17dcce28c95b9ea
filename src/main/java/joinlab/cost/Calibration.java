package joinlab.cost;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntConsumer;
import joinlab.exchange.Caches;
import joinlab.reduce.MachineCosts;
import joinlab.relation.BadInputException;
import joinlab.relation.Hashing;
import joinlab.relation.Quantities;
import joinlab.relation.Run;
import org.jspecify.annotations.Nullable;

/**
 * What the cost model knows of a machine: the time of one look-up in arrays of three sizes. The
 * model's other constants were measured on the {@link #TYPICAL} machine, and are scaled.
 *
 * @param cachedNanos in the first-level cache, where each look-up waits for the one before
 * @param nearNanos in a batch, in an array of four times the second-level cache
 * @param farNanos in a batch, in an array of 16 times that cache
 */
public record Calibration(double cachedNanos, double nearNanos, double farNanos)
    implements MachineCosts {
  public static final Calibration TYPICAL = new Calibration(1.9, 16, 24);

  /** Smaller joins are over long before a calibration would be. */
  private static final int WORTHWHILE_ROWS = 1 << 19;

  private static final int CACHED_PLACES = 1 << 10;

  /** Rows that stream through the cache leave a table half of it. */
  private static final double FREE_BYTES = 0.5 * Caches.LEVEL_2_BYTES;

  private static final long NEAR_BYTES = Math.min(4 * Caches.LEVEL_2_BYTES, 1 << 24);
  private static final long FAR_BYTES = 4 * NEAR_BYTES;
  private static final int BATCHES_PER_TRIAL = 16;

  /** The first trials are spent on compiling the loop. */
  private static final int COMPILING_TRIALS = 150;

  private static final int TRIALS = 15;

  private static @Nullable Calibration current;

  /** This machine's, measured on first use in about a twentieth of a second. */
  public static synchronized Calibration current() {
    if (current == null) {
      current = parse(measure().toString());
    }
    return current;
  }

  /** Replaces the measurement by a recorded one, so that {@code auto} chooses as it did then. */
  public static synchronized void use(Calibration recorded) {
    current = recorded;
  }

  /** Reads what {@link #toString} wrote. */
  public static Calibration parse(String text) {
    double[] nanos =
        Arrays.stream(text.split("/", -1))
            .mapToDouble(part -> Quantities.positive("calibration", part))
            .toArray();
    if (nanos.length != 3) {
      throw new BadInputException(
          "calibration: '" + text + "' is not three times, such as " + TYPICAL);
    }
    return new Calibration(nanos[0], nanos[1], nanos[2]);
  }

  public static Calibration forRows(long rows) {
    return rows < WORTHWHILE_ROWS ? TYPICAL : current();
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f/%.1f/%.1f", cachedNanos, nearNanos, farNanos);
  }

  @Override
  public double work(double typicalNanos) {
    return typicalNanos * cachedNanos / TYPICAL.cachedNanos;
  }

  @Override
  public double miss(double bytes) {
    if (bytes <= FREE_BYTES) {
      return 0;
    }
    // The shared cache comes and goes with the neighbours' load, which says little of a table that
    // is not much larger than the core's own.
    double near = Math.min(nearNanos, work(TYPICAL.nearNanos));
    if (bytes <= NEAR_BYTES) {
      double way = Math.log(bytes / FREE_BYTES) / Math.log(NEAR_BYTES / FREE_BYTES);
      return near * way * way;
    }
    return farNanos - (farNanos - near) * NEAR_BYTES / bytes;
  }

  /** The first figure scales all work. Its loop only waits, so it need not be well compiled. */
  private static Calibration measure() {
    int[] array = new int[(int) (FAR_BYTES / Integer.BYTES)];
    for (int place = 0; place < CACHED_PLACES; place++) {
      array[place] = (5 * place + 1) % CACHED_PLACES;
    }
    int[] found = new int[Run.BATCH];
    times(COMPILING_TRIALS, batch -> lookUp(array, CACHED_PLACES, batch, found));
    double cached = times(COMPILING_TRIALS, batch -> found[0] = follow(array, found[0]))[0];
    return new Calibration(
        cached,
        times(TRIALS, batch -> lookUp(array, array.length / 4, batch, found))[TRIALS / 2],
        times(TRIALS, batch -> lookUp(array, array.length, batch, found))[TRIALS / 2]);
  }

  /** Each trial's time for one look-up, least first. */
  private static double[] times(int trials, IntConsumer batches) {
    double[] nanos = new double[trials];
    for (int trial = 0; trial < trials; trial++) {
      long start = System.nanoTime();
      for (int batch = 0; batch < BATCHES_PER_TRIAL; batch++) {
        batches.accept(trial * BATCHES_PER_TRIAL + batch);
      }
      nanos[trial] = (double) (System.nanoTime() - start) / (BATCHES_PER_TRIAL * Run.BATCH);
    }
    Arrays.sort(nanos);
    return nanos;
  }

  private static int follow(int[] array, int start) {
    int place = start;
    for (int i = 0; i < Run.BATCH; i += 4) {
      place = array[array[array[array[place]]]];
    }
    return place;
  }

  private static void lookUp(int[] array, int places, int batch, int[] found) {
    long hash = Hashing.mix(batch + (long) places);
    for (int i = 0; i < found.length; i++) {
      hash = hash * Hashing.GOLDEN + 1;
      found[i] = array[(int) (((hash >>> 32) * places) >>> 32)];
    }
  }
}
