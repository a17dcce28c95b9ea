package joinlab.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import joinlab.result.Column;
import joinlab.result.Row;
import joinlab.result.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProcessExperimentTest {
  @TempDir Path folder;

  @Test
  void bothProgramsGiveTheComputedAnswerAndTheFilesAreDeleted() throws IOException {
    List<Path> before = caseFolders();
    Path config =
        Configs.write(
            folder,
            """
            kind: process
            set: {left.rows: 700, right.rows: 3000, match_rate: 0.5}
            contenders: {joinlab: {}, duckdb: {peer: duckdb-text}}
            sweep:
              case:
                written: {task: write-csv, keys: composite, quoted: true, format: gzip}
                advised: {task: advise, keys: text, format: parquet}
            """);
    List<Row> rows = Configs.run(config, folder.resolve("out")).results();

    assertThat(rows).extracting(Row::status).hasSize(4).containsOnly(Status.OK);
    assertThat(rows.get(0).number(Column.OUTPUT_ROWS).orElseThrow()).isBetween(1400.0, 1600.0);
    assertThat(rows.get(0).text(Column.DIGEST)).isNotEqualTo("0");
    assertThat(caseFolders()).isSubsetOf(before);
  }

  private static List<Path> caseFolders() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files.filter(file -> file.toString().contains("joinlab-case-")).toList();
    }
  }
}
