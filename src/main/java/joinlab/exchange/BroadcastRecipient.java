package joinlab.exchange;

import java.util.List;
import joinlab.relation.Run;
import joinlab.relation.Table;

/** One worker's join of the rows that it keeps with those that are broadcast, as they arrive. */
public interface BroadcastRecipient {
  /** Comes once and first. The rows carry their numbers in the loaded table. */
  void build(List<Run> staying);

  void probe(Table chunk);

  /** Comes last, with a table that has the chunks' columns and no rows. */
  void finish(Table none);
}
