package joinlab.experiment.kind.process;

import java.nio.file.Path;
import joinlab.catalog.Sql;

/** How a generated table or a joined one is stored. */
enum FileFormat {
  CSV(".csv"),
  GZIP(".csv.gz"),
  ZSTD(".csv.zst"),
  PARQUET(".parquet");

  private final String extension;

  FileFormat(String extension) {
    this.extension = extension;
  }

  Path file(Path folder, String name) {
    return folder.resolve(name + extension);
  }

  /** DuckDB takes the format and the compression from the name. */
  static String copy(String query, Path file) {
    return "COPY (" + query + ") TO " + Sql.text(file.toString());
  }

  /** DuckDB's reader, which may leave a CSV file's fields as text. */
  String scan(Path file, boolean asText) {
    String name = Sql.text(file.toString());
    return this == PARQUET
        ? "read_parquet(" + name + ")"
        : "read_csv(" + name + ", header = true, all_varchar = " + asText + ")";
  }
}
