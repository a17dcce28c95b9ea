package joinlab.exchange;

import joinlab.partition.Binning;
import joinlab.relation.Run;

/**
 * One worker's copying of rows to their buckets. With many buckets each row would wait for a
 * page-table walk, so rows are then staged in the cache, and leave it a stretch at a time.
 */
final class Scatter {
  /** A shorter stretch does not pay for its copying. */
  private static final int MIN_STRETCH = 16;

  private final int[] bucketOfBin;
  private final int[] cursors;
  private final Run into;

  /** Staged rows for each bucket: a power of two, or 0 without staging. */
  private final int stretch;

  private final long[] stagedCodes;
  private final int[] stagedValues;
  private final int[] stagedCursors;

  /** Takes over {@code cursors}, the places in {@code into} of each bucket's first row. */
  Scatter(int[] bucketOfBin, int[] cursors, Run into, int rows, Buffers buffers) {
    this.bucketOfBin = bucketOfBin;
    this.cursors = cursors;
    this.into = into;
    int buckets = cursors.length;
    int affordable =
        Integer.highestOneBit(
            (int) Math.min(Caches.BUCKET_BYTES / Run.ROW_BYTES, rows / 8) / buckets);
    stretch =
        buckets > Binning.DIRECT_BINS && affordable >= MIN_STRETCH ? Math.min(affordable, 256) : 0;
    stagedCodes = buffers.longs(buckets * stretch);
    stagedValues = buffers.ints(buckets * stretch);
    stagedCursors = new int[stretch == 0 ? 0 : buckets];
    for (int bucket = 0; bucket < stagedCursors.length; bucket++) {
      stagedCursors[bucket] = bucket * stretch;
    }
  }

  /** Copies rows of a run, whose bins stand in {@code bins} from {@code at} on. */
  void add(Run run, int from, int count, char[] bins, int at) {
    if (stretch == 0) {
      copy(run, from, count, bins, at);
    } else {
      stage(run, from, count, bins, at);
    }
  }

  void finish() {
    for (int bucket = 0; bucket < stagedCursors.length; bucket++) {
      flush(bucket);
    }
  }

  private void copy(Run run, int from, int count, char[] bins, int at) {
    long[] codes = run.codes();
    int[] values = run.values();
    long[] codesOut = into.codes();
    int[] valuesOut = into.values();
    int[] buckets = bucketOfBin;
    int[] next = cursors;
    for (int i = 0; i < count; i++) {
      int place = next[buckets[bins[at + i]]]++;
      codesOut[place] = codes[from + i];
      valuesOut[place] = values[from + i];
    }
  }

  private void stage(Run run, int from, int count, char[] bins, int at) {
    long[] codes = run.codes();
    int[] values = run.values();
    long[] codesOut = stagedCodes;
    int[] valuesOut = stagedValues;
    int[] buckets = bucketOfBin;
    int[] next = stagedCursors;
    int last = stretch - 1;
    for (int i = 0; i < count; i++) {
      int bucket = buckets[bins[at + i]];
      int place = next[bucket]++;
      codesOut[place] = codes[from + i];
      valuesOut[place] = values[from + i];
      if ((place & last) == last) {
        flush(bucket);
      }
    }
  }

  private void flush(int bucket) {
    int first = bucket * stretch;
    int count = stagedCursors[bucket] - first;
    System.arraycopy(stagedCodes, first, into.codes(), cursors[bucket], count);
    System.arraycopy(stagedValues, first, into.values(), cursors[bucket], count);
    cursors[bucket] += count;
    stagedCursors[bucket] = first;
  }
}
