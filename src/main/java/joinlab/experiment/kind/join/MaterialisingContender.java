package joinlab.experiment.kind.join;

import java.util.Arrays;
import joinlab.cluster.Phase;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.DataCache;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.Trial;
import joinlab.join.JoinResult;
import joinlab.join.Joiner;
import joinlab.peer.Peer;
import joinlab.peer.StoredJoin;
import joinlab.relation.BadInputException;
import joinlab.relation.JoinType;
import joinlab.relation.Table;
import joinlab.workload.Oracle;
import joinlab.workload.TablePair;
import joinlab.workload.Workload;

/**
 * A strategy or a peer that stores the joined rows. The clock stops once the last is stored, and
 * the answer is then read back from what was stored.
 */
record MaterialisingContender(Contender counting, JoinSettings settings) implements Contender {
  static final String SETTING = "materialise";

  MaterialisingContender {
    if (settings.options().type() != JoinType.INNER || settings.options().links().isPresent()) {
      throw new BadInputException(SETTING + ": only an inner join without links can be stored");
    }
  }

  @Override
  public Workload workload() {
    return settings.workload();
  }

  @Override
  public CaseKind.Outline outline() {
    CaseKind.Outline plain = counting.outline();
    return new CaseKind.Outline(
        plain.parameters().with(SETTING, true), plain.problem() + SETTING, plain.memoryBytes());
  }

  @Override
  public ExpectedAnswer expect(DataCache cache) {
    TablePair tables = settings.data(cache).tables();
    Table left = tables.left();
    if (!left.hasIntegerKey()) {
      throw new BadInputException(SETTING + ": the key must be one integer");
    }
    int[] tags = new int[left.rows()];
    Arrays.setAll(
        tags, row -> StoredJoin.withKey(left.tags()[row], left.integerKey().values()[row]));
    Oracle oracle =
        Oracle.of(new Table(left.keys(), left.nulls(), tags, left.payload()), tables.right());
    return JoinRows.expected(oracle, oracle.answer(JoinType.INNER));
  }

  @Override
  public Trial prepare(ExpectedAnswer expected, DataCache cache) {
    TablePair tables = settings.data(cache).tables();
    return counting instanceof PeerContender rival
        ? ofPeer(rival.load(tables), tables)
        : ofStrategy(tables, expected);
  }

  private static Trial ofPeer(Peer.Loaded loaded, TablePair tables) {
    Trial trial =
        () -> {
          long start = System.nanoTime();
          StoredJoin stored = loaded.materialise();
          long nanos = System.nanoTime() - start;
          return new Trial.Outcome(
              stored.drain(),
              nanos,
              () -> JoinRows.inputs(tables).plus(JoinRows.phases(Phase.JOIN, nanos)));
        };
    return trial.closing(loaded::close);
  }

  private Trial ofStrategy(TablePair tables, ExpectedAnswer expected) {
    Joiner joiner = new Joiner(settings.options());
    Trial trial =
        () -> {
          StoredRows stored = new StoredRows();
          JoinResult result = joiner.join(tables.left(), tables.right(), stored);
          return new Trial.Outcome(
              stored.drain(),
              result.nanos(),
              () ->
                  JoinRows.inputs(tables)
                      .plus(JoinRows.measured(settings.options(), result, expected)));
        };
    return trial.closing(joiner::close);
  }
}
