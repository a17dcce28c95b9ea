package joinlab.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import joinlab.cli.Invocation;
import joinlab.relation.Table;
import joinlab.source.ReadOptions.RowUse;
import joinlab.source.parquet.ParquetWriters;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSizesTest {
  private static final int ROWS = 60_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSampleGivesTheBytesOfTheLoadedRows(boolean parquet) {
    Fixture files = new Fixture(folder);
    Path large =
        parquet
            ? ParquetWriters.write(
                folder.resolve("t"),
                "SELECT range k, range || repeat('x', 100 + range * 37 % 401) v FROM range("
                    + ROWS
                    + ")")
            : files.file(
                "t.csv",
                IntStream.range(0, ROWS)
                    .mapToObj(k -> k + ",\"a, " + "x".repeat(100 + k * 37 % 401) + "\"\n")
                    .collect(Collectors.joining("", "k,v\n", "")));
    Path small = files.file("s.csv", "k,w\n1,a\n2,b\n");
    Table sized = read(large, small, RowUse.SIZED);
    assertThat(RowSizes.isEstimated(sized)).isTrue();
    assertThat(sized.rowBytes())
        .isCloseTo(read(large, small, RowUse.MEASURED).rowBytes(), withinPercentage(2));
    assertThat(Invocation.of("advise", large, small, "--on=k", "--bandwidth=1Gbit").out())
        .contains("exactly 2 output rows")
        .containsPattern("size +about 1\\d\\.\\d MB +\\d+ B");
  }

  private static Table read(Path left, Path right, RowUse use) {
    return TableFiles.read(left, right, Fixture.options("k").forRows(use)).tables().left();
  }
}
