package joinlab.cost;

import java.util.Arrays;
import java.util.List;
import joinlab.partition.sample.KeyCounter;
import joinlab.partition.sample.KeyIndex;
import joinlab.relation.CodeRange;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/** Sampled keys of the table that would be reduced, whose partners in the other can be counted. */
public final class MatchSample {
  private final long[] codes;
  private final long[] keys;
  private final int[] hitsByKey;

  public MatchSample(long[] codes) {
    this.codes = codes;
    KeyIndex index = new KeyIndex(codes.length);
    hitsByKey = new int[codes.length];
    for (long code : codes) {
      hitsByKey[index.add(code)]++;
    }
    keys = new long[index.size()];
    Arrays.setAll(keys, index::code);
  }

  /** Each sampled key's rows among these runs. */
  public int[] partners(List<Run> runs) {
    return new KeyCounter(keys).count(runs);
  }

  /**
   * Extrapolates to both tables.
   *
   * @param partners the sums of {@link #partners} over the whole of the source
   * @param reduced the side of {@code target}, from which the sample came
   */
  public JoinStatistics facts(
      long[] partners, TableStatistics source, TableStatistics target, Side reduced, int workers) {
    double rowsPerHit = target.rows() / Math.max(codes.length, 1);
    double matchedHits = 0;
    double pairHits = 0;
    double repeatedHits = 0;
    double hottest = 0;
    for (int key = 0; key < partners.length; key++) {
      int hits = hitsByKey[key];
      matchedHits += partners[key] > 0 ? hits : 0;
      pairHits += (double) hits * partners[key];
      // One hit says nothing of a key's frequency, as any key that was drawn has one.
      repeatedHits += hits > 1 ? hits : 0;
      double rows = 1 + (hits - 1) * rowsPerHit;
      hottest = Math.max(hottest, rows + partners[key] + rows * partners[key]);
    }
    double pairs = pairHits * rowsPerHit;
    double targetMatched = matchedHits * rowsPerHit;
    double sourceMatched = Math.min(pairs, source.rows());
    double sourceKeys =
        Math.min(source.distinct(), source.rows() * (matchedHits + 1) / (pairHits + 1));
    TableStatistics built =
        source.withKeys(source.repeats() ? source.distinct() : sourceKeys, source.coldShare());
    double cold = 1 - repeatedHits / Math.max(codes.length, 1);
    TableStatistics probing = target.withKeys(target.distinct(), cold * target.coldShare());
    return new JoinStatistics(
        reduced.of(probing, built),
        reduced.of(built, probing),
        reduced.of(targetMatched, sourceMatched),
        reduced.of(sourceMatched, targetMatched),
        pairs,
        hottest,
        rangeImbalance(source.range().union(target.range()), workers));
  }

  /** The fullest range's count is taken less the two standard errors that chance would add. */
  private double rangeImbalance(CodeRange range, int workers) {
    int[] rows = new int[workers];
    double perCode = workers / range.width();
    for (long code : codes) {
      rows[
          (int)
              Math.max(
                  0, Math.min(((double) code - (double) range.min()) * perCode, workers - 1))]++;
    }
    int most = Arrays.stream(rows).max().orElseThrow();
    return Math.max(1, (most - 2 * Math.sqrt(most)) * workers / Math.max(codes.length, 1));
  }
}
