package joinlab.reduce;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import joinlab.filter.FilterShape;
import joinlab.filter.KeyFilter;
import joinlab.plugin.ResultColumn;
import joinlab.relation.Parallel;
import joinlab.relation.TableStatistics;

/**
 * A {@link Reducer} with its parameters fixed. Three methods make a reducer: {@link #encode},
 * {@link #merge} and {@link #decode}. The others make it quicker, or tell JoinLab more about it.
 */
public interface ReducerDesign {
  /** The message that stands for these keys, which may repeat or be none. */
  ReducerMessage encode(ScannedKeys keys, Parallel threads);

  /** One part that stands for the keys of all these, of which there is at least one. */
  ReducerMessage merge(List<ReducerMessage> parts, Parallel threads);

  /** What the target probes. */
  KeyFilter decode(ReducerMessage message, Parallel threads);

  /** The filter for keys that are in the target's own memory. */
  default KeyFilter build(ScannedKeys keys, Parallel threads) {
    return decode(encode(keys, threads), threads);
  }

  /** What one worker contributes, where the source is spread over several. */
  default ReducerMessage encodePart(ScannedKeys keys) {
    return encode(keys, Parallel.SERIAL);
  }

  /** The message for the target, from parts that together hold all the keys. */
  default ReducerMessage finish(List<ReducerMessage> parts, Parallel threads) {
    return merge(parts, threads);
  }

  /** What the target probes, from parts that together hold all the keys. */
  default KeyFilter decodeParts(List<ReducerMessage> parts, Parallel threads) {
    return decode(finish(parts, threads), threads);
  }

  /**
   * Everything that two sites say to each other, in as many rounds as it takes.
   *
   * @return the filter at the target, or nothing if the matching rows have been fetched
   */
  default Optional<KeyFilter> exchange(SiteLink link) {
    return Optional.of(
        decode(link.toTarget(encode(link.source(), link.threads())), link.threads()));
  }

  /** Present if a join between two sites may use this in place of {@link #exchange}. */
  default Optional<StagedCoding> staged() {
    return Optional.empty();
  }

  /** A word for the variant, such as a filter's layout. */
  default String variant() {
    return "";
  }

  /** Present if the reducer is a filter of one of the layouts. */
  default Optional<FilterShape> shape() {
    return Optional.empty();
  }

  /** The expected share of partnerless rows that pass, if it is known. */
  default OptionalDouble falsePositiveRate() {
    return OptionalDouble.empty();
  }

  /** The predicted cost. {@code auto} considers only the reducers that state one. */
  default Optional<ReducerCost> cost(
      TableStatistics source, TableStatistics target, double matchRate, MachineCosts machine) {
    return Optional.empty();
  }

  /** The predicted size of what the target probes, given that of the message. */
  default double heldBytes(TableStatistics source, double messageBytes) {
    return messageBytes;
  }

  /** The predicted size of a part with so many keys; empty if it is as large as the whole. */
  default OptionalDouble partBytes(TableStatistics source, double keys) {
    return OptionalDouble.empty();
  }

  /**
   * The memory that building and sending hold for a while, beside the finished filter.
   *
   * @param senders the workers that send a message; 0 in shared memory
   */
  default long workingBytes(long filterBytes, long sourceRows, int builders, int senders) {
    return 2 * filterBytes * senders;
  }

  /** The result columns of one run, by header, given the filter that the target probed. */
  default Map<String, Double> columns(Reducer reducer, KeyFilter filter) {
    return ResultColumn.cells(reducer, filter.measures());
  }
}
