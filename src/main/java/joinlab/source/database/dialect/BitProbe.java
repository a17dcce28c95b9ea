package joinlab.source.database.dialect;

import java.util.List;
import joinlab.relation.KeyColumn;

/** One hash function of a Bloom filter, which the client and the server both work out. */
public interface BitProbe {
  /** A key's bit, counted from the lowest of the first byte. */
  long bit(List<KeyColumn> keys, int row);

  /** The condition that a row's bit is set in the vector that is its only parameter. */
  String condition();
}
