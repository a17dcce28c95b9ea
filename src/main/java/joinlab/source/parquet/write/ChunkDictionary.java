package joinlab.source.parquet.write;

import java.util.Arrays;
import joinlab.relation.Hashing;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.Leaf;

/** The distinct values of one column in one row group, for as long as they are few. */
final class ChunkDictionary {
  /** Its table and entries then stay in the second-level cache beside the other columns'. */
  private static final int MOST_ENTRIES = 1 << 13;

  private static final int MOST_BYTES = 1 << 20;

  /** Far more than chance gives in a table that is a quarter full. */
  private static final int LONGEST_SEARCH = 64;

  private final int width;

  /** In the plain encoding. */
  private final Bytes entries = new Bytes();

  private int[] offsets = new int[1];

  /** Entries' numbers, counted from 1. */
  private char[] slots = new char[0];

  private int limit;
  private int size;

  ChunkDictionary(int width) {
    this.width = width;
  }

  int size() {
    return size;
  }

  Bytes entries() {
    return entries;
  }

  void clear() {
    size = 0;
    entries.setSize(0);
  }

  /**
   * Numbers a page's plain values. If it has too many new ones, it adds none and returns false, and
   * must then be cleared before it is used again.
   */
  boolean number(Bytes plain, int count, int[] numbers) {
    if (size == 0) {
      prepare(Math.min(MOST_ENTRIES, count / 2));
    }
    int known = size;
    byte[] values = plain.array();
    for (int i = 0, at = 0; i < count; i++) {
      int length = width == Leaf.VARIABLE ? Integer.BYTES + Bytes.intAt(values, at) : width;
      numbers[i] = find(values, at, length);
      if (numbers[i] < 0) {
        size = known;
        entries.setSize(offsets[known]);
        return false;
      }
      at += length;
    }
    return true;
  }

  private void prepare(int mostEntries) {
    limit = mostEntries;
    if (offsets.length <= limit || slots.length == 0) {
      offsets = new int[limit + 1];
      slots = new char[4 * limit + 1];
    }
    Arrays.fill(slots, (char) 0);
  }

  /** The value's number, or -1 if there is no room for it. */
  private int find(byte[] values, int at, int length) {
    long last = lastWord(values, at, length);
    long hash = last * Hashing.GOLDEN;
    for (int done = 0; done + Long.BYTES < length; done += Long.BYTES) {
      hash = ((hash >>> Integer.SIZE ^ hash) + Bytes.longAt(values, at + done)) * Hashing.GOLDEN;
    }
    int slot = Hashing.below(hash, slots.length);
    for (int tries = 0; tries < LONGEST_SEARCH; tries++) {
      int entry = slots[slot] - 1;
      if (entry < 0) {
        return add(slot, values, at, length);
      }
      if (holds(entry, values, at, length, last)) {
        return entry;
      }
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return -1;
  }

  private boolean holds(int entry, byte[] values, int at, int length, long last) {
    int start = offsets[entry];
    if (offsets[entry + 1] - start != length) {
      return false;
    }
    byte[] known = entries.array();
    long difference = last ^ lastWord(known, start, length);
    for (int done = 0; done + Long.BYTES < length; done += Long.BYTES) {
      difference |= Bytes.longAt(values, at + done) ^ Bytes.longAt(known, start + done);
    }
    return difference == 0;
  }

  private int add(int slot, byte[] values, int at, int length) {
    if (size == limit || entries.size() + length > MOST_BYTES) {
      return -1;
    }
    entries.put(values, at, length);
    offsets[++size] = entries.size();
    slots[slot] = (char) size;
    return size - 1;
  }

  /** A value's last eight bytes, or all of a shorter one. */
  private static long lastWord(byte[] values, int at, int length) {
    return length >= Long.BYTES
        ? Bytes.longAt(values, at + length - Long.BYTES)
        : Bytes.longAt(values, at) & ((1L << (Byte.SIZE * length)) - 1);
  }
}
