package joinlab.partition.method;

import java.util.OptionalDouble;
import joinlab.partition.Inputs;
import joinlab.partition.Partitioner;
import joinlab.partition.Plan;
import joinlab.partition.PlanBuilder;
import joinlab.partition.Skew;
import joinlab.partition.Target;
import joinlab.relation.Side;

/**
 * Fragment and replicate: the larger table stays where it is, and every worker gets all of the
 * smaller. In left, semi and anti joins that is RIGHT, unless LEFT is under half its size.
 */
public final class BroadcastPartitioner implements Partitioner {
  @Override
  public String name() {
    return "broadcast";
  }

  @Override
  public String description() {
    return "Every worker gets all of one table, and the other stays";
  }

  @Override
  public Routing routing() {
    return Routing.BROADCAST;
  }

  @Override
  public boolean usesStatistics() {
    return false;
  }

  @Override
  public double imbalance(Skew skew) {
    return skew.broadcast();
  }

  @Override
  public OptionalDouble extraNanosPerRow() {
    return OptionalDouble.of(0);
  }

  @Override
  public Plan plan(Inputs inputs, Target target) {
    Side staying =
        target
            .type()
            .buildSide(inputs.replicationCost(Side.LEFT), inputs.replicationCost(Side.RIGHT))
            .other();
    PlanBuilder plan = new PlanBuilder(target.hashBins(1, 1), target);
    plan.keepInPlace(plan.isolate(0), staying, inputs.rowsByWorker(staying));
    return plan.build();
  }
}
