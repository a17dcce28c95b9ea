package joinlab.workload;

import java.nio.ByteBuffer;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;

/**
 * One table's keys, each with its number of rows and the sum of their tags: a plain linear-probing
 * table. It has its own hashing and comparison, so that a fault in the join's cannot hide.
 */
final class KeyAggregates {
  static final int NONE = -1;

  private static final int BATCH = 256;
  private static final int FIRST_CAPACITY = 1 << 10;
  private static final int GROWTH = 4;

  private final Table table;
  private long[] hashes = new long[0];
  private long[] tagSums = new long[0];
  private int[] counts = new int[0];
  private int[] firstRows = new int[0];
  private int keys;

  KeyAggregates(Table table) {
    this.table = table;
    resize(FIRST_CAPACITY);
    for (int row = 0; row < table.rows(); row++) {
      if (!table.nulls().get(row)) {
        add(row);
      }
    }
  }

  int capacity() {
    return counts.length;
  }

  /** 0 for an empty slot. */
  int count(int slot) {
    return counts[slot];
  }

  long tagSum(int slot) {
    return tagSums[slot];
  }

  /**
   * The slots of the keys in some rows of another table, or {@link #NONE}. The first cache misses
   * of a batch overlap.
   */
  int[] findAll(Table other, int from, int to) {
    int[] slots = new int[to - from];
    long[] wanted = new long[BATCH];
    int[] homeCounts = new int[BATCH];
    long[] homeHashes = new long[BATCH];
    for (int first = from; first < to; first += BATCH) {
      int count = Math.min(BATCH, to - first);
      for (int i = 0; i < count; i++) {
        wanted[i] = hash(other, first + i);
      }
      for (int i = 0; i < count; i++) {
        homeCounts[i] = counts[home(wanted[i])];
        homeHashes[i] = hashes[home(wanted[i])];
      }
      for (int i = 0; i < count; i++) {
        int row = first + i;
        if (homeCounts[i] == 0 || other.nulls().get(row)) {
          slots[row - from] = NONE;
        } else {
          boolean atHome = homeHashes[i] == wanted[i] && table.hasIntegerKey();
          int slot = atHome ? home(wanted[i]) : probe(wanted[i], other, row);
          slots[row - from] = counts[slot] == 0 ? NONE : slot;
        }
      }
    }
    return slots;
  }

  private void add(int row) {
    if (keys >= capacity() / 3 * 2) {
      // No more than all rows would need, so that unique keys end at two thirds full.
      resize((int) Math.min((long) GROWTH * capacity(), table.rows() / 2 * 3L + FIRST_CAPACITY));
    }
    long hash = hash(table, row);
    int slot = probe(hash, table, row);
    if (counts[slot]++ == 0) {
      hashes[slot] = hash;
      firstRows[slot] = row;
      keys++;
    }
    tagSums[slot] += table.tags()[row];
  }

  /** The key's slot, or the empty one where it would go. */
  private int probe(long hash, Table other, int row) {
    int slot = home(hash);
    while (counts[slot] != 0 && !(hashes[slot] == hash && sameKey(slot, other, row))) {
      slot = next(slot);
    }
    return slot;
  }

  private void resize(int capacity) {
    long[] oldHashes = hashes;
    long[] oldSums = tagSums;
    int[] oldCounts = counts;
    int[] oldRows = firstRows;
    hashes = new long[capacity];
    tagSums = new long[capacity];
    counts = new int[capacity];
    firstRows = new int[capacity];
    for (int old = 0; old < oldCounts.length; old++) {
      if (oldCounts[old] != 0) {
        int slot = home(oldHashes[old]);
        while (counts[slot] != 0) {
          slot = next(slot);
        }
        hashes[slot] = oldHashes[old];
        tagSums[slot] = oldSums[old];
        counts[slot] = oldCounts[old];
        firstRows[slot] = oldRows[old];
      }
    }
  }

  private int home(long hash) {
    return (int) (((hash >>> 32) * counts.length) >>> 32);
  }

  private int next(int slot) {
    return slot + 1 == counts.length ? 0 : slot + 1;
  }

  /** Given equal hashes. One integer is hashed by a permutation, so it needs no second look. */
  private boolean sameKey(int slot, Table other, int row) {
    if (table.hasIntegerKey()) {
      return true;
    }
    int own = firstRows[slot];
    for (int i = 0; i < table.keys().size(); i++) {
      KeyColumn column = table.keys().get(i);
      KeyColumn otherColumn = other.keys().get(i);
      boolean same =
          column instanceof LongColumn integers
              ? integers.values()[own] == ((LongColumn) otherColumn).values()[row]
              : text((TextColumn) column, own).equals(text((TextColumn) otherColumn, row));
      if (!same) {
        return false;
      }
    }
    return true;
  }

  private static ByteBuffer text(TextColumn column, int row) {
    return ByteBuffer.wrap(column.bytes(), column.offsets()[row], column.length(row));
  }

  private static long hash(Table table, int row) {
    long hash = 0;
    for (int i = 0; i < table.keys().size(); i++) {
      KeyColumn column = table.keys().get(i);
      if (column instanceof LongColumn integers) {
        hash ^= integers.values()[row];
      } else if (column instanceof TextColumn texts) {
        for (int at = texts.offsets()[row]; at < texts.offsets()[row + 1]; at++) {
          hash = (hash ^ texts.bytes()[at]) * 0x100000001B3L;
        }
      }
      // FNV's step above and MurmurHash3's finalizer here; the join uses neither.
      hash = (hash ^ hash >>> 33) * 0xFF51AFD7ED558CCDL;
      hash = (hash ^ hash >>> 33) * 0xC4CEB9FE1A85EC53L;
      hash ^= hash >>> 33;
    }
    return hash;
  }
}
