package joinlab.source.parquet.cell;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.function.Consumer;
import joinlab.source.ColumnType;
import joinlab.source.key.KeyKind;
import joinlab.source.parquet.page.Bytes;
import joinlab.source.parquet.page.ParquetFault;

/**
 * Assembles a column of lists, maps or structs from its leaves' levels (Melnik et al., Dremel,
 * 2010), and writes each value as JSON.
 */
final class NestedJson {
  private final SchemaNode column;
  private final List<LeafEntries> leaves;
  private final List<ValueFormat> formats;
  private final Bytes value = new Bytes();
  private final StringBuilder json = new StringBuilder();

  NestedJson(SchemaNode column, List<LeafEntries> leaves) {
    this.column = column;
    this.leaves = leaves;
    formats = column.leaves().map(leaf -> ValueFormat.of(leaf.element(), false)).toList();
  }

  /** Appends the next row's value, unless it is NULL. */
  boolean next(Bytes out) {
    if (!column.isRepeated() && skipsAbsent(column)) {
      return false;
    }
    json.setLength(0);
    field(column);
    out.put(json.toString());
    return true;
  }

  private void field(SchemaNode node) {
    if (node.isRepeated()) {
      repeat(node, '[', this::value, ']');
    } else if (skipsAbsent(node)) {
      json.append("null");
    } else {
      value(node);
    }
  }

  private void value(SchemaNode node) {
    if (node.isLeaf()) {
      leaf(node);
    } else if (node.isList()) {
      repeat(node.children().get(0), '[', item -> listItem(node, item), ']');
    } else if (node.isMap()) {
      repeat(node.children().get(0), '{', this::mapEntry, '}');
    } else {
      char separator = '{';
      for (SchemaNode child : node.children()) {
        json.append(separator);
        quote(child.name());
        json.append(':');
        field(child);
        separator = ',';
      }
      json.append('}');
    }
  }

  /** The format's rules for older files, whose lists have no level around each element. */
  private void listItem(SchemaNode list, SchemaNode item) {
    if (item.children().size() != 1
        || item.children().get(0).isRepeated()
        || item.name().equals("array")
        || item.name().equals(list.name() + "_tuple")) {
      value(item);
    } else {
      field(item.children().get(0));
    }
  }

  /** JSON allows only strings as keys. */
  private void mapEntry(SchemaNode entry) {
    int start = json.length();
    field(entry.children().get(0));
    if (json.charAt(start) != '"') {
      String key = json.substring(start);
      json.setLength(start);
      quote(key);
    }
    json.append(':');
    field(entry.children().get(1));
  }

  private void repeat(SchemaNode node, char open, Consumer<SchemaNode> item, char close) {
    json.append(open);
    if (!skipsAbsent(node)) {
      item.accept(node);
      while (reader(node.firstLeaf()).repetitionLevel() == node.repetitionLevel()) {
        json.append(',');
        item.accept(node);
      }
    }
    json.append(close);
  }

  private void leaf(SchemaNode node) {
    ValueFormat format = formats.get(node.firstLeaf() - column.firstLeaf());
    value.setSize(0);
    ParquetFault.require(
        reader(node.firstLeaf()).next(format.text(), value), "a required value is missing");
    String text = CellText.of(value.array(), 0, value.size());
    ColumnType type = format.type();
    // JSON has no number for NaN or the infinities.
    if (type == ColumnType.BOOLEAN
        || (type.kind() == KeyKind.NUMBER && Character.isDigit(text.charAt(text.length() - 1)))) {
      json.append(text);
    } else {
      quote(text);
    }
  }

  /** An absent field leaves one entry without a value in each of its leaves. */
  private boolean skipsAbsent(SchemaNode node) {
    boolean absent = reader(node.firstLeaf()).definitionLevel() < node.definitionLevel();
    for (int leaf = node.firstLeaf(); absent && leaf < node.endLeaf(); leaf++) {
      reader(leaf).skip();
    }
    return absent;
  }

  private void quote(String text) {
    json.append('"');
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    json.append('"');
  }

  private LeafEntries reader(int leaf) {
    return leaves.get(leaf - column.firstLeaf());
  }
}
