package joinlab.partition;

import java.util.Optional;
import java.util.OptionalDouble;
import joinlab.partition.track.KeyRouter;
import joinlab.plugin.Part;

/** Decides which worker joins which rows. {@link Partitioners} finds the implementations. */
public interface Partitioner extends Part {
  /** How rows find their worker, as far as the engines and the cost model need to know. */
  enum Routing {
    /** In any way that leaves each bucket's keys scattered. */
    HASHED,
    /** By equally wide ranges of the key, so that dense keys stay dense. */
    RANGED,
    /** One table goes whole to every worker. Spark runs its own broadcast in place of the plan. */
    BROADCAST
  }

  /** Plans from whatever it asks of the inputs. The same answers must give the same plan. */
  Plan plan(Inputs inputs, Target target);

  /**
   * Present if rows are routed key by key. The plan then only says which worker tracks each key,
   * and must give every worker equally many whole buckets. Spark cannot run such a partitioner, and
   * the cost model prices it as track join.
   */
  default Optional<KeyRouter> keyRouter() {
    return Optional.empty();
  }

  default Routing routing() {
    return Routing.HASHED;
  }

  /** Whether {@link #plan} asks for samples or counts, which take time and bytes. */
  default boolean usesStatistics() {
    return true;
  }

  /** The predicted load of the busiest worker over the mean. The default is plain hashing's. */
  default double imbalance(Skew skew) {
    return skew.speeds() * skew.hottestKey();
  }

  /**
   * One core's time for a row, beyond what the cost model charges for the routing and the
   * statistics. {@code auto} considers only the partitioners that state it.
   */
  default OptionalDouble extraNanosPerRow() {
    return OptionalDouble.empty();
  }
}
