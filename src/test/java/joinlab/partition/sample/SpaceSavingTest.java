package joinlab.partition.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import joinlab.relation.Run;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SpaceSavingTest {
  @Property(tries = 100, seed = "1")
  void noCountIsTooHighOrLowByMoreThanACountersShare(@ForAll long seed) {
    Random random = new Random(seed);
    int counters = 1 + random.nextInt(40);
    long[] codes =
        random
            .doubles(random.nextInt(2000))
            .mapToLong(u -> (long) (300 * Math.pow(u, 4)))
            .toArray();
    Map<Long, Integer> missed = new HashMap<>();
    for (long code : codes) {
      missed.merge(code, 1, Integer::sum);
    }
    FrequentKeys kept = SpaceSaving.of(List.of(Run.ofCodes(codes)), counters);
    for (int i = 0; i < kept.codes().length; i++) {
      missed.merge(kept.codes()[i], -kept.hits()[i], Integer::sum);
    }
    assertThat(kept.codes()).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(counters);
    assertThat(missed.values()).allMatch(rows -> rows >= 0 && rows <= codes.length / counters);
  }
}
