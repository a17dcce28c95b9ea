package joinlab.relation;

import joinlab.relation.wire.RepeatedKeys;

/** What the rows hold beside their keys. The join moves these bytes and never looks inside. */
public interface Payload {
  int length(int row);

  /** Writes the row's bytes at {@code at}, and returns the position after them. */
  int copy(int row, byte[] into, int at);

  default RowFetcher fetcher() {
    return new RowFetcher.OneByOne(this);
  }

  /** The lengths of all rows, summed. */
  long bytes();

  default RepeatedKeys repeatedKeys() {
    return RepeatedKeys.NONE;
  }

  default byte[] get(int row) {
    byte[] bytes = new byte[length(row)];
    copy(row, bytes, 0);
    return bytes;
  }
}
