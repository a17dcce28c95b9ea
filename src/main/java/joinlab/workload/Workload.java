package joinlab.workload;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import joinlab.relation.BadInputException;
import joinlab.source.TableName;
import joinlab.workload.distribution.FrequencyClasses;

/** A checked description of two tables, by fields with flat names such as {@code right.zipf}. */
public final class Workload {
  /** At this Zipf exponent one key already holds 99.9% of the rows. */
  public static final int MAX_EXPONENT = 10;

  /** The most bytes of a row. */
  public static final int MAX_WIDTH = 1 << 16;

  /** The version of the file format, which a file may state as {@code format}. */
  private static final String FORMAT = "1";

  private final Map<String, String> given;
  private final Map<String, String> fields;
  private final PairSource source;
  private final List<FrequencyClasses> frequencies;

  private Workload(Map<String, String> given) {
    this.given = Collections.unmodifiableMap(given);
    Fields.require(
        given.getOrDefault("format", FORMAT).equals(FORMAT),
        "format",
        "this version reads format " + FORMAT);
    given.remove("format");
    for (String table : FilePair.FILES) {
      given.computeIfPresent(table, (name, text) -> TableName.parse(text).toString());
    }
    boolean files = FilePair.FILES.stream().anyMatch(given::containsKey);
    Fields reader = new Fields(given, files ? FilePair.NAMES : SyntheticPair.NAMES);
    source = files ? FilePair.read(reader) : SyntheticPair.read(reader);
    fields = reader.taken();
    frequencies = reader.takenFrequencies();
    if (!files) {
      // Only laying the keys out shows whether they fit their width.
      generator();
    }
  }

  public static Workload load(Path file) {
    return of(Yaml.read(file));
  }

  /** A workload that stands in a YAML file, alone or inside an experiment. */
  public static Workload of(Yaml yaml) {
    Map<String, Yaml> values = new LinkedHashMap<>();
    collect("", yaml, values);
    Map<String, String> given = new LinkedHashMap<>();
    values.forEach((name, value) -> given.put(name, text(name, value)));
    try {
      return new Workload(given);
    } catch (Fields.Refusal e) {
      throw values.getOrDefault(e.field, yaml).refusal(String.valueOf(e.getMessage()));
    } catch (BadInputException e) {
      throw yaml.refusal(String.valueOf(e.getMessage()));
    }
  }

  /** Fields by their flat names, or nested as in a file. */
  public static Workload of(Map<String, ?> fields) {
    return checked(flatten("", fields, new LinkedHashMap<>()));
  }

  public Workload with(String name, Object value) {
    return with(Map.of(name, value));
  }

  /** Changes several fields at once, so that only the outcome has to be valid. */
  public Workload with(Map<String, ?> changes) {
    return checked(flatten("", changes, new LinkedHashMap<>(given)));
  }

  /** Whether a workload can have a field of this name. */
  public static boolean isField(String name) {
    return SyntheticPair.NAMES.contains(name) || FilePair.NAMES.contains(name);
  }

  /** The fields in force, defaults included. */
  public Map<String, String> fields() {
    return fields;
  }

  /** The fields that were set. {@link #of(Map)} makes the same workload from them. */
  public Map<String, String> given() {
    return given;
  }

  /** What its frequency files hold. {@link #fields} names each by its {@code fileName}. */
  public List<FrequencyClasses> frequencies() {
    return frequencies;
  }

  public String toYaml() {
    return toYaml(given);
  }

  /** A workload file with these fields, which are not checked. */
  public static String toYaml(Map<String, String> given) {
    Map<String, Object> nested = new LinkedHashMap<>(Map.of("format", FORMAT));
    Map<String, Map<String, String>> sides = new HashMap<>();
    given.forEach(
        (name, value) -> {
          int dot = name.indexOf('.');
          if (dot < 0) {
            nested.put(name, value);
          } else {
            String prefix = name.substring(0, dot);
            Map<String, String> side = sides.computeIfAbsent(prefix, key -> new LinkedHashMap<>());
            side.put(name.substring(dot + 1), value);
            nested.put(prefix, side);
          }
        });
    try {
      return YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER)
          .build()
          .writeValueAsString(nested);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes the tables, or reads the files. */
  public TablePair generate() {
    return source.tables();
  }

  /** Empty for a workload that is generated. */
  public Optional<FilePair> files() {
    return source instanceof FilePair files ? Optional.of(files) : Optional.empty();
  }

  /** For tables that are made a range at a time. */
  public Generator generator() {
    return generators().get();
  }

  /** Serializable, and needs none of the workload's files on the machine that it is sent to. */
  public Supplier<Generator> generators() {
    if (source instanceof SyntheticPair shape) {
      return (Supplier<Generator> & Serializable) () -> new Generator(shape);
    }
    throw new BadInputException("this workload names two files, so it has no rows to generate");
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Workload that && fields.equals(that.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }

  @Override
  public String toString() {
    return given.toString();
  }

  private static Workload checked(Map<String, String> given) {
    try {
      return new Workload(given);
    } catch (Fields.Refusal e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }

  private static String text(String name, Yaml value) {
    if (Yaml.namesFile(name)) {
      return value.location();
    }
    return name.equals(FilePair.ON) ? String.join(",", value.texts()) : value.text();
  }

  private static void collect(String prefix, Yaml yaml, Map<String, Yaml> values) {
    yaml.map()
        .forEach(
            (key, value) -> {
              if (value.isMap()) {
                collect(prefix + key + ".", value, values);
              } else if (values.put(prefix + key, value) != null) {
                throw value.refusal("'" + prefix + key + "' is given twice");
              }
            });
  }

  private static Map<String, String> flatten(
      String prefix, Map<?, ?> fields, Map<String, String> flat) {
    fields.forEach(
        (key, value) -> {
          if (value instanceof Map<?, ?> inner) {
            flatten(prefix + key + ".", inner, flat);
          } else if (value instanceof List<?> items) {
            flat.put(prefix + key, String.join(",", items.stream().map(Object::toString).toList()));
          } else {
            flat.put(prefix + key, value.toString());
          }
        });
    return flat;
  }
}
