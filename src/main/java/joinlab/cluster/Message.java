package joinlab.cluster;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import joinlab.relation.wire.EncodedRows;

/**
 * What one node sends another.
 *
 * @param kind what the body is counted as
 * @param framing what the receiver needs to decode the body
 * @param tags of the rows in the body, which are not counted
 * @param forecast one byte of the header: see {@link #forecasting}
 */
public record Message(Kind kind, byte[] framing, byte[] body, int[] tags, byte forecast) {
  /** Charged per message for its kind, sender, stream, forecast and lengths. */
  public static final int HEADER_BYTES = 12;

  /** Says that a stream is over. */
  public static final Message END = of(Kind.CONTROL, new byte[0]);

  /** A forecast is a logarithm, with so many steps to each doubling. */
  private static final double FORECAST_STEPS = 4;

  /** What a body holds. */
  public enum Kind {
    REDUCER,
    /** More of the body of the stream's last message, so it has no header of its own. */
    MORE_REDUCER,
    ROWS,
    STATISTICS,
    CONTROL
  }

  public Message(Kind kind, byte[] framing, byte[] body, int[] tags) {
    this(kind, framing, body, tags, (byte) 0);
  }

  public static Message of(Kind kind, byte[] body) {
    return of(kind, new byte[0], body);
  }

  public static Message of(Kind kind, byte[] framing, byte[] body) {
    return new Message(kind, framing, body, new int[0]);
  }

  public static Message of(Kind kind, EncodedRows rows) {
    return new Message(kind, rows.framing(), rows.body(), rows.tags());
  }

  /** Also tells the receiver roughly how many rows or bytes it should expect in all. */
  public Message forecasting(double amount) {
    double steps = FORECAST_STEPS * Math.log1p(amount) / Math.log(2);
    return new Message(
        kind, framing, body, tags, (byte) Math.min(Math.round(steps), Byte.MAX_VALUE));
  }

  /** The amount of {@link #forecasting}, to within a tenth. */
  public double forecastAmount() {
    return Math.pow(2, forecast / FORECAST_STEPS) - 1;
  }

  public EncodedRows rows() {
    return new EncodedRows(framing, body, tags);
  }

  public long bytes() {
    return (kind == Kind.MORE_REDUCER ? 0L : HEADER_BYTES) + framing.length + body.length;
  }

  /** One of several equal pieces. The first has the framing. */
  Message piece(int index, int pieces) {
    int from = (int) ((long) body.length * index / pieces);
    int to = (int) (body.length * (index + 1L) / pieces);
    return new Message(
        kind, index == 0 ? framing : new byte[0], Arrays.copyOfRange(body, from, to), tags);
  }

  static Message joined(List<Message> pieces) {
    ByteBuffer body =
        ByteBuffer.allocate(pieces.stream().mapToInt(piece -> piece.body.length).sum());
    pieces.forEach(piece -> body.put(piece.body));
    Message first = pieces.get(0);
    return new Message(first.kind, first.framing, body.array(), first.tags);
  }

  Traffic traffic() {
    return new Traffic(
        kind == Kind.REDUCER || kind == Kind.MORE_REDUCER ? body.length : 0,
        kind == Kind.ROWS ? body.length : 0,
        kind == Kind.STATISTICS ? body.length : 0,
        bytes() - (kind == Kind.CONTROL ? 0 : body.length),
        kind == Kind.MORE_REDUCER ? 0 : 1);
  }
}
