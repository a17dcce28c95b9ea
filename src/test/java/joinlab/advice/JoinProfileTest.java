package joinlab.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import joinlab.advice.KeyCounts.KeyRows;
import joinlab.join.JoinOptions;
import joinlab.join.Joiner;
import joinlab.relation.Hashing;
import joinlab.relation.JoinType;
import joinlab.relation.LongColumn;
import joinlab.relation.Names;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.workload.TablePair;
import joinlab.workload.Workload;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinProfileTest {
  @ParameterizedTest
  @EnumSource(JoinType.class)
  void theOutputSizeIsWhatAJoinGives(JoinType type) {
    TablePair tables =
        generate(
            "left.distinct=300 left.zipf=0.8 left.nulls=0.1 right.zipf=1 right.nulls=0.05 match_rate=0.6");
    try (Joiner joiner = new Joiner(JoinOptions.defaults().with("type", Names.of(type)))) {
      assertThat(facts(tables, type).outputRows())
          .isEqualTo(joiner.join(tables.left(), tables.right()).answer().outputRows());
    }
  }

  @Test
  void countsAndHotKeysOfASmallCase() {
    JoinProfile facts =
        facts(
            new TablePair(
                Table.of(1, LongColumn.of(7, 7, 8, 9)),
                Table.of(2, LongColumn.of(7, 7, 7, 8, 5, 5))),
            JoinType.INNER);
    assertThat(facts.outputRows()).isEqualTo(7);
    assertThat(facts.left().distinctKeys()).isEqualTo(3);
    assertThat(facts.left().matchRate()).isEqualTo(0.75);
    assertThat(facts.right().matchedRows()).isEqualTo(4);
    assertThat(facts.hotKeys())
        .containsExactly(
            new HotKey(List.of("7"), 2, 3, 0.5, 6 / 7.0), new HotKey(List.of("5"), 0, 2, 0.2, 0));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 1, 1.25, 2})
  void theFitFindsTheExponentOfIndependentSamples(double exponent) {
    int[] rows = new int[10_001];
    for (int rank : new ZipfDistribution(new Well19937c(1), 10_000, exponent).sample(300_000)) {
      rows[rank]++;
    }
    assertThat(ZipfFit.of(curve(rows)).exponent()).isCloseTo(exponent, within(0.06));
  }

  @Test
  void neitherChanceNorOneHotKeyPassesForZipf() {
    int[] rows = new int[10_000];
    new Random(1).ints(160_000, 0, rows.length).forEach(key -> rows[key]++);
    rows[0] = 50_000;
    assertThat(ZipfFit.of(curve(rows)).exponent()).isLessThan(0.1);
  }

  @ParameterizedTest
  @MethodSource("joinlab.contract.SampleJoins#tables")
  void theCountsAreThoseOfAPlainMap(TablePair tables) {
    assertThat(KeyCounts.of(tables, JoinType.INNER).classes()).isEqualTo(classes(tables));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scattered", "text"})
  void manyChunksAndPartitionsLoseNoRow(String keys) {
    TablePair tables =
        generate("right.rows=100000 right.zipf=0.7 right.nulls=0.1 match_rate=0.5 keys=" + keys);
    Map<KeyRows, Long> expected = classes(tables);
    KeyCounts counts = KeyCounts.of(tables, JoinType.FULL);
    assertThat(counts.classes()).isEqualTo(expected);
    assertThat(counts.hottest().stream().map(key -> key.rows().work(JoinType.FULL)))
        .isEqualTo(
            expected.entrySet().stream()
                .flatMap(
                    same -> Collections.nCopies(same.getValue().intValue(), same.getKey()).stream())
                .map(rows -> rows.work(JoinType.FULL))
                .sorted(Comparator.reverseOrder())
                .limit(10)
                .toList());
  }

  @Test
  void keysThatShareTheirCodeAreCountedApart() {
    long[] firsts = {1, 2, 3, 2, 3, 3};
    long[] seconds = Arrays.stream(firsts).map(first -> -Hashing.mix(first)).toArray();
    Table table = Table.of(1, LongColumn.of(firsts), LongColumn.of(seconds));
    long[] codes = new long[firsts.length];
    table.codes(0, codes.length, codes);
    assertThat(codes).containsOnly(codes[0]);
    TablePair tables = new TablePair(table.select(new int[] {1, 2}, 2), table);
    assertThat(KeyCounts.of(tables, JoinType.INNER).classes()).isEqualTo(classes(tables));
  }

  private static Map<KeyRows, Long> classes(TablePair tables) {
    Map<List<String>, int[]> rows = new HashMap<>();
    for (Side side : Side.values()) {
      Table table = side.of(tables.left(), tables.right());
      IntStream.range(0, table.rows())
          .filter(row -> !table.nulls().get(row))
          .mapToObj(row -> table.keys().stream().map(column -> column.text(row)).toList())
          .forEach(key -> rows.computeIfAbsent(key, absent -> new int[2])[side.of(0, 1)]++);
    }
    return rows.values().stream()
        .collect(
            Collectors.groupingBy(both -> new KeyRows(both[0], both[1]), Collectors.counting()));
  }

  private static RankCurve curve(int[] rows) {
    return new RankCurve(
        Arrays.stream(rows)
            .boxed()
            .collect(Collectors.groupingBy(count -> count, Collectors.counting())));
  }

  private static TablePair generate(String fields) {
    return Workload.of(
            Arrays.stream(("left.rows=5000 right.rows=40000 " + fields).split(" "))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, last) -> last)))
        .generate();
  }

  private static JoinProfile facts(TablePair tables, JoinType type) {
    return JoinProfile.of(tables, KeyCounts.of(tables, type));
  }
}
