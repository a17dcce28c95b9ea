package joinlab.peer;

import static org.assertj.core.api.Assertions.assertThat;

import joinlab.relation.Answer;
import joinlab.relation.JoinType;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.workload.Oracle;
import joinlab.workload.TablePair;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracle and the HashMap join share no code, so each checks the other. */
class PeersTest {
  @ParameterizedTest(name = "{index}")
  @MethodSource("joinlab.contract.SampleJoins#tables")
  void theOracleCountsWhatTheJoinFinds(TablePair tables) {
    Oracle oracle = Oracle.of(tables.left(), tables.right());
    assertThat(oracle.answer(JoinType.INNER).outputRows())
        .isEqualTo(hashMap(tables.left(), tables.right(), JoinType.INNER).outputRows());
    assertThat(oracle.matchedRows(Side.RIGHT))
        .isEqualTo(hashMap(tables.right(), tables.left(), JoinType.SEMI).outputRows());
  }

  private static Answer hashMap(Table left, Table right, JoinType type) {
    try (Peer.Loaded loaded = Peers.REGISTRY.named("hashmap").load(left, right, 1)) {
      return loaded.run(type);
    }
  }
}
