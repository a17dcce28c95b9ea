package joinlab.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import joinlab.join.JoinOptions;
import joinlab.join.JoinResult;
import joinlab.join.Joiner;
import joinlab.relation.JoinType;
import joinlab.relation.Side;
import joinlab.workload.Generator;
import joinlab.workload.TablePair;
import joinlab.workload.Workload;
import joinlab.workload.Workloads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyntheticTwinTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "right.zipf=1.1 match_rate=0.3 right.nulls=0.7 keys=dense",
        "left.hot_rows=500 right.hot_rows=700 keys=text key_width=3",
        "left.distinct=500 left.zipf=1 right.zipf=1 hot_keys=opposed keys=composite",
        "left.distinct=500 left.zipf=1 right.zipf=1 hot_keys=independent left.nulls=0.2"
      })
  void everyKeyHasItsTwinWithTheSameRowsInBothTables(String fields) {
    TablePair tables = Workloads.of("left.rows=3000 right.rows=9000 " + fields).generate();
    TablePair twin = twin(tables).generate();

    assertThat(Workloads.classes(twin)).isEqualTo(Workloads.classes(tables));
    for (Side side : Side.values()) {
      assertThat(side.of(twin.left(), twin.right()).rowBytes())
          .isEqualTo(side.of(tables.left(), tables.right()).rowBytes());
    }
  }

  @Test
  void shortUniqueKeysLeaveRoomToGrow() {
    Workload twin =
        twin(Workloads.of("left.rows=200 right.rows=900 keys=text key_width=2").generate());
    Generator large = twin.with(Map.of("left.rows", "1e7", "right.rows", "1e8")).generator();
    assertThat(large.range(Side.LEFT, 0, 1000).keys().get(0).wireBytes()).isEqualTo(8000);
  }

  /** Half of RIGHT falls on 40 keys, a quarter on others, and a quarter has no partner. */
  @ParameterizedTest
  @ValueSource(strings = {"customer-", ""})
  void fortyEquallyHotKeysUnbalanceThirtyTwoWorkersAlike(String prefix) throws IOException {
    Random random = new Random(1);
    StringBuilder left = new StringBuilder("id,name\n");
    IntStream.range(0, 2000).forEach(key -> left.append(prefix + key + ",name of " + key + "\n"));
    StringBuilder right = new StringBuilder("id,item\n");
    for (int row = 0; row < 8000; row++) {
      int key = row % 2 == 0 ? row / 2 % 40 : 40 + random.nextInt(3920);
      right.append(prefix + key + ",item number " + row + "\n");
    }
    TablePair files =
        Workload.of(
                Map.of(
                    "left.file", Files.writeString(folder.resolve("left.csv"), left),
                    "right.file", Files.writeString(folder.resolve("right.csv"), right),
                    "on", "id"))
            .generate();
    Workload twin = twin(files);
    IntFunction<TablePair> twins = seed -> twin.with("seed", seed).generate();

    assertThat(imbalance(twins))
        .isGreaterThan(1.4)
        .isCloseTo(imbalance(seed -> files), withinPercentage(10));
    assertThat(bloomBytes(twins.apply(1))).isCloseTo(bloomBytes(files), withinPercentage(10));
  }

  private static double imbalance(IntFunction<TablePair> tables) {
    return IntStream.rangeClosed(1, 40)
        .mapToDouble(
            seed ->
                join(tables.apply(seed), Map.of("reduce", "none", "seed", "" + seed)).imbalance())
        .average()
        .orElseThrow();
  }

  private static long bloomBytes(TablePair tables) {
    return join(tables, Map.of("reduce", "bloom", "placement", "sites"))
        .traffic()
        .orElseThrow()
        .bytesSent();
  }

  private static JoinResult join(TablePair tables, Map<String, String> options) {
    try (Joiner joiner =
        new Joiner(JoinOptions.of(options).with("partition", "hash").with("workers", "32"))) {
      return joiner.join(tables.left(), tables.right());
    }
  }

  private Workload twin(TablePair tables) {
    KeyCounts counts = KeyCounts.of(tables, JoinType.INNER);
    SyntheticTwin.of(tables, counts, JoinProfile.of(tables, counts)).orElseThrow().write(folder);
    return Workload.load(folder.resolve(SyntheticTwin.WORKLOAD));
  }
}
