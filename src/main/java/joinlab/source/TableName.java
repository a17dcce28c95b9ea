package joinlab.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import joinlab.source.database.DatabaseTable;

/** Where a table is. Its {@code toString} names it for messages and files, without a password. */
public interface TableName {
  /** A file, a folder of parts, {@code -}, or {@code jdbc:...#TABLE}. */
  static TableName parse(String text) {
    return DatabaseTable.isNamedBy(text) ? DatabaseTable.parse(text) : of(Path.of(text));
  }

  static TableName of(Path file) {
    return new Stored(file);
  }

  /** The files of those that are not in a database. */
  static List<Path> files(TableName... tables) {
    return Stream.of(tables).flatMap(table -> table.file().stream()).toList();
  }

  /** Empty for a table in a database. */
  Optional<Path> file();

  /** A file, a folder of parts, or standard input. */
  record Stored(Path path) implements TableName {
    @Override
    public Optional<Path> file() {
      return Optional.of(path);
    }

    @Override
    public String toString() {
      return path.toString();
    }
  }
}
