package joinlab.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import joinlab.relation.PagedPayload;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.source.ColumnType;
import joinlab.source.DeclaredType;
import joinlab.source.JoinedOutput;
import joinlab.source.Schema;

/**
 * Runs the short commands on small tables. {@code scripts/joinlab} has the JVM archive the classes
 * that this loads, which makes every later start quicker.
 */
public final class Rehearsal {
  /** An {@code @} stands for the folder. */
  private static final List<String> ON_THREADS =
      List.of(
          "join @a.csv @a.csv --on id",
          "join @a.csv @a.csv --on name --type left --out @b.csv",
          "join @a.csv @a.csv --on id --on name --type semi --out @b.csv.gz",
          "join @a.csv @b.csv.gz --on id --type semi --out @b.csv.zst",
          "join @a.csv @b.csv.zst --on id --type semi --out @b.parquet",
          "join @b.parquet @b.parquet --on id --out @c.csv",
          "join @b.parquet @b.parquet --on name --out @c.parquet",
          "join @typed.parquet @typed.parquet --on id",
          "join @typed.parquet @typed.parquet --on id --reduce bloom --out @c.csv",
          "join @typed.parquet @typed.parquet --on note --out @c.parquet",
          "join @c.csv @c.csv --on 1 --reduce bloom --out @b.csv",
          "advise @typed.parquet @typed.parquet --on id",
          "join @a.csv @a.csv --on id --stats @stats.csv",
          "advise @a.csv @a.csv --on id",
          "advise @b.parquet @b.parquet --on name");

  private static final List<String> ON_SPARK =
      List.of("join @a.csv @a.csv --on id --engine spark --stats @stats.csv");

  private static final Pattern DATABASE_CLASS =
      Pattern.compile("((?:org/postgresql|org/mariadb|joinlab/source/database)/.*)\\.class");

  /** Enough for several batches of Parquet and several chunks of CSV. */
  private static final int TYPED_ROWS = 10_000;

  private Rehearsal() {}

  /** Takes a folder to write in, and the engine. */
  public static void main(String[] args) throws IOException {
    Main.configureLibraries();
    loadDatabaseClasses();
    System.exit(run(Path.of(args[0]), args[1].equals("spark"), Main.console(System.out)));
  }

  /** No server is at hand, so the classes that a login would load are loaded by their names. */
  private static void loadDatabaseClasses() throws IOException {
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      try (ZipFile entries = new ZipFile(jar)) {
        entries.stream()
            .map(entry -> DATABASE_CLASS.matcher(entry.getName()))
            .filter(Matcher::matches)
            .forEach(name -> load(name.group(1).replace('/', '.')));
      }
    }
  }

  private static void load(String name) {
    try {
      Class.forName(name, false, Rehearsal.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError needsAnOptionalLibrary) {
      // No login loads it either.
    }
  }

  /** Returns the highest exit status. */
  static int run(Path folder, boolean spark, PrintWriter log) throws IOException {
    Files.writeString(
        Files.createDirectories(folder).resolve("a.csv"),
        "id,name,day\n1,\"a, b\",2024-01-02\n2,c,2024-01-03\n");
    writeTyped(folder.resolve("typed.parquet"));
    int status = 0;
    for (String command : spark ? ON_SPARK : ON_THREADS) {
      String[] words =
          Stream.of(command.split(" "))
              .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) + "" : word)
              .toArray(String[]::new);
      status = Math.max(status, Main.run(log, log, words));
    }
    return status;
  }

  /** A Parquet file of the usual types, with dictionaries and compressed pages. */
  private static void writeTyped(Path file) {
    Schema schema =
        new Schema(
            4,
            List.of("id", "price", "day", "note"),
            List.of(ColumnType.INTEGER, ColumnType.DECIMAL, ColumnType.DATE, ColumnType.TEXT),
            Map.of(1, new DeclaredType.Decimal(9, 2)),
            false);
    int[] rows = IntStream.range(0, TYPED_ROWS).toArray();
    TextColumn lines =
        TextColumn.of(
            IntStream.of(rows)
                .mapToObj(row -> row * TYPED_ROWS + ",1.50,2024-01-02,order note " + row)
                .toList());
    Table table =
        new Table(
            List.of(lines),
            new BitSet(),
            rows,
            new PagedPayload(List.of(new PagedPayload.RowPage(lines.bytes(), lines.offsets()))));
    JoinedOutput.write(
        file,
        schema,
        schema.select(List.of()),
        schema.places(),
        output -> output.open(table, table).accept(rows, rows, rows.length));
  }
}
