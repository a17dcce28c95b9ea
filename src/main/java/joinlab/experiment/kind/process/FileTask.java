package joinlab.experiment.kind.process;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import joinlab.relation.Side;

/** What is asked of the two files, as JoinLab's arguments and as DuckDB's SQL. */
enum FileTask {
  COUNT,
  WRITE_CSV,
  WRITE_PARQUET,
  ADVISE;

  /** The facts that {@code advise} prints, but for the rows' widths. The first is the answer. */
  private static final String FACTS =
      """
      WITH l AS (SELECT %1$s, count(*) AS n FROM %2$s GROUP BY ALL),
           r AS (SELECT %3$s, count(*) AS n FROM %4$s GROUP BY ALL)
      SELECT sum(l.n * r.n), sum(l.n), sum(r.n), count(l.n), count(r.n),
             sum(l.n) FILTER (r.n > 0), sum(r.n) FILTER (l.n > 0),
             max_by(coalesce(left_key1, right_key1),
                    coalesce(l.n, 0) + coalesce(r.n, 0) + coalesce(l.n * r.n, 0), 10)
      FROM l FULL JOIN r ON %5$s""";

  Optional<FileFormat> output() {
    return switch (this) {
      case WRITE_CSV -> Optional.of(FileFormat.CSV);
      case WRITE_PARQUET -> Optional.of(FileFormat.PARQUET);
      case COUNT, ADVISE -> Optional.empty();
    };
  }

  Optional<Path> outputIn(Path folder) {
    return output().map(format -> format.file(folder, "joined"));
  }

  List<String> arguments(FileRecipe files, Path tables, Path outputs) {
    List<String> arguments = new ArrayList<>();
    arguments.add(this == ADVISE ? "advise" : "join");
    arguments.add(files.file(tables, Side.LEFT).toString());
    arguments.add(files.file(tables, Side.RIGHT).toString());
    files.keyPairs("=").forEach(pair -> arguments.add("--on=" + pair));
    outputIn(outputs).ifPresent(file -> arguments.add("--out=" + file));
    return arguments;
  }

  /** Finds the number of joined rows in what JoinLab prints. */
  Pattern printedRows() {
    return Pattern.compile(this == ADVISE ? "exactly ([\\d,]+) output" : "([\\d,]+) rows from");
  }

  String sql(FileRecipe files, Path tables, Path outputs, boolean asText) {
    String left = files.format().scan(files.file(tables, Side.LEFT), asText);
    String right = files.format().scan(files.file(tables, Side.RIGHT), asText);
    String on = String.join(" AND ", files.keyPairs(" = "));
    if (this == ADVISE) {
      return FACTS.formatted(
          files.keyColumns(Side.LEFT), left, files.keyColumns(Side.RIGHT), right, on);
    }
    String join = " FROM " + left + " l JOIN " + right + " r ON " + on;
    return outputIn(outputs)
        .map(file -> FileFormat.copy("SELECT *" + join, file))
        .orElse("SELECT count(*)" + join);
  }
}
