package joinlab.experiment.kind.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import joinlab.experiment.kind.CaseFolder;
import joinlab.experiment.kind.CaseKind;
import joinlab.experiment.kind.CaseSetup;
import joinlab.experiment.kind.DataCache;
import joinlab.experiment.kind.ExpectedAnswer;
import joinlab.experiment.kind.Trial;
import joinlab.join.JoinOptions;
import joinlab.relation.Answer;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.relation.Quantities;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.result.Column;
import joinlab.result.Row;

/** JoinLab or DuckDB as a whole process, from two generated files to their inner join. */
public final class ProcessKind implements CaseKind {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "left.rows", "10000",
          "right.rows", "80000",
          "match_rate", "1",
          "keys", "integer",
          "columns", "6",
          "quoted", "false",
          "format", "csv",
          "task", "count",
          "peer", "none",
          "seed", "1");

  /** The options of {@code join} that a case may set. They are passed on as they are. */
  private static final List<String> JOIN_OPTIONS = List.of("workers", "reduce");

  private static final String FOLDER = "folder";
  private static final int MAX_COLUMNS = 1000;

  /** With more, integer keys would repeat. */
  private static final double MAX_KEYS = 1L << 32;

  private enum Peer {
    NONE,
    DUCKDB,
    /** With {@code all_varchar}, which spares it the conversion of fields. */
    DUCKDB_TEXT
  }

  @Override
  public String name() {
    return "process";
  }

  @Override
  public Outline outline(CaseSetup setup) {
    List<String> names =
        Stream.concat(DEFAULTS.keySet().stream(), JOIN_OPTIONS.stream()).sorted().toList();
    setup.settings().keySet().forEach(name -> Names.find("setting", name, names));
    if (!setup.workload().isEmpty()) {
      throw new BadInputException("workload: the kind process takes none; it writes its own files");
    }
    FileRecipe files = recipe(setup);
    Peer peer = peer(setup);
    Row parameters =
        Row.EMPTY
            .with(Column.LEFT_ROWS, files.leftRows())
            .with(Column.RIGHT_ROWS, files.rightRows())
            .with(Column.WORKERS, JoinOptions.of(joinOptions(setup)).workers())
            .with(Column.SEED, files.seed())
            .with(Column.ENGINE, peer == Peer.NONE ? "threads" : Names.of(peer))
            .with("match_rate", files.matchRate())
            .with("keys", Names.of(files.keys()))
            .with("columns", files.columns())
            .with("quoted", files.quoted())
            .with("format", Names.of(files.format()))
            .with("task", Names.of(task(setup)));
    return new Outline(parameters, files + " " + task(setup), 0);
  }

  @Override
  public CaseSetup reseeded(CaseSetup setup, int offset) {
    return setup.with("seed", recipe(setup).seed() + offset);
  }

  @Override
  public CaseSetup staged(CaseSetup setup, CaseFolder folder) {
    FileRecipe files = recipe(setup);
    return setup.with(FOLDER, folder.filled(files, files::write));
  }

  @Override
  public ExpectedAnswer expect(CaseSetup setup, DataCache cache) {
    Answer answer = recipe(setup).answer();
    return new ExpectedAnswer(
        task(setup).output().isPresent() ? answer : new Answer(answer.outputRows(), 0));
  }

  @Override
  public Trial prepare(CaseSetup setup, ExpectedAnswer expected, DataCache cache) {
    FileRecipe files = recipe(setup);
    FileTask task = task(setup);
    Path tables = Path.of(setting(setup, FOLDER));
    try {
      Path outputs = Files.createTempDirectory(tables, "out");
      Row cells =
          Row.EMPTY.with(
              Column.INPUT_BYTES,
              Files.size(files.file(tables, Side.LEFT))
                  + Files.size(files.file(tables, Side.RIGHT)));
      Map<String, String> options = joinOptions(setup);
      if (peer(setup) == Peer.NONE) {
        List<String> arguments = options.entrySet().stream().map(option -> "--" + option).toList();
        return ProcessTrial.joinLab(files, task, tables, outputs, arguments, cells);
      }
      String sql = task.sql(files, tables, outputs, peer(setup) == Peer.DUCKDB_TEXT);
      return ProcessTrial.duckDb(sql, JoinOptions.of(options).workers(), task, outputs, cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<String> ownColumns() {
    return List.of(ProcessTrial.QUERY_MS);
  }

  @Override
  public Map<String, List<String>> tables() {
    return Map.of();
  }

  private static FileRecipe recipe(CaseSetup setup) {
    long leftRows = whole(setup, "left.rows", 1, Table.MAX_ROWS);
    double matchRate = Quantities.positive("match_rate", setting(setup, "match_rate"));
    if (matchRate > 1 || leftRows / matchRate > MAX_KEYS) {
      throw new BadInputException("match_rate: give at most 1, and at least left.rows ÷ 2^32");
    }
    return new FileRecipe(
        leftRows,
        whole(setup, "right.rows", 1, Table.MAX_ROWS),
        matchRate,
        Names.parse("keys", setting(setup, "keys"), FileRecipe.Keys.class),
        (int) whole(setup, "columns", 3, MAX_COLUMNS),
        Names.flag("quoted", setting(setup, "quoted")),
        Names.parse("format", setting(setup, "format"), FileFormat.class),
        whole(setup, "seed", Long.MIN_VALUE, Long.MAX_VALUE));
  }

  private static FileTask task(CaseSetup setup) {
    return Names.parse("task", setting(setup, "task"), FileTask.class);
  }

  private static Peer peer(CaseSetup setup) {
    return Names.parse("peer", setting(setup, "peer"), Peer.class);
  }

  private static Map<String, String> joinOptions(CaseSetup setup) {
    Map<String, String> options = new LinkedHashMap<>(setup.settings());
    options.keySet().retainAll(JOIN_OPTIONS);
    return options;
  }

  private static long whole(CaseSetup setup, String name, long min, long max) {
    return Quantities.whole(name, setting(setup, name), min, max);
  }

  private static String setting(CaseSetup setup, String name) {
    return Optional.ofNullable(setup.settings().getOrDefault(name, DEFAULTS.get(name)))
        .orElseThrow();
  }
}
