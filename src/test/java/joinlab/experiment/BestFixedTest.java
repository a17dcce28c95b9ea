package joinlab.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import joinlab.result.Column;
import joinlab.result.Row;
import joinlab.result.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BestFixedTest {
  @TempDir Path folder;

  @Test
  void theSweepKeepsWhatIsNamedAndItsWinnerGivesTheAnswer() throws IOException {
    Path config =
        Configs.write(
            folder,
            """
            workload: {left: {rows: 2000}, right: {rows: 20000}, match_rate: 0.5}
            set: {workers: 2}
            contenders:
              auto: {}
              best: {best-fixed: true, partition: range}
            """);
    List<Row> rows = Configs.run(config, folder.resolve("out")).results();

    assertThat(rows).extracting(Row::status).containsExactly(Status.OK, Status.OK);
    assertThat(rows.get(1).text(Column.PARTITION)).isEqualTo("range");
    assertThat(rows.get(1).text(Column.DIGEST)).isEqualTo(rows.get(0).text(Column.DIGEST));
  }
}
