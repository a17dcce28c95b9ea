package joinlab.workload;

import java.util.LinkedHashMap;
import java.util.Map;
import joinlab.relation.Hashing;

/**
 * Shapes of joins drawn from a seed, so that nobody has picked them. Each is a workload's fields
 * and a join type. A seed's first shapes are the same however many follow.
 */
public final class DrawnShapes {
  private static final int FEWEST_LEFT_ROWS = 1 << 13;
  private static final int FEWEST_RIGHT_ROWS = 1 << 18;
  private static final int MOST_RIGHT_ROWS = 1 << 24;

  /**
   * LEFT has up to this part of RIGHT's most rows. Text and composite keys get this part of both.
   */
  private static final int PART = 4;

  private final long seed;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private int drawn;

  private DrawnShapes(long seed) {
    this.seed = seed;
  }

  /** The settings of one of a seed's shapes, with its tables' rows multiplied by the scale. */
  public static Map<String, String> shape(long seed, int number, double scale) {
    DrawnShapes shape = new DrawnShapes(Hashing.random(seed, number));
    shape.draw(scale);
    return shape.settings;
  }

  private void draw(double scale) {
    String keys = among("dense dense dense scattered scattered scattered text composite");
    double most =
        keys.equals("dense") || keys.equals("scattered")
            ? MOST_RIGHT_ROWS
            : (double) MOST_RIGHT_ROWS / PART;
    long left = (long) Math.ceil(scale * logarithmic(FEWEST_LEFT_ROWS, most / PART));
    long right = (long) Math.ceil(scale * logarithmic(FEWEST_RIGHT_ROWS, most));
    set("type", chance(0.5) ? "inner" : among("left semi anti right full"));
    set("keys", keys);
    set("left.rows", left);
    set("right.rows", right);
    double matchRate =
        chance(0.3) ? 1 : rounded(chance(0.6) ? uniform(0.1, 1) : logarithmic(0.005, 0.1));
    set("match_rate", matchRate);
    if (chance(0.45)) {
      set("right.zipf", rounded(uniform(0.5, 1.5)));
    }
    if (chance(0.2)) {
      set("left.distinct", (long) Math.ceil(left / uniform(1.5, 4)));
    }
    if (chance(0.15)) {
      long rows =
          (long) Math.min(logarithmic(300, 4000), Math.min((double) left, matchRate * right) / 8);
      set("left.hot_rows", rows);
      set("right.hot_rows", rows);
    }
    if (chance(0.2)) {
      set("order", "sorted");
    }
    if (chance(0.25)) {
      set("clustered", true);
    }
    set("workload.seed", Math.abs(seed % 1_000_000));
  }

  private void set(String name, Object value) {
    settings.put(name, value.toString());
  }

  private double uniform(double from, double to) {
    return from + (to - from) * (Hashing.random(seed, drawn++) >>> 11) * 0x1p-53;
  }

  private double logarithmic(double from, double to) {
    return from * StrictMath.pow(to / from, uniform(0, 1));
  }

  private boolean chance(double probability) {
    return uniform(0, 1) < probability;
  }

  private String among(String words) {
    String[] all = words.split(" ", -1);
    return all[(int) uniform(0, all.length)];
  }

  private static double rounded(double value) {
    return Math.round(1000 * value) / 1000.0;
  }
}
