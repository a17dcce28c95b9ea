package joinlab.experiment.kind.join;

import java.util.Map;
import joinlab.cluster.Phase;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.DataCache;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.Trial;
import joinlab.join.JoinOptions;
import joinlab.peer.Peer;
import joinlab.plugin.ResultColumn;
import joinlab.relation.Answer;
import joinlab.relation.BadInputException;
import joinlab.result.Column;
import joinlab.result.Row;
import joinlab.workload.Oracle;
import joinlab.workload.TablePair;
import joinlab.workload.Workload;

/** Another engine, on the same tables and as many threads. */
record PeerContender(JoinSettings settings, Peer peer) implements Contender {
  @Override
  public Workload workload() {
    return settings.workload();
  }

  @Override
  public CaseKind.Outline outline() {
    Row asked =
        Row.EMPTY
            .with(Column.ENGINE, peer.name())
            .with(Column.TYPE, settings.options().type())
            .with(Column.WORKERS, settings.options().workers())
            .plus(Row.of(settings.peerSettings().given()));
    return settings.outline(asked, peer.joins() ? "" : peer.name());
  }

  @Override
  public ExpectedAnswer expect(DataCache cache) {
    TablePair tables = settings.data(cache).tables();
    Oracle oracle = Oracle.of(tables.left(), tables.right());
    Answer joined = oracle.answer(settings.options().type());
    return JoinRows.expected(
        oracle, peer.joins() ? joined : peer.expected(tables.left(), tables.right(), joined));
  }

  @Override
  public Trial prepare(ExpectedAnswer expected, DataCache cache) {
    JoinOptions options = settings.options();
    TablePair tables = settings.data(cache).tables();
    Peer.Loaded loaded = load(tables);
    Trial trial =
        () -> {
          long start = System.nanoTime();
          Answer answer = loaded.run(options.type());
          long nanos = System.nanoTime() - start;
          Map<String, Double> own = ResultColumn.cells(peer, loaded.measures());
          return new Trial.Outcome(
              answer,
              nanos,
              () ->
                  JoinRows.inputs(tables)
                      .plus(Row.of(own))
                      .plus(JoinRows.phases(Phase.JOIN, nanos)));
        };
    return trial.closing(loaded::close);
  }

  Peer.Loaded load(TablePair tables) {
    JoinOptions options = settings.options();
    if (options.links().isPresent()
        || JoinRows.hasUnequalSpeeds(options)
        || options.memory().isPresent()) {
      throw new BadInputException(peer.name() + " has no emulated links, speeds or budgets");
    }
    return peer.load(tables.left(), tables.right(), options.workers());
  }
}
