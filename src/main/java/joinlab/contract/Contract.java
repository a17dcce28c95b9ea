package joinlab.contract;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import joinlab.filter.FilterLayouts;
import joinlab.partition.Partitioners;
import joinlab.peer.Peers;
import joinlab.plugin.Part;
import joinlab.plugin.Registry;
import joinlab.plugin.Settings;
import joinlab.reduce.Reducers;
import joinlab.source.database.dialect.DatabaseDialect;

/** A kind of part, and what every part of that kind promises. */
public record Contract<T extends Part>(
    Registry<T> registry, BiFunction<T, Settings, List<Clause>> terms) {
  public static final List<Contract<?>> ALL =
      List.of(
          new Contract<>(Reducers.REGISTRY, ReducerContract::clauses),
          new Contract<>(FilterLayouts.REGISTRY, FilterContract::clauses),
          new Contract<>(Partitioners.REGISTRY, PartitionerContract::clauses),
          new Contract<>(Peers.REGISTRY, (peer, settings) -> PeerContract.clauses(peer)),
          new Contract<>(
              DatabaseDialect.REGISTRY, (dialect, settings) -> DialectContract.clauses(dialect)));

  /** Every kind of part that there is. */
  public static List<Registry<?>> registries() {
    return ALL.stream().<Registry<?>>map(Contract::registry).toList();
  }

  public List<Clause> clauses(String name, Settings settings) {
    T part = registry.named(name);
    Map<String, String> own = new HashMap<>(settings.given());
    own.keySet().retainAll(part.settings().stream().map(setting -> setting.option(part)).toList());
    List<Clause> clauses =
        new ArrayList<>(terms.apply(registry.named(name, settings), new Settings(own)));
    if (!part.settings().isEmpty()) {
      clauses.add(new Clause("takes its settings", () -> takesSettings(part)));
    }
    return clauses;
  }

  /** A part that forgot {@link Part#configured} would give a whole sweep the same results. */
  private void takesSettings(T part) {
    Map<String, String> defaults = new HashMap<>();
    part.settings()
        .forEach(setting -> defaults.put(setting.option(part), setting.defaultValue().toString()));
    T configured = registry.named(part.name(), new Settings(defaults));
    Clause.require(
        configured != part && configured.name().equals(part.name()),
        () -> "configured() must return a new part of the same name");
  }
}
