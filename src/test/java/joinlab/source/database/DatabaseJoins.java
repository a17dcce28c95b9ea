package joinlab.source.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import joinlab.cli.Invocation;

/** Runs {@code join} as a user does. */
final class DatabaseJoins {
  static final List<String> REDUCERS = List.of("semijoin", "fetch", "bloom");

  private DatabaseJoins() {}

  /** The options are words between spaces. */
  static Invocation run(Object left, Object right, String options) {
    return Invocation.of(
        Stream.concat(Stream.of("join", left, right), Stream.of(options.split(" "))).toArray());
  }

  static Invocation ok(Object left, Object right, String options) {
    Invocation join = run(left, right, options);
    assertThat(join.status()).as("%s %s %s: %s", left, right, options, join.err()).isZero();
    return join;
  }

  /** The output's lines below its header. */
  static List<String> rows(Path folder, Object left, Object right, String options)
      throws IOException {
    Path out = folder.resolve("out.csv");
    ok(left, right, options + " --out " + out);
    return Files.readAllLines(out).stream().skip(1).toList();
  }

  /** The number after a word of the summary, summed over the lines that start with it. */
  static long total(Invocation join, String label) {
    Matcher lines = Pattern.compile("(?m)^" + label + " +(\\d+)").matcher(join.out());
    List<Long> numbers = lines.results().map(line -> Long.parseLong(line.group(1))).toList();
    assertThat(numbers).as(join.out()).isNotEmpty();
    return numbers.stream().mapToLong(number -> number).sum();
  }

  static Path csv(Path folder, String header, Stream<?> lines) throws IOException {
    return Files.write(
        folder.resolve("keys.csv"),
        Stream.concat(Stream.of(header), lines.map(Object::toString)).toList());
  }
}
