package joinlab.reduce;

/**
 * What one reducer is predicted to cost. Times are one core's nanoseconds.
 *
 * @param bytes its message
 * @param buildNanos the work that all the source's workers share
 * @param serialNanos the work that one thread must do
 * @param codingNanos what encoding and decoding add where there are links
 * @param probeNanos for all of the target's rows
 */
public record ReducerCost(
    double bytes, double buildNanos, double serialNanos, double codingNanos, double probeNanos) {
  public static final ReducerCost FREE = new ReducerCost(0, 0, 0, 0, 0);

  /** The typical machine's time to add a row to a sketch of the distinct keys. */
  public static final double SKETCH_ROW = 7;
}
