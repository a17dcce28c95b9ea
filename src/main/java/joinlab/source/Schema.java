package joinlab.source;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table's columns.
 *
 * @param names none for a file without a header
 * @param types one for each column
 */
public record Schema(int count, List<String> names, List<ColumnType> types) {
  /** Of a format without types. */
  public Schema(int count, List<String> names) {
    this(count, names, Collections.nCopies(count, ColumnType.UNTYPED));
  }

  /** The places of all columns, counted from 0. */
  public List<Integer> places() {
    return IntStream.range(0, count).boxed().toList();
  }

  /** The columns at these places, in that order. */
  public Schema select(List<Integer> places) {
    return new Schema(
        places.size(),
        names.isEmpty() ? names : places.stream().map(names::get).toList(),
        places.stream().map(types::get).toList());
  }
}
