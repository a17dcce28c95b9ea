package joinlab.kernel;

import java.util.BitSet;

/** One bit for each of some rows, in their order, which is set once the row has met a partner. */
public final class MatchFlags {
  private final long[] words;
  private final int first;

  /** Flags for so many rows, all clear. */
  public MatchFlags(int rows) {
    this(new long[(rows + Long.SIZE - 1) / Long.SIZE], 0);
  }

  private MatchFlags(long[] words, int first) {
    this.words = words;
    this.first = first;
  }

  /** The flags of so many rows, which stand in {@code bits} from position {@code from} on. */
  public static MatchFlags of(BitSet bits, int from, int rows) {
    MatchFlags flags = new MatchFlags(rows);
    long[] set = bits.get(from, from + rows).toLongArray();
    System.arraycopy(set, 0, flags.words, 0, set.length);
    return flags;
  }

  /** The same flags without the first so many. */
  public MatchFlags skip(int rows) {
    return new MatchFlags(words, first + rows);
  }

  /** Sets the bits of the matched rows, with the first row at position {@code from}. */
  public void addTo(BitSet bits, int from) {
    long[] moved = new long[from / Long.SIZE + words.length + 1];
    for (int i = 0; i < words.length; i++) {
      moved[from / Long.SIZE + i] |= words[i] << from;
      moved[from / Long.SIZE + i + 1] = words[i] >>> 1 >>> ~from;
    }
    bits.or(BitSet.valueOf(moved));
  }

  /** Sets the flag of each of the rows whose look-up found a partner. */
  void setAt(int[] rows, int[] found, int count) {
    for (int i = 0; i < count; i++) {
      int bit = first + rows[i];
      words[bit >>> 6] |= (long) JoinTable.isFound(found[i]) << bit;
    }
  }

  /** The same for the rows from {@code row} on, a word at a time. */
  void setFrom(int row, int[] found, int count) {
    int start = first + row;
    for (int i = 0; i < count; ) {
      int index = (start + i) >>> 6;
      int end = Math.min(count, (index + 1) * Long.SIZE - start);
      long word = 0;
      for (; i < end; i++) {
        word |= (long) JoinTable.isFound(found[i]) << (start + i);
      }
      words[index] |= word;
    }
  }

  /** 1 for a row that has met a partner, else 0. */
  int get(int row) {
    return (int) (words[(first + row) >>> 6] >>> (first + row)) & 1;
  }
}
