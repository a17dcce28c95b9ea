package joinlab.advice;

import java.util.Arrays;
import java.util.List;
import joinlab.relation.Hashing;
import joinlab.relation.Side;
import joinlab.relation.Table;

/**
 * Counts the keys of one partition after the other, in a hash table of their codes. Unless a key is
 * its own code, each row is then compared with the first that had its code. The rare one that
 * differs is counted in a further round.
 */
final class PartitionCounter {
  private static final int FIRST_SLOTS = 1 << 8;
  private static final int BATCH = 1 << 9;

  /** Rows of one table that are still to be counted. */
  private static final class Strays {
    long[] codes = new long[0];
    int[] rows = new int[0];
    int size;

    void add(long code, int row) {
      if (size == rows.length) {
        codes = Arrays.copyOf(codes, 2 * size + 1);
        rows = Arrays.copyOf(rows, 2 * size + 1);
      }
      codes[size] = code;
      rows[size++] = row;
    }
  }

  /** Rows that wait to be compared, so that their cache misses overlap. */
  private static final class Unchecked {
    final int[] rows = new int[BATCH];
    final int[] models = new int[BATCH];
    final int[] keys = new int[BATCH];
    int size;
  }

  private final KeyPartitions left;
  private final KeyPartitions right;
  private final KeyCounts counts;
  private final boolean codesAreKeys;
  private final Unchecked[] unchecked = {new Unchecked(), new Unchecked()};

  /** Keys' numbers, counted from 1. At most a quarter are filled, so that few searches go on. */
  private int[] slots = new int[FIRST_SLOTS];

  private long[] codes = new long[FIRST_SLOTS / 4];
  private int[] firstRows = new int[codes.length];

  /** Two for each key, LEFT's first. */
  private int[] rowCounts = new int[2 * codes.length];

  private int keys;

  /** LEFT is counted first, so the keys that it has are numbered below this. */
  private int leftKeys;

  private Strays[] strays = {new Strays(), new Strays()};

  PartitionCounter(KeyPartitions left, KeyPartitions right, KeyCounts counts) {
    this.left = left;
    this.right = right;
    this.counts = counts;
    codesAreKeys = left.table().hasIntegerKey();
  }

  void count(int partition) {
    for (Side side : Side.values()) {
      KeyPartitions table = side.of(left, right);
      leftKeys = side.of(Integer.MAX_VALUE, keys);
      for (int chunk = 0; chunk < table.chunks(); chunk++) {
        int from = table.start(chunk, partition);
        add(side, table.codes(), table.rows(), from, table.start(chunk, partition + 1));
      }
      check(side);
    }
    tally();
    while (strays[0].size + strays[1].size > 0) {
      Strays[] round = strays;
      strays = new Strays[] {new Strays(), new Strays()};
      for (Side side : Side.values()) {
        Strays own = round[side.of(0, 1)];
        leftKeys = side.of(Integer.MAX_VALUE, keys);
        add(side, own.codes, own.rows, 0, own.size);
        check(side);
      }
      tally();
    }
  }

  private void add(Side side, long[] newCodes, int[] rows, int from, int to) {
    while (keys + to - from > codes.length) {
      grow();
    }
    int column = side == Side.LEFT ? 0 : 1;
    for (int i = from; i < to; i++) {
      int known = keys;
      int key = number(newCodes[i]);
      rowCounts[2 * key + column]++;
      if (codesAreKeys) {
        continue;
      }
      if (key == known) {
        firstRows[key] = rows[i];
      } else {
        checkLater(side, key, rows[i]);
      }
    }
  }

  private int number(long code) {
    int mask = slots.length - 1;
    for (int slot = home(code); ; slot = (slot + 1) & mask) {
      int key = slots[slot] - 1;
      if (key < 0) {
        codes[keys] = code;
        slots[slot] = ++keys;
        return keys - 1;
      }
      if (codes[key] == code) {
        return key;
      }
    }
  }

  private int home(long code) {
    return Hashing.below(Hashing.upper(code, 0), slots.length);
  }

  private void checkLater(Side side, int key, int row) {
    Unchecked batch = unchecked[key < leftKeys ? 0 : 1];
    batch.rows[batch.size] = row;
    batch.models[batch.size] = firstRows[key];
    batch.keys[batch.size++] = key;
    if (batch.size == BATCH) {
      check(side);
    }
  }

  private void check(Side side) {
    Table table = side.of(left, right).table();
    int column = side.of(0, 1);
    for (Side modelSide : Side.values()) {
      Unchecked batch = unchecked[modelSide.of(0, 1)];
      Table models = modelSide.of(left, right).table();
      boolean allSame = table.sameKeys(batch.rows, models, batch.models, batch.size);
      for (int i = 0; !allSame && i < batch.size; i++) {
        if (!table.sameKey(batch.rows[i], models, batch.models[i])) {
          rowCounts[2 * batch.keys[i] + column]--;
          strays[column].add(codes[batch.keys[i]], batch.rows[i]);
        }
      }
      batch.size = 0;
    }
  }

  /** Hands the counts over, and empties the table. */
  private void tally() {
    for (int key = 0; key < keys; key++) {
      if (counts.add(rowCounts[2 * key], rowCounts[2 * key + 1], codes[key])) {
        counts.addHot(
            new KeyCounts.CountedKey(
                new KeyCounts.KeyRows(rowCounts[2 * key], rowCounts[2 * key + 1]),
                codes[key],
                values(key)));
      }
    }
    Arrays.fill(slots, 0);
    Arrays.fill(rowCounts, 0, 2 * keys, 0);
    keys = 0;
  }

  private List<String> values(int key) {
    return codesAreKeys
        ? List.of(Long.toString(codes[key]))
        : (key < leftKeys ? left : right)
            .table().keys().stream().map(column -> column.text(firstRows[key])).toList();
  }

  private void grow() {
    codes = Arrays.copyOf(codes, 2 * codes.length);
    firstRows = Arrays.copyOf(firstRows, codes.length);
    rowCounts = Arrays.copyOf(rowCounts, 2 * codes.length);
    slots = new int[2 * slots.length];
    int known = keys;
    for (keys = 0; keys < known; ) {
      number(codes[keys]);
    }
  }
}
