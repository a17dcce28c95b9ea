package joinlab.cost;

import java.util.Arrays;
import java.util.List;
import joinlab.partition.sample.KeyCounter;
import joinlab.partition.sample.KeyIndex;
import joinlab.relation.CodeRange;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.TableStatistics;

/**
 * Sampled keys of the table that would be reduced, whose partners in the other can be counted. Keys
 * of that other table, the source, may be counted with them, to tell how often its keys repeat.
 */
public final class MatchSample {
  /** Look-ups of about so many of the hottest keys find both their cache line and its address. */
  private static final double WARM_KEYS = 4096;

  /** Where only part of the source is read, a hot key's partner is seen or missed by chance. */
  private static final int MOST_WEIGHT = 2;

  /** A key that was counted more often would hardly have been missed, and its count is telling. */
  private static final int RARE_COUNT = 2;

  /** With fewer cold rows than this, a source is taken to be sorted. */
  private static final double IN_ORDER = 0.7;

  private final long[] codes;
  private final long[] keys;
  private final int[] hits;
  private final int[] sourceHits;

  public MatchSample(long[] codes) {
    this(codes, new long[0]);
  }

  MatchSample(long[] codes, long[] sourceCodes) {
    this.codes = codes;
    KeyIndex index = new KeyIndex(codes.length + sourceCodes.length);
    hits = new int[codes.length + sourceCodes.length];
    sourceHits = new int[hits.length];
    for (long code : codes) {
      hits[index.add(code)]++;
    }
    for (long code : sourceCodes) {
      sourceHits[index.add(code)]++;
    }
    keys = index.codes();
  }

  long[] keys() {
    return keys;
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
    return facts(partners, 1, source, target, reduced, workers);
  }

  /** The same, where the partners were counted in only this share of the source. */
  JoinStatistics facts(
      long[] partners,
      double read,
      TableStatistics source,
      TableStatistics target,
      Side reduced,
      int workers) {
    Repeats repeats =
        source.coldShare() < IN_ORDER ? inOrder(partners, read) : repeats(partners, read);
    double rowsPerHit = target.rows() / Math.max(codes.length, 1);
    double perCount = repeats.seenShare / read;
    int mostWeight = read < 1 ? MOST_WEIGHT : codes.length;
    double weights = 0;
    double matched = 0;
    double counted = 0;
    double hottest = 0;
    double hottestRows = 0;
    int[] keysByHits = new int[3];
    for (int key = 0; key < partners.length; key++) {
      int weight = hits[key] < mostWeight ? hits[key] : mostWeight;
      weights += weight;
      matched += partners[key] > 0 ? weight : 0;
      counted += (double) weight * partners[key];
      keysByHits[hits[key] > 2 ? 0 : hits[key]]++;
      // One hit says nothing of a key's frequency, as any key that was drawn has one.
      double rows = hits[key] > 1 ? (hits[key] - 1) * rowsPerHit : 1;
      double work = rows + (1 + rows) * partners[key] * perCount;
      if (work > hottest) {
        hottest = work;
        hottestRows = rows + partners[key] * perCount;
      }
    }
    // Where a hot key's partner may have gone unseen, it is safer to expect too many rows.
    double doubt = read < 1 ? 1 : 0;
    double targetMatched =
        target.rows() * Math.min((matched + doubt) / Math.max(weights, 1) / repeats.seenShare, 1);
    double pairs = targetMatched * counted * perCount / Math.max(matched, 1);
    double sourceKeys =
        source.repeats()
            ? source.distinct()
            : source.rows() * (repeats.drawn ? repeats.keysPerRow : (matched + 1) / (counted + 1));
    double cold = coldShare(keysByHits[1], keysByHits[2]);
    // The rows of hot keys meet the same few partners again and again.
    double sourceMatched = Math.min(pairs * cold, source.rows());
    TableStatistics built = source.withKeys(sourceKeys, source.coldShare());
    TableStatistics probing =
        target.withKeys(
            repeats.drawn ? target.rows() * cold : target.distinct(), cold * target.coldShare());
    return new JoinStatistics(
        reduced.of(probing, built),
        reduced.of(built, probing),
        reduced.of(targetMatched, sourceMatched),
        reduced.of(sourceMatched, targetMatched),
        pairs,
        hottest,
        hottestRows,
        rangeImbalance(source.range().union(target.range()), workers));
  }

  /**
   * What the source's own sampled keys tell of it.
   *
   * @param drawn whether there were any
   * @param seenShare the chance that one of its keys is in the part that was read
   */
  private record Repeats(boolean drawn, double keysPerRow, double seenShare) {}

  /** A key's rows lie together, so they were read all or not at all. */
  private Repeats inOrder(long[] counts, double read) {
    double seen = 0;
    double seenKeys = 0;
    for (int key = 0; key < counts.length; key++) {
      if (counts[key] > 0) {
        seen += sourceHits[key];
        seenKeys += (double) sourceHits[key] / counts[key];
      }
    }
    return new Repeats(seen > 0, seenKeys / Math.max(seen, 1), read);
  }

  private Repeats repeats(long[] counts, double read) {
    double drawn = 0;
    double frequentKeys = 0;
    int[] rare = new int[RARE_COUNT + 1];
    for (int key = 0; key < counts.length; key++) {
      drawn += sourceHits[key];
      if (counts[key] > RARE_COUNT) {
        frequentKeys += sourceHits[key] * read / counts[key];
      } else {
        rare[(int) counts[key]] += sourceHits[key];
      }
    }
    if (drawn == 0) {
      return new Repeats(false, 1, read);
    }
    double all = rare[0] + rare[1] + rare[2];
    if (rare[2] == 0) {
      // Nothing says that the rare keys repeat, so chance is not allowed to.
      return new Repeats(
          true, (frequentKeys + all) / drawn, 2 * all < drawn && rare[0] == 0 ? 1 : read);
    }
    double rowsPerKey = Math.max((rare[1] + 2.0 * rare[2]) / read / all, 1);
    return new Repeats(
        true, (frequentKeys + all / rowsPerKey) / drawn, Math.max(1 - rare[0] / all, read));
  }

  /**
   * The share of rows whose key is not among the hottest. The keys drawn once give the share that
   * this sample has missed, and those drawn twice how fast it falls as a sample grows (Good and
   * Turing). One pair is put down to chance.
   */
  private double coldShare(double once, double twice) {
    double drawn = Math.max(codes.length, 1);
    double decay = 2 * Math.max(twice - 1, 0) / Math.max(once, 1);
    return codes.length == 0 ? 1 : once / drawn * Math.pow(Math.min(drawn / WARM_KEYS, 1), decay);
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
