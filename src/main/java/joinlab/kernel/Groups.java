package joinlab.kernel;

import java.util.Arrays;

/**
 * The values of the built keys that have several rows, with each key's side by side. A table holds
 * a group's number, which is below {@link JoinTable#ABSENT}, where it would hold such a key's
 * value, so the keys that do not repeat pay nothing for those that do.
 */
public final class Groups {
  /** Unused places after the last value, so that short groups can be copied at a fixed length. */
  static final int SLACK = 4;

  /** The most that a row costs: its note as a repeat, its value, and half of a group's start. */
  static final int BYTES_PER_ROW = 3 * Integer.BYTES + Integer.BYTES / 2;

  /** The rows that came after their key's first: the key's place in the table, and the value. */
  int[] repeatPlaces = new int[0];

  int[] repeatValues = new int[0];
  int repeats;

  private int[] starts = new int[0];
  private int[] values = new int[0];
  private int count;
  private int rows;

  /** 1 for a look-up result that is a group, else 0. */
  public static int isGroup(int result) {
    return (result & (result + 1)) >>> 31;
  }

  /** A group's values lie in {@link #values} from its start until its end. */
  public int start(int group) {
    return starts[index(group)];
  }

  public int end(int group) {
    return starts[index(group) + 1];
  }

  public int[] values() {
    return values;
  }

  /** Starts on a table of so many rows. */
  void clear(int tableRows) {
    rows = tableRows;
    repeats = 0;
    count = 0;
  }

  /** Makes room to note so many more repeats. */
  void reserve(int more) {
    if (repeatPlaces.length < repeats + more) {
      int length = (int) Math.min(rows, 2L * (repeats + more));
      repeatPlaces = Arrays.copyOf(repeatPlaces, length);
      repeatValues = Arrays.copyOf(repeatValues, length);
    }
  }

  /** Moves the repeated keys' values here, from the notes and from a table of the first ones. */
  void gather(int[] table) {
    if (repeats == 0) {
      return;
    }
    int most = Math.min(repeats, rows / 2);
    if (starts.length < most + 1) {
      starts = new int[most + 1];
    }
    if (values.length < Math.min(rows, repeats + most) + SLACK) {
      values = new int[Math.min(rows, repeats + most) + SLACK];
    }
    Arrays.fill(starts, 0, most + 1, 0);
    number(table);
    // Each group's cursor stands where the next one's start belongs, and filling makes it that.
    for (int group = count - 1, end = repeats + count; group >= 0; group--) {
      end -= starts[group + 1] + 1;
      values[end] = values[group];
      starts[group + 1] = end + 1;
    }
    for (int i = 0; i < repeats; i++) {
      values[starts[repeatPlaces[i] + 1]++] = repeatValues[i];
    }
  }

  /** The notes' array, which has served once the groups are gathered, with room for every row. */
  int[] lendPlaces() {
    repeats = 0;
    if (repeatPlaces.length < rows) {
      repeatPlaces = new int[rows];
      repeatValues = new int[rows];
    }
    return repeatPlaces;
  }

  int count() {
    return count;
  }

  long memoryBytes() {
    return (2L * repeatPlaces.length + starts.length + values.length) * Integer.BYTES;
  }

  /** Turns a look-up result into its group's index, and back. */
  static int index(int group) {
    return JoinTable.ABSENT - 1 - group;
  }

  /** Opens a group for each noted key, with its first value, and counts its other rows. */
  private void number(int[] table) {
    int opened = 0;
    for (int i = 0; i < repeats; i++) {
      int held = table[repeatPlaces[i]];
      int known = held >> 31;
      int group = (held & known) | (index(opened) & ~known);
      values[opened] = held;
      opened += known + 1;
      table[repeatPlaces[i]] = group;
      repeatPlaces[i] = index(group);
      starts[index(group) + 1]++;
    }
    count = opened;
  }
}
