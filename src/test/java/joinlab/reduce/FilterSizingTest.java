package joinlab.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class FilterSizingTest {
  private static List<String> layouts(long keys, boolean overLinks) {
    return FilterSizing.ladder(ReducerOptions.DEFAULTS, keys, overLinks).stream()
        .map(step -> step.filter().orElseThrow())
        .distinct()
        .toList();
  }

  @Test
  void sharedMemoryNarrowsTheChoiceOfLayouts() {
    assertThat(layouts(1000, true)).contains("word", "classic", "fuse", "cuckoo");
    assertThat(layouts(1 << 20, false)).containsExactly("word");
  }
}
