package joinlab.kernel;

import static joinlab.kernel.PairSink.NO_PARTNER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import joinlab.relation.Answer;
import joinlab.relation.JoinType;
import joinlab.relation.Parallel;
import joinlab.relation.Run;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.workload.Oracle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The kernel's rows against a nested loop's. */
class KernelTest {
  private static final int[] LEFT = numbers(1, 1500, 1100);
  private static final int[] RIGHT = numbers(2, 1300, 33);

  private final Kernel kernel = new Kernel();

  /** Keeps the rows, and holds each batch to what {@link PairSink} promises. */
  private static final class Rows implements PairSink {
    final LongStream.Builder rows = LongStream.builder();

    @Override
    public void accept(int[] left, int[] right, int count) {
      assertThat(
              IntStream.range(0, count)
                  .map(i -> (left[i] < 0 ? 1 : 0) + (right[i] < 0 ? 2 : 0))
                  .distinct())
          .hasSize(1);
      IntStream.range(0, count).forEach(i -> rows.add(pair(left[i], right[i])));
    }
  }

  @ParameterizedTest
  @EnumSource(JoinType.class)
  void everyTypeGivesItsRowsWhicheverSideIsBuilt(JoinType type) {
    for (int[] left : List.of(LEFT, IntStream.range(0, 700).toArray(), new int[0])) {
      long[] expected = nestedLoop(type, left, RIGHT);
      for (KeyShape shape : List.of(KeyShape.DENSE, KeyShape.SCATTERED, KeyShape.COLLIDING_TEXT)) {
        for (Side buildSide : Side.values()) {
          Rows output = new Rows();
          join(shape, type, buildSide, left, RIGHT, output);
          assertThat(Arrays.equals(output.rows.build().sorted().toArray(), expected))
              .as("%s keys, %s built, %d rows in LEFT", shape, buildSide, left.length)
              .isTrue();
        }
      }
    }
  }

  /** As when a memory budget cuts the built side into passes. */
  @ParameterizedTest
  @EnumSource(names = {"LEFT", "SEMI", "ANTI"})
  void flagsCarryMatchesFromOneTableToTheNext(JoinType type) {
    KeyShape shape = KeyShape.SCATTERED;
    MatchFlags matched = new MatchFlags(LEFT.length);
    Rows output = new Rows();
    for (int from = 0; from < RIGHT.length; from += 500) {
      List<Run> part = Run.slice(shape.runs(RIGHT), from, from + 500);
      JoinTable table = kernel.build(shape.table(RIGHT), part, shape.table(LEFT), Parallel.SERIAL);
      kernel.probe(table, Side.RIGHT, shape.runs(LEFT), type, output, matched, null);
    }
    kernel.emitLoneRows(Side.LEFT, shape.runs(LEFT), type, output, matched);
    assertThat(output.rows.build().sorted().toArray()).isEqualTo(nestedLoop(type, LEFT, RIGHT));
  }

  @ParameterizedTest
  @EnumSource(JoinType.class)
  void bothDigestsAreTheSumOfTheTagsProducts(JoinType type) {
    Table left = KeyShape.DENSE.table(LEFT);
    Table right = KeyShape.TEXT.table(RIGHT);
    long[] rows = nestedLoop(type, LEFT, RIGHT);
    long digest =
        Arrays.stream(rows).map(row -> tag(left, (int) (row >> 32)) * tag(right, (int) row)).sum();
    DigestSink ofTags = DigestSink.ofTags();
    DigestSink ofRows =
        DigestSink.ofRows(
            left,
            right,
            (l, r, count) -> ofTags.accept(tags(left, l, count), tags(right, r, count), count));

    join(KeyShape.DENSE, type, Side.RIGHT, LEFT, RIGHT, ofRows);

    assertThat(List.of(ofRows.answer(), ofTags.answer()))
        .containsOnly(new Answer(rows.length, digest));
  }

  /** Sorted probes pass the queues by, and a fifth of the others lie outside the array. */
  @ParameterizedTest
  @EnumSource(names = {"INNER", "RIGHT"})
  void queuedProbesFindTheSamePartners(JoinType type) {
    int range = 800_000;
    int[] left = new Random(3).ints(range / 4, range / 8, range * 9 / 8).toArray();
    int[] right = new Random(4).ints(300_000, 0, range * 5 / 4).toArray();
    Arrays.sort(right, 100_000, 200_000);
    Table leftTable = KeyShape.DENSE.table(left);
    Table rightTable = KeyShape.DENSE.table(right);
    DigestSink digest = DigestSink.ofRows(leftTable, rightTable, PairSink.DISCARD);
    JoinTable table =
        kernel.build(leftTable, KeyShape.DENSE.runs(left), rightTable, Parallel.SERIAL);
    long unqueued = kernel.memoryBytes();

    kernel.probe(table, Side.LEFT, KeyShape.DENSE.runs(right), type, digest, null, null);

    assertThat(kernel.memoryBytes()).isGreaterThan(unqueued);
    assertThat(digest.answer()).isEqualTo(Oracle.of(leftTable, rightTable).answer(type));
  }

  /** As one of many workers, or with one chunk of arriving rows. */
  @Test
  void aSmallShareOfProbesTakesNoQueues() {
    int[] left = IntStream.range(0, 800_000).toArray();
    int[] right = new Random(5).ints(50_000, 0, left.length).toArray();
    Table leftTable = KeyShape.DENSE.table(left);
    JoinTable table =
        kernel.build(leftTable, KeyShape.DENSE.runs(left), leftTable, Parallel.SERIAL);
    long built = kernel.memoryBytes();
    DigestSink digest = DigestSink.ofTags();

    kernel.probe(table, Side.LEFT, KeyShape.DENSE.runs(right), digest);

    assertThat(kernel.memoryBytes()).isEqualTo(built);
    assertThat(digest.answer().outputRows()).isEqualTo(right.length);
  }

  @Test
  void flagsKeepTheirPlacesAcrossWords() {
    BitSet bits = new BitSet();
    List.of(2, 3, 66, 67, 140).forEach(bits::set);
    MatchFlags flags = MatchFlags.of(bits, 3, 130);
    flags.skip(60).setAt(new int[] {69, 1}, new int[] {0, JoinTable.ABSENT}, 2);
    flags.skip(100).setFrom(26, new int[] {-2, JoinTable.ABSENT, Integer.MAX_VALUE}, 3);
    BitSet back = new BitSet();
    flags.addTo(back, 1000);
    assertThat(back.stream()).containsExactly(1000, 1063, 1064, 1126, 1128, 1129);
  }

  private void join(
      KeyShape shape, JoinType type, Side buildSide, int[] left, int[] right, PairSink sink) {
    int[] built = buildSide.of(left, right);
    int[] probing = buildSide.of(right, left);
    boolean tracked = type.tracksMatches(buildSide);
    JoinTable table =
        kernel.build(
            shape.table(built), shape.runs(built), shape.table(probing), tracked, Parallel.SERIAL);
    MatchFlags matched = tracked ? new MatchFlags(built.length) : null;
    kernel.probe(table, buildSide, shape.runs(probing), type, sink, null, matched);
    if (tracked) {
      kernel.emitLoneRows(buildSide, shape.runs(built), type, sink, matched);
    }
  }

  /** It names the types, so that it does not share {@link JoinType}'s rules with the kernel. */
  private static long[] nestedLoop(JoinType type, int[] left, int[] right) {
    LongStream.Builder rows = LongStream.builder();
    boolean[] met = new boolean[right.length];
    for (int l = 0; l < left.length; l++) {
      boolean found = false;
      for (int r = 0; r < right.length; r++) {
        if (left[l] == right[r]) {
          found = true;
          met[r] = true;
          if (type != JoinType.SEMI && type != JoinType.ANTI) {
            rows.add(pair(l, r));
          }
        }
      }
      if (found
          ? type == JoinType.SEMI
          : List.of(JoinType.LEFT, JoinType.FULL, JoinType.ANTI).contains(type)) {
        rows.add(pair(l, NO_PARTNER));
      }
    }
    for (int r = 0; r < right.length; r++) {
      if (!met[r] && (type == JoinType.RIGHT || type == JoinType.FULL)) {
        rows.add(pair(NO_PARTNER, r));
      }
    }
    return rows.build().sorted().toArray();
  }

  /** Random keys, after so many rows of one key: more than a batch, or than a short group. */
  private static int[] numbers(int seed, int random, int hot) {
    return IntStream.concat(
            IntStream.generate(() -> 3).limit(hot), new Random(seed).ints(random, 4, 900))
        .toArray();
  }

  private static long pair(int left, int right) {
    return (long) left << 32 | Integer.toUnsignedLong(right);
  }

  private static long tag(Table table, int row) {
    return row == NO_PARTNER ? 1 : table.tags()[row];
  }

  private static int[] tags(Table table, int[] rows, int count) {
    return Arrays.stream(rows, 0, count)
        .map(row -> row == NO_PARTNER ? row : table.tags()[row])
        .toArray();
  }
}
