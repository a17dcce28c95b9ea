package joinlab.exchange;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import joinlab.cluster.Delivery;
import joinlab.cluster.Message;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.PagedPayload;
import joinlab.relation.Table;
import joinlab.relation.wire.Concatenation;

/** Decodes rows as they arrive, and orders them by sender so that timing cannot change a plan. */
public final class RowReceiver {
  /** A megabyte of rows is worth turning to, and is joined soon after the last arrives. */
  public static final int CHUNK_MESSAGES = 16;

  private final Table empty;
  private final boolean keepsPayload;
  private final Map<Integer, List<Table>> bySender = new TreeMap<>();
  private long rows;

  /**
   * Expects rows with the columns of {@code like}.
   *
   * @param keepsPayload false where only the digest is wanted, so that wide rows need not fit twice
   */
  public RowReceiver(Table like, boolean keepsPayload) {
    this.empty = like.select(new int[0], 0).withoutPayload();
    this.keepsPayload = keepsPayload;
  }

  /** Takes a message whose stream is its sender's number. Only rows count. */
  public void add(Delivery delivery) {
    if (delivery.message().kind() == Message.Kind.ROWS) {
      add(delivery.stream(), delivery.message());
    }
  }

  public void add(int sender, Message message) {
    add(sender, message.rows().decode());
  }

  /** Takes decoded rows, or without payloads any rows. */
  public void add(int sender, Table part) {
    bySender
        .computeIfAbsent(sender, unused -> new ArrayList<>())
        .add(keepsPayload ? part : part.withoutPayload());
    rows += part.rows();
  }

  /** The arrays of a decoded table, whose integers are wider than on the wire. */
  public static long heapBytes(Table rows) {
    long bytes = (long) rows.rows() * Integer.BYTES;
    for (KeyColumn column : rows.keys()) {
      bytes +=
          column instanceof LongColumn
              ? (long) rows.rows() * Long.BYTES
              : column.wireBytes() + (long) rows.rows() * Integer.BYTES;
    }
    if (rows.payload() instanceof PagedPayload paged) {
      for (PagedPayload.RowPage page : paged.pages()) {
        bytes += page.bytes().length + (long) page.offsets().length * Integer.BYTES;
      }
    }
    return bytes;
  }

  /** The columns without rows. */
  public Table none() {
    return empty;
  }

  long rows() {
    return rows;
  }

  /** All rows, as one table. */
  public Table table(Buffers buffers) {
    long parts =
        bySender.values().stream().flatMap(List::stream).mapToLong(RowReceiver::keyHeapBytes).sum();
    Table table = takeSoFar();
    buffers.hold(heapBytes(table));
    // Keys and tags are held twice while the messages are put together.
    buffers.holdBriefly(parts);
    return table;
  }

  /** The rows that have arrived since the last call, which it then forgets. */
  Table takeSoFar() {
    List<Table> parts = new ArrayList<>(List.of(empty));
    bySender.values().forEach(parts::addAll);
    bySender.clear();
    return Concatenation.of(parts);
  }

  private static long keyHeapBytes(Table rows) {
    return heapBytes(rows.withoutPayload());
  }
}
