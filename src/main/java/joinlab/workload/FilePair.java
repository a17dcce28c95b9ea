package joinlab.workload;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import joinlab.source.ReadOptions;
import joinlab.source.TableFiles;
import joinlab.source.TableName;

/** The checked fields of a workload that names two files or database tables. */
public record FilePair(TableName left, TableName right, ReadOptions options) implements PairSource {
  static final List<String> FILES = List.of("left.file", "right.file");

  /** The key columns: a list in a file, and separated by commas elsewhere. */
  static final String ON = "on";

  static final List<String> NAMES =
      Stream.of(FILES, List.of(ON), ReadOptions.NAMES)
          .flatMap(List::stream)
          .map(FilePair::field)
          .toList();

  static FilePair read(Fields fields) {
    List<TableName> files = FILES.stream().map(fields::required).map(TableName::parse).toList();
    List<String> on = List.of(fields.required(ON).split(",", -1));
    Map<String, String> options = new HashMap<>();
    for (String option : ReadOptions.NAMES) {
      fields.optional(field(option)).ifPresent(value -> options.put(option, value));
    }
    return new FilePair(files.get(0), files.get(1), ReadOptions.of(on, options));
  }

  @Override
  public TablePair tables() {
    return TablePair.of(TableFiles.read(left, right, options));
  }

  private static String field(String option) {
    return option.replace('-', '_');
  }
}
