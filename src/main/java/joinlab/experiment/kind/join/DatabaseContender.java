package joinlab.experiment.kind.join;

import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.DataCache;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.Trial;
import joinlab.join.Joiner;
import joinlab.result.Row;
import joinlab.workload.FilePair;
import joinlab.workload.Workload;

/** One of JoinLab's strategies against a real server. The oracle joins the whole tables. */
record DatabaseContender(StrategyContender loaded, FilePair names) implements Contender {
  @Override
  public Workload workload() {
    return loaded.workload();
  }

  @Override
  public CaseKind.Outline outline() {
    return loaded.settings().outline(DatabaseJoin.asked(loaded.settings().options()), "");
  }

  @Override
  public ExpectedAnswer expect(DataCache cache) {
    return loaded.expect(cache);
  }

  @Override
  public Trial prepare(ExpectedAnswer expected, DataCache cache) {
    var options = loaded.settings().options();
    Joiner joiner = new Joiner(DatabaseJoin.localOptions(options));
    Trial trial =
        () -> {
          DatabaseJoin run =
              DatabaseJoin.run(
                  names.left(),
                  names.right(),
                  names.options(),
                  options,
                  files -> joiner.join(files.tables().left(), files.tables().right()));
          // Made at once, since a supplier would keep every run's rows in memory.
          Row measures = run.measured(options, expected);
          return new Trial.Outcome(run.local().answer(), run.nanos(), () -> measures);
        };
    return trial.closing(joiner::close);
  }
}
