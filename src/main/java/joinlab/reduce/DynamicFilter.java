package joinlab.reduce;

import java.util.List;
import java.util.Map;
import joinlab.filter.KeyFilter;
import joinlab.relation.Side;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/**
 * A reducer in one join: its design, and once it has reached the target, the filter to probe.
 *
 * @param distinctKeys the count that it was designed for; 0 if it needed none
 * @param copies one for all workers, or each worker's own; none where there is nothing to probe
 */
public record DynamicFilter(
    ReducerChoice choice, ReducerDesign design, long distinctKeys, List<KeyFilter> copies) {
  public DynamicFilter withCopies(List<KeyFilter> delivered) {
    return new DynamicFilter(choice, design, distinctKeys, delivered);
  }

  public @Nullable KeyFilter filter(int worker) {
    return copies.isEmpty() ? null : copies.get(worker % copies.size());
  }

  public long memoryBytes() {
    return copies.stream().mapToLong(KeyFilter::memoryBytes).sum();
  }

  /** An allowance for what building and sending the filters held beside them, for a while. */
  public long workingBytes(long sourceRows, int builders, int senders) {
    return copies.isEmpty()
        ? 0
        : design.workingBytes(
            memoryBytes() / copies.size(),
            sourceRows,
            builders,
            choice.transport() == Reducer.Transport.FREE ? 0 : senders);
  }

  /** The account of this reducer, once it has let so many of a table's rows through. */
  public ReducerReport report(Side side, Table table, long passedRows) {
    return report(side, (long) table.rows() - table.nulls().cardinality(), passedRows);
  }

  public ReducerReport report(Side side, long probedRows, long passedRows) {
    return new ReducerReport(
        this.withCopies(List.of()),
        side,
        probedRows,
        choice.isNone() ? probedRows : passedRows,
        copies.isEmpty() ? Map.of() : design.columns(choice.reducer(), copies.get(0)));
  }
}
