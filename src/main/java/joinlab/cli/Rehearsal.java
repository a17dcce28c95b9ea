package joinlab.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/**
 * Runs the short commands on tiny tables. {@code scripts/joinlab} has the JVM archive the classes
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
          "join @a.csv @a.csv --on id --stats @stats.csv",
          "advise @a.csv @a.csv --on id",
          "advise @b.parquet @b.parquet --on name");

  private static final List<String> ON_SPARK =
      List.of("join @a.csv @a.csv --on id --engine spark --stats @stats.csv");

  private static final Pattern DATABASE_CLASS =
      Pattern.compile("((?:org/postgresql|org/mariadb|joinlab/source/database)/.*)\\.class");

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
}
