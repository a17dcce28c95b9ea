package joinlab.experiment.kind.join;

import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.CaseSetup;
import joinlab.experiment.kind.DataCache;
import joinlab.io.StoredFiles;
import joinlab.join.JoinOptions;
import joinlab.peer.Peer;
import joinlab.peer.Peers;
import joinlab.plugin.Settings;
import joinlab.relation.BadInputException;
import joinlab.result.Row;
import joinlab.source.TableName;
import joinlab.workload.Workload;

/** A join case's settings, each handed to the parser that owns its name. */
record JoinSettings(
    Workload workload, JoinOptions options, Optional<Peer> peer, Settings peerSettings) {
  /** Tells the workload's {@code seed} from the join's. Any other field may carry it too. */
  static final String WORKLOAD_PREFIX = "workload.";

  /** Read by {@link SparkContender}. */
  static final List<String> ENGINE_SETTINGS = List.of("engine", "master", "staging");

  private static final String PEER = "peer";

  /** A key and a tag, as loaded and once more in partitions, and room for the collector. */
  private static final int BYTES_PER_ROW = 40;

  /** Texts, and the copies that links make, take about this many times their width. */
  private static final int COPIES = 3;

  static JoinSettings of(CaseSetup setup) {
    Map<String, Object> fields = new LinkedHashMap<>(setup.workload());
    Map<String, String> options = new LinkedHashMap<>();
    Map<String, String> ofPeers = new LinkedHashMap<>();
    List<String> optionNames = JoinOptions.names();
    List<String> declaredByPeers = Settings.options(List.of(Peers.REGISTRY));
    setup
        .settings()
        .forEach(
            (name, value) -> {
              String field =
                  name.startsWith(WORKLOAD_PREFIX)
                      ? name.substring(WORKLOAD_PREFIX.length())
                      : name;
              if (declaredByPeers.contains(name)) {
                ofPeers.put(name, value);
              } else if (optionNames.contains(name)) {
                options.put(name, value);
              } else if (Workload.isField(field)) {
                // Of two spellings of one field, nested and flat, the later wins.
                fields.remove(field);
                fields.put(field, value);
              } else if (!name.equals(PEER)
                  && !name.equals(BestFixedContender.SETTING)
                  && !ENGINE_SETTINGS.contains(name)) {
                throw new BadInputException(
                    "unknown setting '"
                        + name
                        + "'; it is neither peer, engine, master, a workload field such as right.zipf, nor one of "
                        + Stream.concat(optionNames.stream(), declaredByPeers.stream())
                            .collect(Collectors.joining(", ")));
              }
            });
    Settings peerSettings = Settings.of(ofPeers, List.of(Peers.REGISTRY));
    return new JoinSettings(
        Workload.of(fields),
        JoinOptions.of(options),
        Optional.ofNullable(setup.settings().get(PEER))
            .map(name -> Peers.REGISTRY.named(name, peerSettings)),
        peerSettings);
  }

  /**
   * The workload's fields, then what the contender was asked.
   *
   * @param answer empty, or what sets the contender's right answer apart from the join's
   */
  CaseKind.Outline outline(Row asked, String answer) {
    Row fields = Row.EMPTY;
    for (Map.Entry<String, String> field : workload.fields().entrySet()) {
      boolean shared = JoinOptions.NAMES.contains(field.getKey());
      fields = fields.with((shared ? WORKLOAD_PREFIX : "") + field.getKey(), field.getValue());
    }
    return new CaseKind.Outline(
        fields.plus(asked),
        workload.fields() + " " + options.type() + answer,
        memoryBytes(fields) + fileMemoryBytes());
  }

  JoinSettings with(JoinOptions other) {
    return new JoinSettings(workload, other, peer, peerSettings);
  }

  Forecasts data(DataCache cache) {
    return cache.get(
        Forecasts.class, workload.fields().toString(), () -> new Forecasts(workload.generate()));
  }

  private long memoryBytes(Row fields) {
    double bytes = 0;
    for (String side : List.of("left", "right")) {
      double width =
          fields.number(options.links().isPresent() ? side + ".width" : "key_width").orElse(0);
      bytes += fields.number(side + ".rows").orElse(0) * Math.max(BYTES_PER_ROW, COPIES * width);
    }
    return (long) bytes;
  }

  /** A missing file counts as empty here, since the experiment refuses it by name. */
  private long fileMemoryBytes() {
    return COPIES
        * workload.files().stream()
            .flatMap(files -> TableName.files(files.left(), files.right()).stream())
            .filter(Files::exists)
            .mapToLong(file -> StoredFiles.at(file).bytes())
            .sum();
  }
}
