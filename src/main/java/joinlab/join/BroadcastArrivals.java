package joinlab.join;

import java.util.List;
import joinlab.exchange.BroadcastRecipient;
import joinlab.exchange.Buffers;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Table;

/** One spread worker's {@link ArrivalJoin}, fed by a broadcast. */
record BroadcastArrivals(ArrivalJoin join, int tables, Buffers buffers)
    implements BroadcastRecipient {
  @Override
  public void build(List<Run> staying) {
    join.build(staying, tables, Parallel.SERIAL, buffers);
  }

  @Override
  public void probe(Table chunk) {
    join.probe(0, chunk);
  }

  /** The scan has already set aside the rows with NULL keys. */
  @Override
  public void finish(Table none) {
    join.finish(0, none, false, buffers);
  }
}
