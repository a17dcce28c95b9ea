package joinlab.reduce;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import joinlab.filter.FilterLayout;
import joinlab.filter.FilterLayouts;
import joinlab.filter.FilterShape;

/**
 * The one rule that sizes a filter. A size that the user gave stands. Otherwise the filter gets, of
 * a fixed ladder of bits per key, the step that costs least, each step with its best hash count.
 * Callers differ only in the cost: the cost model's prediction, or {@link #leastBytes}.
 */
public final class FilterSizing {
  /** About 1% false positives in the default layout, for where nothing is known of the gain. */
  private static final double DEFAULT_BITS_PER_KEY = 12;

  /** The quickest layout to probe. */
  private static final String DEFAULT_LAYOUT = "word";

  /** Steps fine enough that the nearest is within a percent of the best total. */
  private static final List<Double> LINKED_BITS_PER_KEY =
      List.of(
          0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 14.0, 16.0, 18.0,
          20.0, 22.0, 24.0, 28.0, 32.0);

  /** In shared memory a filter's size only decides which cache it fits, given many keys. */
  private static final List<Double> SHARED_BITS_PER_KEY = List.of(6.0, DEFAULT_BITS_PER_KEY);

  /**
   * The best hash count depends on the bits per key alone, and takes long to find in every join.
   */
  private static final Map<List<Object>, OptionalInt> BEST_HASHES = new ConcurrentHashMap<>();

  /** Asking each layout for its cost in every join would add a tenth to a small one. */
  private static final Map<List<Object>, List<FilterLayout>> CANDIDATES = new ConcurrentHashMap<>();

  private static final long MANY_KEYS = 1 << 20;

  /** The most that the default's false positives cost a probe in shared memory: 0.4% of 250 ns. */
  private static final double FALSE_POSITIVE_NANOS = 1;

  private FilterSizing() {}

  public static FilterLayout layout(ReducerOptions options) {
    return FilterLayouts.REGISTRY.named(
        options.filter().orElse(DEFAULT_LAYOUT), options.settings());
  }

  /** The shape that the options give for so many distinct keys. */
  public static FilterShape shape(ReducerOptions options, long keys) {
    long bits =
        options.bits().orElse(bits(options.bitsPerKey().orElse(DEFAULT_BITS_PER_KEY), keys));
    return layout(options).shape(bits, options.hashes(), keys, options.seed());
  }

  /** The steps of the ladder that the options allow. */
  public static List<ReducerOptions> ladder(ReducerOptions options, long keys, boolean overLinks) {
    if (options.isSized()) {
      return List.of(options);
    }

    List<ReducerOptions> steps = new ArrayList<>();
    for (FilterLayout layout : layouts(options, overLinks)) {
      FilterShape last = null;
      for (double perKey : steps(keys, overLinks)) {
        long bits = Math.min(bits(perKey, keys), FilterLayouts.MAX_BITS);
        OptionalInt hashes =
            options.hashes().isPresent() ? options.hashes() : bestHashes(layout, options, perKey);
        FilterShape shape = layout.shape(bits, hashes, keys, options.seed());
        if (!shape.equals(last)) {
          // Layouts round the size, so it is stated as it came out, to a quarter of a bit.
          double rounded = Math.max(Math.floor(4.0 * shape.bits() / Math.max(keys, 1)), 1) / 4;
          steps.add(options.withFilter(layout.name(), rounded, shape.hashes()));
        }
        last = shape;
      }
    }
    return steps;
  }

  /**
   * The step at which the filter's own bytes, plus those that its false positives let through, are
   * least. Empty if no step costs less than it saves.
   *
   * @param copies how often the filter crosses a link
   * @param savedBytes what an exact semijoin would keep off the links
   */
  public static Optional<ReducerOptions> leastBytes(
      ReducerOptions options, long keys, double copies, double savedBytes) {
    Optional<ReducerOptions> best = Optional.empty();
    double least = savedBytes;
    for (ReducerOptions step : ladder(options, keys, true)) {
      FilterShape shape = shape(step, keys);
      double bytes =
          copies * shape.bits() / Byte.SIZE
              + savedBytes * layout(step).falsePositiveRate(shape, keys);
      if (bytes < least) {
        least = bytes;
        best = Optional.of(step);
      }
    }
    return best;
  }

  /**
   * Weighing a layout takes time that a small join would notice. In shared memory no bytes are
   * saved, so a layout that probes much slower than the default cannot win.
   */
  private static List<FilterLayout> layouts(ReducerOptions options, boolean overLinks) {
    if (options.filter().isPresent() || options.hashes().isPresent()) {
      return List.of(layout(options));
    }
    return CANDIDATES.computeIfAbsent(
        List.of(FilterLayouts.all(), options.settings(), overLinks),
        unused -> candidates(options, overLinks));
  }

  private static List<Double> steps(long keys, boolean overLinks) {
    if (overLinks) {
      return LINKED_BITS_PER_KEY;
    }
    return keys < MANY_KEYS / 2 ? List.of(DEFAULT_BITS_PER_KEY) : SHARED_BITS_PER_KEY;
  }

  private static List<FilterLayout> candidates(ReducerOptions options, boolean anySpeed) {
    List<FilterLayout> all = FilterLayouts.candidates(options.settings());
    if (anySpeed) {
      return all;
    }
    double slowest = FilterLayouts.probeNanos(layout(options)) + FALSE_POSITIVE_NANOS;
    return all.stream().filter(layout -> FilterLayouts.probeNanos(layout) <= slowest).toList();
  }

  private static long bits(double perKey, long keys) {
    return Math.max(1, Math.round(perKey * keys));
  }

  private static OptionalInt bestHashes(
      FilterLayout layout, ReducerOptions options, double perKey) {
    return BEST_HASHES.computeIfAbsent(
        List.of(layout.getClass(), options.settings(), perKey),
        unused ->
            OptionalInt.of(
                layout.shape(bits(perKey, MANY_KEYS), OptionalInt.empty(), MANY_KEYS, 0).hashes()));
  }
}
