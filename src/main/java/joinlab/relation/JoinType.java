package joinlab.relation;

/**
 * Which rows a join returns. A type says whether it returns the matching pairs, and which rows of
 * each side it returns alone; all else follows from that. A NULL key matches nothing.
 */
public enum JoinType {
  /** Every matching pair. */
  INNER(true, Alone.NONE, Alone.NONE),
  /** Every matching pair, and each LEFT row without a partner. */
  LEFT(true, Alone.UNMATCHED, Alone.NONE),
  /** Each LEFT row that has a partner, once. */
  SEMI(false, Alone.MATCHED, Alone.NONE),
  /** Each LEFT row without a partner, as NOT EXISTS. */
  ANTI(false, Alone.UNMATCHED, Alone.NONE),
  /** Every matching pair, and each RIGHT row without a partner. */
  RIGHT(true, Alone.NONE, Alone.UNMATCHED),
  /** Every matching pair, and each row of either side without a partner. */
  FULL(true, Alone.UNMATCHED, Alone.UNMATCHED);

  private enum Alone {
    NONE,
    MATCHED,
    UNMATCHED
  }

  /** A built row whose matches are tracked costs about so many that are not. */
  private static final double TRACKED_BUILD_COST = 2;

  private final boolean pairs;
  private final Alone left;
  private final Alone right;

  JoinType(boolean pairs, Alone left, Alone right) {
    this.pairs = pairs;
    this.left = left;
    this.right = right;
  }

  public boolean emitsPairs() {
    return pairs;
  }

  /** Whether the result holds alone each row of this side that has no partner. */
  public boolean keepsUnmatched(Side side) {
    return side.of(left, right) == Alone.UNMATCHED;
  }

  /** Whether the result holds alone, and once, each row of this side that has a partner. */
  public boolean keepsMatched(Side side) {
    return side.of(left, right) == Alone.MATCHED;
  }

  /** Whether the join must find out, for each row of this side, if it has a partner. */
  public boolean tracksMatches(Side side) {
    return side.of(left, right) != Alone.NONE;
  }

  /** How many rows of a side the result holds alone, if so many of them have a partner. */
  public double loneRows(Side side, double rows, double matched) {
    return keepsUnmatched(side) ? rows - matched : keepsMatched(side) ? matched : 0;
  }

  /** The rows that one key yields, given how many each side has. */
  public double output(double leftRows, double rightRows) {
    return estimatedOutput(leftRows, rightRows, leftRows * rightRows);
  }

  /** The rows that many keys yield, if their matching pairs fall evenly on each side's rows. */
  public double estimatedOutput(double leftRows, double rightRows, double matchingPairs) {
    return (pairs ? matchingPairs : 0)
        + loneRows(Side.LEFT, leftRows, Math.min(leftRows, matchingPairs))
        + loneRows(Side.RIGHT, rightRows, Math.min(rightRows, matchingPairs));
  }

  /**
   * The side that hash tables hold. It is the smaller, unless the sides are near in size and only
   * one's matches are tracked: that side then probes.
   */
  public Side buildSide(double leftRows, double rightRows) {
    Side smaller = leftRows <= rightRows ? Side.LEFT : Side.RIGHT;
    return TRACKED_BUILD_COST * Math.min(leftRows, rightRows) < Math.max(leftRows, rightRows)
        ? smaller
        : untrackedSide(leftRows, rightRows);
  }

  /**
   * The side whose matches are not tracked if there is just one, and else the smaller. Holding it
   * takes no flags, since a probing row learns at once whether it has a partner.
   */
  public Side untrackedSide(double leftRows, double rightRows) {
    if (tracksMatches(Side.LEFT) != tracksMatches(Side.RIGHT)) {
      return tracksMatches(Side.LEFT) ? Side.RIGHT : Side.LEFT;
    }
    return leftRows <= rightRows ? Side.LEFT : Side.RIGHT;
  }

  /** Whether dropping this side's partnerless rows leaves the result as it is. */
  public boolean mayReduce(Side side) {
    return !keepsUnmatched(side);
  }

  /**
   * The side that a reducer filters: the larger, unless only the other's rows may be dropped. A
   * full join drops none: the rows that its reducer rejects go straight to the result.
   */
  public Side reducedSide(double leftRows, double rightRows) {
    if (mayReduce(Side.LEFT) != mayReduce(Side.RIGHT)) {
      return mayReduce(Side.LEFT) ? Side.LEFT : Side.RIGHT;
    }
    return leftRows > rightRows ? Side.LEFT : Side.RIGHT;
  }
}
