package joinlab.reduce;

import java.util.function.Consumer;
import java.util.function.Supplier;
import joinlab.filter.ArrivingFilter;
import joinlab.relation.CodeRange;
import joinlab.relation.Parallel;

/**
 * A reducer's one message between two sites, sent piece by piece and probed as it arrives. Its
 * bytes are those of {@link ReducerDesign#encode}.
 */
public interface StagedCoding {
  /**
   * A message that is ready to leave.
   *
   * @param bytes roughly the body's length
   * @param body hands one piece or more to the consumer that it is given, each once it is coded
   */
  record Outgoing(byte[] framing, double bytes, Consumer<Consumer<byte[]>> body) {}

  Outgoing prepare(ScannedKeys keys, Parallel threads);

  /**
   * Returns at once. By its last stage, the filter has taken every piece.
   *
   * @param probes holds every code that the target will probe
   */
  ArrivingFilter receive(byte[] framing, Supplier<byte[]> pieces, CodeRange probes);
}
