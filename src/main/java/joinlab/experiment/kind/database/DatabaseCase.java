package joinlab.experiment.kind.database;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import joinlab.experiment.kind.CaseSetup;
import joinlab.experiment.kind.database.ForeignTableJoin.ForeignPlan;
import joinlab.experiment.kind.join.JoinKind;
import joinlab.experiment.lab.DatabaseLab;
import joinlab.join.JoinOptions;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.relation.Quantities;

/**
 * The settings of one contender in a case of the kind {@code database}.
 *
 * @param link {@code loopback}, or a bandwidth
 * @param emulate whether the link and the server are emulated
 */
record DatabaseCase(
    LabTables tables,
    String link,
    JoinOptions options,
    Optional<ForeignPlan> peer,
    boolean emulate) {
  private static final String LOOPBACK = "loopback";
  private static final String UNLIMITED = "unlimited";
  private static final List<String> OPTIONS =
      List.of("reduce", "bits-per-key", "hashes", "fetch-batch", "workers");

  static DatabaseCase of(CaseSetup setup) {
    if (!setup.workload().isEmpty()) {
      throw new BadInputException("workload: the kind database takes its fields under set");
    }
    List<String> names = new ArrayList<>(List.of("link", "peer", "emulate"));
    names.addAll(LabTables.FIELDS);
    names.addAll(OPTIONS);
    Map<String, String> settings = Names.canonical("setting", setup.settings(), names);
    Map<String, String> options = new LinkedHashMap<>(settings);
    options.keySet().retainAll(OPTIONS);
    // The emulation's placement, which fetch demands, is also the real one.
    options.put("placement", "sites");
    DatabaseCase parsed =
        new DatabaseCase(
            LabTables.of(settings),
            settings.getOrDefault("link", LOOPBACK),
            JoinOptions.of(options),
            Optional.ofNullable(settings.get("peer"))
                .map(peer -> Names.parse("peer", peer, ForeignPlan.class)),
            Names.flag("emulate", settings.getOrDefault("emulate", "false")));
    if (parsed.emulate && parsed.peer.isPresent()) {
      throw new BadInputException("emulate: a peer runs only on real servers");
    }
    return parsed;
  }

  boolean isLoopback() {
    return link.equals(LOOPBACK);
  }

  /** Where the join runs. */
  String host() {
    return isLoopback() ? DatabaseLab.SERVER : DatabaseLab.CLIENT;
  }

  double bitsPerSecond() {
    return Quantities.bitsPerSecond("link", bandwidth());
  }

  /** The case of the kind {@code join} that emulates this one. */
  CaseSetup emulation() {
    Map<String, String> settings = new LinkedHashMap<>(options.given());
    settings.put("bandwidth", bandwidth());
    return new CaseSetup(new JoinKind(null), tables.workload(), settings, List.of());
  }

  private String bandwidth() {
    return isLoopback() ? UNLIMITED : link;
  }
}
