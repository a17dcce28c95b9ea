package joinlab.partition;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import joinlab.plugin.Registry;
import joinlab.plugin.Settings;

/** The built-in partitioners and those of plug-ins. */
public final class Partitioners {
  public static final Registry<Partitioner> REGISTRY =
      new Registry<>("partition", Partitioner.class);

  private static final Comparator<Partitioner> BY_NAME = Comparator.comparing(Partitioner::name);

  private Partitioners() {}

  public static List<Partitioner> all() {
    return REGISTRY.all();
  }

  public static Partitioner named(String name) {
    return REGISTRY.named(name);
  }

  /** Those that {@code auto} weighs, by name so that ties always fall the same way. */
  public static List<Partitioner> candidates(Settings settings, boolean denseKeys) {
    // This runs once in every join, too seldom to be compiled, where a stream would be slow.
    List<Partitioner> candidates = new ArrayList<>();
    for (Partitioner any : REGISTRY.all(settings)) {
      if (any.extraNanosPerRow().isPresent()
          && any.keyRouter().isEmpty()
          && (denseKeys || any.routing() != Partitioner.Routing.RANGED)) {
        candidates.add(any);
      }
    }
    candidates.sort(BY_NAME);
    return candidates;
  }
}
