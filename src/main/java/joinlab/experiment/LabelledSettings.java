package joinlab.experiment;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import joinlab.relation.Quantities;
import joinlab.source.database.DatabaseTable;
import joinlab.workload.DrawnShapes;
import joinlab.workload.Yaml;

/**
 * A label and the settings that it stands for: a contender, or one value of a swept name.
 *
 * @param caption how it reads as part of a case's name
 */
record LabelledSettings(String label, String caption, Map<String, Yaml> settings) {
  static LabelledSettings named(String label, Yaml settings) {
    return new LabelledSettings(label, label, flatten(settings));
  }

  /** A swept name's values, or its named cases. */
  static List<LabelledSettings> along(String name, Yaml values) {
    List<LabelledSettings> choices = new ArrayList<>();
    if (values.isMap()) {
      values.map().forEach((label, settings) -> choices.add(named(label, settings)));
    } else {
      Set<String> seen = new HashSet<>();
      for (Yaml value : values.list()) {
        String label = text(value);
        if (!seen.add(label)) {
          throw value.refusal(name + " lists " + label + " twice");
        }
        choices.add(new LabelledSettings(label, name + "=" + label, Map.of(name, value)));
      }
    }
    if (choices.isEmpty()) {
      throw values.refusal(name + " has no values to sweep");
    }
    return choices;
  }

  /** The shapes that a config's {@code draw} asks for, numbered from 1. */
  static List<LabelledSettings> drawn(Yaml draw) {
    draw.allow(List.of("shapes", "seed", "scale"));
    long shapes = whole(draw.get("shapes"), "shapes", 1, Sweep.MAX_RUNS);
    long seed = whole(draw.get("seed"), "seed", Long.MIN_VALUE, Long.MAX_VALUE);
    double scale =
        draw.find("scale")
            .map(given -> given.locate(() -> Quantities.positive("scale", given.text())))
            .orElse(1.0);
    return IntStream.rangeClosed(1, (int) shapes)
        .mapToObj(
            number ->
                new LabelledSettings(
                    String.valueOf(number),
                    "shape=" + number,
                    flatten(Yaml.of("draw", DrawnShapes.shape(seed, number, scale)))))
        .toList();
  }

  private static long whole(Yaml value, String name, long min, long max) {
    String text = value.text();
    return value.locate(() -> Quantities.whole(name, text, min, max));
  }

  /** Nested settings by their flat names: {@code right: {zipf: 1}} is {@code right.zipf}. */
  static Map<String, Yaml> flatten(Yaml settings) {
    Map<String, Yaml> flat = new LinkedHashMap<>();
    settings
        .map()
        .forEach(
            (name, value) -> {
              if (value.isMap()) {
                flatten(value).forEach((inner, leaf) -> flat.put(name + "." + inner, leaf));
              } else {
                flat.put(name, value);
              }
            });
    return flat;
  }

  /** As in a workload, a file is named relative to the config. */
  static Map<String, String> texts(Map<String, Yaml> settings) {
    Map<String, String> texts = new LinkedHashMap<>();
    settings.forEach(
        (name, value) -> texts.put(name, Yaml.namesFile(name) ? value.location() : text(value)));
    return texts;
  }

  /** A list, such as the workers' speeds, is written as on the command line. */
  private static String text(Yaml value) {
    String text = String.join(",", value.texts());
    return DatabaseTable.isNamedBy(text) ? value.location() : text;
  }
}
