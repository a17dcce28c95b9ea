package joinlab.source.key;

import java.util.stream.IntStream;
import joinlab.relation.KeyColumn;
import joinlab.relation.Table;

/** Finds a row that has a given value, but spells it in another way. */
final class SpellingIndex {
  private final FirstRowIndex index;
  private final KeyColumn spelling;

  /** For each value's first row, a row that spells it in another way, or else that row itself. */
  private final int[] rivals;

  SpellingIndex(Table values, KeyColumn spelling) {
    this.spelling = spelling;
    index = new FirstRowIndex(values, values.rows());
    rivals = IntStream.range(0, values.rows()).toArray();
    for (int row = 0; row < values.rows(); row++) {
      int first = index.find(values, row);
      if (first != FirstRowIndex.ABSENT && !spelling.sameValue(first, spelling, row)) {
        rivals[first] = row;
      }
    }
  }

  /** The indexed row, or {@link FirstRowIndex#ABSENT}. */
  int find(Table values, KeyColumn otherSpelling, int row) {
    int first = index.find(values, row);
    if (first == FirstRowIndex.ABSENT) {
      return first;
    }
    int unlike = spelling.sameValue(first, otherSpelling, row) ? rivals[first] : first;
    return spelling.sameValue(unlike, otherSpelling, row) ? FirstRowIndex.ABSENT : unlike;
  }
}
