package joinlab.source.key;

import java.util.Arrays;
import joinlab.relation.Hashing;
import joinlab.relation.Table;

/** Finds the first row of a table that has a given key. It serves the checks before a join. */
public final class FirstRowIndex {
  public static final int ABSENT = -1;

  private final Table table;
  private final int[] slots;

  /** Indexes the first {@code rows} rows. */
  public FirstRowIndex(Table table, int rows) {
    this.table = table;
    slots = new int[2 * rows + 1];
    Arrays.fill(slots, ABSENT);
    for (int row = table.nulls().nextClearBit(0);
        row < rows;
        row = table.nulls().nextClearBit(row + 1)) {
      int slot = slotOf(table, row);
      slots[slot] = slots[slot] == ABSENT ? row : slots[slot];
    }
  }

  /** The indexed row with the key of the other table's row, or {@link #ABSENT}. */
  public int find(Table other, int row) {
    return other.nulls().get(row) ? ABSENT : slots[slotOf(other, row)];
  }

  private int slotOf(Table other, int row) {
    long[] code = new long[1];
    other.codes(row, 1, code);
    int slot = Hashing.below(Hashing.mix(code[0]), slots.length);
    while (slots[slot] != ABSENT && !table.sameKey(slots[slot], other, row)) {
      slot = slot + 1 == slots.length ? 0 : slot + 1;
    }
    return slot;
  }
}
