package joinlab.source.key;

import joinlab.relation.BadInputException;

/** A streamed table's earlier keys were misread, so only loaded tables can be joined. */
public final class LateKeysException extends BadInputException {
  LateKeysException(String message) {
    super(message);
  }
}
