package joinlab.experiment.kind.join;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import joinlab.engine.SparkSite;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.CaseSetup;
import joinlab.experiment.kind.DataCache;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.Trial;
import joinlab.relation.BadInputException;
import joinlab.source.TableName;
import joinlab.workload.Workload;
import joinlab.workload.distribution.FrequencyClasses;
import org.jspecify.annotations.Nullable;

/** A join of two tables, by any {@link Contender}. */
public final class JoinKind implements CaseKind {
  private final @Nullable SparkSite site;

  /** With a site, JoinLab's own joins run on Spark there, whatever their configs say. */
  public JoinKind(@Nullable SparkSite site) {
    this.site = site;
  }

  @Override
  public String identity() {
    return site == null ? name() : name() + " on Spark " + site.master();
  }

  @Override
  public String name() {
    return "join";
  }

  @Override
  public Outline outline(CaseSetup setup) {
    return Contender.of(setup, site).outline();
  }

  @Override
  public List<Path> inputs(CaseSetup setup) {
    return Contender.of(setup, site)
        .workload()
        .files()
        .map(files -> TableName.files(files.left(), files.right()))
        .orElse(List.of());
  }

  @Override
  public List<FrequencyClasses> frequencies(CaseSetup setup) {
    return Contender.of(setup, site).workload().frequencies();
  }

  @Override
  public CaseSetup reseeded(CaseSetup setup, int offset) {
    Workload workload = Contender.of(setup, site).workload();
    if (workload.files().isPresent()) {
      throw new BadInputException("seeds: a workload of files is one data set; leave seeds out");
    }
    long seed = Long.parseLong(workload.fields().getOrDefault("seed", ""));
    return setup.with(JoinSettings.WORKLOAD_PREFIX + "seed", seed + offset);
  }

  @Override
  public ExpectedAnswer expect(CaseSetup setup, DataCache cache) {
    return Contender.of(setup, site).expect(cache);
  }

  @Override
  public Trial prepare(CaseSetup setup, ExpectedAnswer expected, DataCache cache) {
    return Contender.of(setup, site).prepare(expected, cache);
  }

  @Override
  public Map<String, List<String>> tables() {
    return DetailTables.COLUMNS;
  }

  @Override
  public List<String> optionalTables() {
    return List.of(DetailTables.HISTOGRAM);
  }
}
