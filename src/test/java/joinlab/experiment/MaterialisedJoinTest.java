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

class MaterialisedJoinTest {
  @TempDir Path folder;

  /** RIGHT spans several of DuckDB's row groups, which its threads load at once. */
  @Test
  void storedRowsAreCheckedWithTheirKeys() throws IOException {
    Path config =
        Configs.write(
            folder,
            """
            workload: {left: {rows: 3000, distinct: 2000}, right: {rows: 300000}, match_rate: 0.5}
            set: {workers: 2, materialise: true}
            contenders:
              stored: {}
              duckdb: {peer: duckdb}
              counted: {materialise: false}
              hashmap: {peer: hashmap}
            """);
    List<Row> rows = Configs.run(config, folder.resolve("out")).results();

    assertThat(rows)
        .extracting(Row::status)
        .containsExactly(Status.OK, Status.OK, Status.OK, Status.UNSUPPORTED);
    assertThat(rows.get(0).text(Column.OUTPUT_ROWS))
        .isEqualTo(rows.get(2).text(Column.OUTPUT_ROWS));
    assertThat(rows.get(0).text(Column.DIGEST))
        .isEqualTo(rows.get(1).text(Column.DIGEST))
        .isNotEqualTo(rows.get(2).text(Column.DIGEST));
  }
}
