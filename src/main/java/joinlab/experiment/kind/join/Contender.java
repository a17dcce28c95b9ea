package joinlab.experiment.kind.join;

import java.util.LinkedHashMap;
import java.util.Map;
import joinlab.engine.SparkSite;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.CaseSetup;
import joinlab.experiment.kind.DataCache;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.Trial;
import joinlab.relation.Names;
import joinlab.workload.Workload;
import org.jspecify.annotations.Nullable;

/**
 * One way to join a workload's two tables: a strategy of JoinLab's on threads, a peer, or a plan on
 * Spark. Its methods mean what those of {@link CaseKind} do.
 */
public interface Contender {
  /** The one that the settings ask for. With a site, JoinLab's own joins run on Spark there. */
  static Contender of(CaseSetup setup, @Nullable SparkSite site) {
    return SparkContender.of(setup, site)
        .map(Contender.class::cast)
        .orElseGet(() -> onThreads(setup));
  }

  private static Contender onThreads(CaseSetup setup) {
    Map<String, String> rest = new LinkedHashMap<>(setup.settings());
    String materialise = rest.remove(MaterialisingContender.SETTING);
    JoinSettings settings =
        JoinSettings.of(new CaseSetup(setup.kind(), setup.workload(), rest, setup.details()));
    Contender counting = counting(settings, setup);
    return materialise != null && Names.flag(MaterialisingContender.SETTING, materialise)
        ? new MaterialisingContender(counting, settings)
        : counting;
  }

  private static Contender counting(JoinSettings settings, CaseSetup setup) {
    return settings
        .peer()
        .<Contender>map(peer -> new PeerContender(settings, peer))
        .orElseGet(
            () ->
                Names.flag(
                        BestFixedContender.SETTING,
                        setup.settings().getOrDefault(BestFixedContender.SETTING, "false"))
                    ? new BestFixedContender(settings, setup.details())
                    : strategy(new StrategyContender(settings, setup.details())));
  }

  private static Contender strategy(StrategyContender loaded) {
    return loaded
        .workload()
        .files()
        .filter(names -> DatabaseJoin.applies(names.left(), names.right()))
        .<Contender>map(names -> new DatabaseContender(loaded, names))
        .orElse(loaded);
  }

  Workload workload();

  CaseKind.Outline outline();

  ExpectedAnswer expect(DataCache cache);

  Trial prepare(ExpectedAnswer expected, DataCache cache);
}
