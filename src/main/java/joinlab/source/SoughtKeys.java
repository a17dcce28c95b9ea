package joinlab.source;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import joinlab.reduce.Reducer;
import joinlab.reduce.ReducerOptions;
import joinlab.relation.Table;

/**
 * The keys of a loaded table, for a source whose rows are wanted only where they match one.
 *
 * @param asRead the keys as the loaded table's source gave them
 * @param compared the same rows' keys as they compare: numbers and dates in canonical spelling
 *     where a type or an option asks for that, and in one letter case if that is ignored
 * @param types the types of the loaded table's key columns
 * @param trimmed the key columns in which that source trimmed or normalized a key
 * @param reducer the one that the user named; empty leaves the choice to the source
 */
public record SoughtKeys(
    Table asRead,
    Table compared,
    List<ColumnType> types,
    List<Integer> trimmed,
    Optional<Reducer> reducer,
    ReducerOptions options) {
  /** Of a source that has been read to its end. */
  public static SoughtKeys of(
      TableSource loaded,
      Table asRead,
      Table compared,
      Optional<Reducer> reducer,
      ReducerOptions options) {
    List<Integer> trimmed =
        IntStream.range(0, loaded.keyTypes().size()).filter(loaded::hasTrimmed).boxed().toList();
    return new SoughtKeys(asRead, compared, loaded.keyTypes(), trimmed, reducer, options);
  }
}
