package joinlab.partition.track;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import joinlab.partition.sample.KeyIndex;
import joinlab.relation.JoinType;
import joinlab.relation.Side;

/**
 * Puts the workers' reports together, one bucket at a time so that it works in the cache, and has a
 * router decide about each key. An entry is one key of one report in the current bucket.
 */
public final class Tracker implements TrackedKey {
  /** What all workers know of the join from loading. */
  public record Facts(JoinType type, boolean exactCodes, double leftWidth, double rightWidth) {}

  private static final int NONE = -1;

  private final List<KeyReport> reports;
  private final Facts facts;
  private final KeyIndex keys;
  private final KeyRoutes.Writer[] answers;

  /** For each key and side, a chain of its entries. */
  private final int[] firstEntry;

  private final int[] nextEntry;
  private final int[] workerOfEntry;
  private final int[] rowsOfEntry;

  /** For each entry, a chain of destinations: pairs of a worker and the next pair's place. */
  private final int[] firstSend;

  private int[] sends = new int[64];
  private int sendsEnd;

  /** The current key's entries, by side. */
  private final int[][] holders;

  private final int[] holderCounts = new int[2];
  private long code;

  public Tracker(List<KeyReport> reports, Facts facts) {
    this.reports = reports;
    this.facts = facts;
    int most = IntStream.range(0, buckets()).map(this::entries).max().orElse(0);
    keys = new KeyIndex(most);
    firstEntry = new int[2 * most];
    nextEntry = new int[most];
    workerOfEntry = new int[most];
    rowsOfEntry = new int[most];
    firstSend = new int[most];
    holders = new int[2][reports.size()];
    answers = new KeyRoutes.Writer[reports.size()];
    Arrays.setAll(answers, worker -> new KeyRoutes.Writer());
  }

  /** The answer to each report. */
  public List<KeyRoutes> route(KeyRouter router) {
    for (int bucket = 0; bucket < buckets(); bucket++) {
      int entries = entries(bucket);
      collect(bucket, entries);
      for (int key = 0; key < keys.size(); key++) {
        if (firstEntry[2 * key] != NONE && firstEntry[2 * key + 1] != NONE) {
          select(key);
          router.route(this);
        }
      }
      answer(bucket);
    }
    return Arrays.stream(answers).map(KeyRoutes.Writer::finish).toList();
  }

  /** The arrays that it works in, and its answers. */
  public long memoryBytes() {
    return (long) nextEntry.length * (KeyIndex.BYTES_PER_KEY + 6 * Integer.BYTES)
        + (sends.length + Arrays.stream(answers).mapToLong(KeyRoutes.Writer::size).sum())
            * Integer.BYTES;
  }

  @Override
  public long code() {
    return code;
  }

  @Override
  public int holders(Side side) {
    return holderCounts[index(side)];
  }

  @Override
  public int worker(Side side, int holder) {
    return workerOfEntry[holders[index(side)][holder]];
  }

  @Override
  public double bytes(Side side, int holder) {
    return rowsOfEntry[holders[index(side)][holder]]
        * (side == Side.LEFT ? facts.leftWidth : facts.rightWidth);
  }

  /**
   * Each copy would be returned once as matched. And where different keys can share a code, a copy
   * could find no partner although another does.
   */
  @Override
  public boolean mayCopy(Side side) {
    return facts.exactCodes ? !facts.type.keepsMatched(side) : !facts.type.tracksMatches(side);
  }

  @Override
  public void send(Side side, int holder, int worker) {
    int entry = holders[index(side)][Objects.checkIndex(holder, holders(side))];
    if (firstSend[entry] != NONE && !mayCopy(side)) {
      throw new IllegalStateException("this join cannot copy " + side + " rows; ask mayCopy");
    }
    if (sendsEnd == sends.length) {
      sends = Arrays.copyOf(sends, 2 * sendsEnd);
    }
    sends[sendsEnd] = Objects.checkIndex(worker, reports.size());
    sends[sendsEnd + 1] = firstSend[entry];
    firstSend[entry] = sendsEnd;
    sendsEnd += 2;
  }

  private static int index(Side side) {
    return side == Side.LEFT ? 0 : 1;
  }

  private int buckets() {
    return reports.get(0).starts().length / 2;
  }

  private int entries(int bucket) {
    return reports.stream()
        .mapToInt(report -> report.starts()[2 * bucket + 2] - report.starts()[2 * bucket])
        .sum();
  }

  /** Goes backwards, so that the chains run in the workers' order. */
  private void collect(int bucket, int entries) {
    keys.clear(entries);
    Arrays.fill(firstEntry, 0, 2 * entries, NONE);
    Arrays.fill(firstSend, 0, entries, NONE);
    sendsEnd = 0;
    int entry = entries;
    for (int worker = reports.size() - 1; worker >= 0; worker--) {
      KeyReport report = reports.get(worker);
      int firstRight = report.starts()[2 * bucket + 1];
      int first = report.starts()[2 * bucket];
      for (int i = report.starts()[2 * bucket + 2] - 1; i >= first; i--) {
        int chain = 2 * keys.add(report.codes()[i]) + (i < firstRight ? 0 : 1);
        nextEntry[--entry] = firstEntry[chain];
        firstEntry[chain] = entry;
        workerOfEntry[entry] = worker;
        rowsOfEntry[entry] = report.rows()[i];
      }
    }
  }

  private void select(int key) {
    code = keys.code(key);
    for (int side = 0; side < 2; side++) {
      int count = 0;
      for (int entry = firstEntry[2 * key + side]; entry != NONE; entry = nextEntry[entry]) {
        holders[side][count++] = entry;
      }
      holderCounts[side] = count;
    }
  }

  private void answer(int bucket) {
    int entry = 0;
    for (int worker = 0; worker < reports.size(); worker++) {
      int[] starts = reports.get(worker).starts();
      for (int key = starts[2 * bucket]; key < starts[2 * bucket + 2]; key++) {
        int send = firstSend[entry++];
        if (send != NONE && (sends[send] != worker || sends[send + 1] != NONE)) {
          answers[worker].start(key);
          for (; send != NONE; send = sends[send + 1]) {
            answers[worker].add(sends[send], sends[send + 1] != NONE);
          }
        }
      }
    }
  }
}
