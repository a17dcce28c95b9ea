package joinlab.stream;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import joinlab.relation.JoinType;
import joinlab.relation.Names;
import joinlab.source.Fixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table in parts is streamed a part at a time, so a small one has many batches. */
class StreamedKeysTest {
  private static final int TRIES = Integer.getInteger("tries", 200);

  private static final List<IntFunction<String>> NUMBERS =
      List.of(
          n -> "" + n,
          n -> "" + n,
          n -> "00" + n,
          n -> n + ".0",
          n -> n + ".50",
          n -> n + ".5",
          n -> (n % 2 == 0 ? "-" : "") + n / 4 + ".0",
          n -> n + ".501",
          n -> n + "501",
          n -> n + ".500",
          n -> n + ",500",
          n -> n + ",5",
          n -> n + "500");
  private static final List<IntFunction<String>> DATES =
      List.of(
          n -> "2024-01-%02d".formatted(n),
          n -> "202401%02d".formatted(n),
          n -> "%02d/01/2024".formatted(n),
          n -> "01/%02d/2024".formatted(n),
          n -> "%02d.01.2024".formatted(n),
          n -> n + " Jan 2024");
  private static final List<IntFunction<String>> TIMES =
      List.of(n -> "09:%02d".formatted(n), n -> "9:%02d:00".formatted(n));
  private static final List<IntFunction<String>> WORDS =
      List.of(n -> "key" + n, n -> "KEY" + n, n -> "é" + n, n -> "É" + n);
  private static final List<IntFunction<String>> STRAYS = List.of(n -> "NA", n -> "", n -> "x" + n);
  private static final List<List<IntFunction<String>>> FAMILIES =
      List.of(NUMBERS, NUMBERS, DATES, DATES, TIMES, WORDS);
  private static final List<String> OPTIONS =
      List.of(
          "keys:number",
          "keys:date",
          "keys:number,date",
          "keys:text",
          "keys:trimmed",
          "ignore-case:true",
          "null:NA",
          "decimal:comma",
          "date-order:mdy");

  @TempDir Path folder;

  @Test
  void streamedAndLoadedJoinsGiveTheSameRowsAndTheSameStops() throws IOException {
    Set<String> seen = new HashSet<>();
    for (int seed = 0; seed < TRIES; seed++) {
      Outcomes join = randomJoin(new Random(seed * 7919L), seed);
      List<String> loaded = join.loaded();
      List<String> streamed = join.streamed();
      assertThat(
              remedies(streamed).equals(remedies(loaded)) || hasTwoFaults(join, streamed, loaded))
          .as("seed %d, %s: %s and %s", seed, join.reading().given(), streamed, loaded)
          .isTrue();
      seen.addAll(remedies(loaded));
    }
    assertThat(String.join("\n", seen))
        .contains(
            "give --keys number",
            "give --keys date",
            "give --date-order",
            "give --decimal",
            "give --ignore-case",
            "give --null",
            "spell them alike",
            "name it with --null",
            "no keys match; the first");
  }

  @Test
  void rowsThatCannotWaitAreJoinedByAGuessThatTheLastRowsCheck() throws IOException {
    Fixture files = new Fixture(folder);
    Path days = files.file("days.csv", "day\n2024-02-01\n");
    files.file("log/1.csv", "day\n01/02/2024\n01/02/2024\n");
    Outcomes join =
        new Outcomes(
            days,
            folder.resolve("log"),
            Fixture.options("day", "keys:date"),
            Map.of("workers", "1"));

    files.file("log/2.csv", "day\n13/02/2024\n");
    assertThat(join.streamed(1)).containsExactly("2024-02-01|01/02/2024", "2024-02-01|01/02/2024");

    files.file("log/2.csv", "day\n02/13/2024\n");
    assertThat(join.streamed(1)).singleElement().asString().contains("give --date-order mdy");
    assertThat(join.streamed()).singleElement().asString().startsWith("no keys match");
  }

  /** A refusal may show any one of the values that cause it, so only its advice is compared. */
  private static List<String> remedies(List<String> outcome) {
    return outcome.stream().map(line -> line.replaceAll("^refused: .*; ", "refused: ")).toList();
  }

  /** Where the smaller table is not of the kind that was asked for, the larger is never read. */
  private static boolean hasTwoFaults(Outcomes join, List<String> streamed, List<String> loaded) {
    return join.reading().given().containsKey("keys")
        && streamed.toString().matches("\\[refused: .*(name it with|--date-order|--decimal).*")
        && loaded.toString().matches("\\[refused: .*if it marks a missing key.*");
  }

  private Outcomes randomJoin(Random random, int seed) {
    List<List<IntFunction<String>>> families = new ArrayList<>(List.of(any(FAMILIES, random)));
    if (random.nextInt(4) == 0) {
      families.add(any(FAMILIES, random));
    }
    String[] options =
        random
            .ints(random.nextInt(3), 0, OPTIONS.size())
            .mapToObj(OPTIONS::get)
            .collect(toMap(option -> option.split(":", 2)[0], option -> option, (a, b) -> a))
            .values()
            .toArray(String[]::new);
    return new Outcomes(
        table(seed + "-left", families, random),
        table(seed + "-right", families, random),
        Fixture.options(families.size() == 1 ? "k0" : "k0 k1", options),
        Map.of("type", Names.of(any(List.of(JoinType.values()), random)), "workers", "2"));
  }

  /** Each column keeps to one spelling, but for a few values in any other. */
  private Path table(String name, List<List<IntFunction<String>>> families, Random random) {
    List<IntFunction<String>> usual = families.stream().map(all -> any(all, random)).toList();
    int rarity = any(List.of(4, 30, 1_000), random);
    for (int part = random.nextInt(4); part >= 0; part--) {
      StringBuilder csv = new StringBuilder("k0,k1\n");
      int largest = any(List.of(3, 12, 20), random);
      for (int row = random.nextInt(12); row >= 0; row--) {
        for (int column = 0; column < families.size(); column++) {
          IntFunction<String> spelling =
              random.nextInt(rarity) > 0
                  ? usual.get(column)
                  : any(random.nextBoolean() ? STRAYS : families.get(column), random);
          csv.append(column == 0 ? "\"" : ",\"")
              .append(spelling.apply(1 + random.nextInt(largest)));
          csv.append('"');
        }
        csv.append(families.size() == 1 ? ",v\n" : "\n");
      }
      write(folder.resolve(name).resolve(part + ".csv"), csv);
    }
    return folder.resolve(name);
  }

  private static void write(Path file, CharSequence text) {
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
