package joinlab.experiment.kind;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One contender in one case.
 *
 * @param workload the config's workload as maps, lists and scalars; empty if it has none
 * @param settings the config's {@code set}, the sweep's values and the contender's, merged
 * @param details the optional tables that the config asks for
 */
public record CaseSetup(
    CaseKind kind, Map<String, Object> workload, Map<String, String> settings, List<String> details)
    implements Serializable {

  /** A copy in which this setting overrides all others. */
  public CaseSetup with(String name, Object value) {
    Map<String, String> changed = new LinkedHashMap<>(settings);
    changed.remove(name);
    changed.put(name, value.toString());
    return new CaseSetup(kind, workload, changed, details);
  }

  public CaseSetup staged(CaseFolder folder) {
    return kind.staged(this, folder);
  }

  /** The users' files or folders that it reads. */
  public List<Path> inputs() {
    return kind.inputs(this);
  }
}
