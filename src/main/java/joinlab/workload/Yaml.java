package joinlab.workload;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import joinlab.relation.BadInputException;
import joinlab.relation.Names;
import joinlab.source.database.DatabaseTable;

/**
 * A value of a YAML file that knows where it stands, so that a refusal can name the file and line.
 * Scalars stay the text that was written: {@code 1.10}, {@code no} and {@code 007} are not guessed
 * at. Repeated keys, missing values, aliases and second documents are refused.
 */
public final class Yaml {
  private final Path file;
  private final String place;
  private final String name;
  private final Object content;

  private record Mapping(Map<String, Yaml> entries) {}

  private record Sequence(List<Yaml> items) {}

  private Yaml(Path file, String place, String name, Object content) {
    this.file = file;
    this.place = place;
    this.name = name;
    this.content = content;
  }

  public static Yaml read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(file + ": no such file");
    }
    try (YAMLParser parser = new YAMLFactory().createParser(Files.newInputStream(file))) {
      if (parser.nextToken() == null) {
        throw new BadInputException(file + ": the file is empty");
      }
      Yaml root = parse(parser, file, "the file", place(file, parser));
      if (parser.nextToken() != null) {
        throw new BadInputException(place(file, parser) + ": a file holds one YAML document");
      }
      return root;
    } catch (JsonProcessingException e) {
      // The parser's indented excerpts of the file could show a part of a password.
      String cause =
          e.getOriginalMessage()
              .replaceAll(":\\R {4}.*\\R +\\^", ";")
              .replace(" in 'reader',", " at")
              .replaceAll("\\s+", " ")
              .replaceFirst("[; ]+$", "");
      throw new BadInputException(file + ": not valid YAML: " + cause, e);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /**
   * The reverse of {@link #plain}. Refusals name the keys that lead to a value, for want of lines.
   */
  public static Yaml of(String name, Object plain) {
    return wrap(name, name, plain);
  }

  public boolean isMap() {
    return content instanceof Mapping;
  }

  public boolean isList() {
    return content instanceof Sequence;
  }

  public String text() {
    if (content instanceof String text) {
      return text;
    }
    throw refusal(name + " must be a single value");
  }

  /** A path that was written relative to this file's folder. */
  public Path path() {
    return file.toAbsolutePath().resolveSibling(text()).normalize();
  }

  /** A file's full {@link #path}, or a database's table without its password. */
  public String location() {
    return DatabaseTable.isNamedBy(text())
        ? locate(() -> DatabaseTable.parse(text())).toString()
        : path().toString();
  }

  /** The items of a list. Any other value is a list of one. */
  public List<Yaml> list() {
    return content instanceof Sequence sequence ? sequence.items : List.of(this);
  }

  public List<String> texts() {
    return list().stream().map(Yaml::text).toList();
  }

  /** The entries, in the file's order. */
  public Map<String, Yaml> map() {
    if (content instanceof Mapping mapping) {
      return mapping.entries;
    }
    throw refusal(name + " must hold 'name: value' entries");
  }

  /** Refuses any other key. */
  public Yaml allow(Collection<String> keys) {
    map()
        .forEach(
            (key, value) -> {
              if (!keys.contains(key)) {
                throw value.refusal(
                    "unknown key '" + key + "'; the keys here are " + String.join(", ", keys));
              }
            });
    return this;
  }

  public Optional<Yaml> find(String key) {
    return Optional.ofNullable(map().get(key));
  }

  public Yaml get(String key) {
    return find(key).orElseThrow(() -> refusal(name + " needs '" + key + "'"));
  }

  public <E extends Enum<E>> E choice(Class<E> type) {
    String text = text();
    return locate(() -> Names.parse(name, text, type));
  }

  /** Whether a key's value, under a nested or a flat name, is a {@link #location}. */
  public static boolean namesFile(String key) {
    return key.matches("(.*\\.)?(file|frequencies)");
  }

  /** The value as strings, lists and maps. A file's name becomes a full path. */
  public Object plain() {
    if (isMap()) {
      return plainMap();
    }
    return isList() ? list().stream().map(Yaml::plain).toList() : text();
  }

  public Map<String, Object> plainMap() {
    Map<String, Object> plain = new LinkedHashMap<>();
    map()
        .forEach((key, value) -> plain.put(key, namesFile(key) ? value.location() : value.plain()));
    return plain;
  }

  public BadInputException refusal(String cause) {
    return new BadInputException(place + ": " + cause);
  }

  /** Runs a step that interprets this value, and adds the file and line to its refusal. */
  public <T> T locate(Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw new BadInputException(place + ": " + e.getMessage(), e);
    }
  }

  private static Yaml parse(YAMLParser parser, Path file, String name, String place)
      throws IOException {
    if (parser.isCurrentAlias()) {
      throw new BadInputException(place + ": YAML aliases are not read; write the value out");
    }
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Yaml> entries = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        String keyPlace = place(file, parser);
        parser.nextToken();
        if (entries.put(key, parse(parser, file, key, keyPlace)) != null) {
          throw new BadInputException(keyPlace + ": '" + key + "' is given twice");
        }
      }
      return new Yaml(file, place, name, new Mapping(entries));
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<Yaml> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(parse(parser, file, name, place(file, parser)));
      }
      return new Yaml(file, place, name, new Sequence(List.copyOf(items)));
    }
    if (parser.currentToken() == JsonToken.VALUE_NULL || parser.getText().isEmpty()) {
      throw new BadInputException(place + ": " + name + " has no value");
    }
    return new Yaml(file, place, name, parser.getText());
  }

  private static Yaml wrap(String place, String name, Object plain) {
    Object content = plain.toString();
    if (plain instanceof Map<?, ?> map) {
      Map<String, Yaml> entries = new LinkedHashMap<>();
      map.forEach(
          (key, value) ->
              entries.put(key.toString(), wrap(place + "." + key, key.toString(), value)));
      content = new Mapping(entries);
    } else if (plain instanceof List<?> items) {
      content = new Sequence(items.stream().map(item -> wrap(place, name, item)).toList());
    }
    return new Yaml(Path.of(name), place, name, content);
  }

  private static String place(Path file, YAMLParser parser) {
    return file + ", line " + parser.currentTokenLocation().getLineNr();
  }
}
