package joinlab.source.parquet.write;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.source.DeclaredType;
import joinlab.source.Schema;
import joinlab.source.key.KeyText;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.cell.SchemaNode;
import joinlab.source.parquet.cell.StoredColumn;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A column of the written file. Any may be NULL.
 *
 * @param elements the field and all below it, as a footer lists them
 * @param conversion turns a row's cell into the stored value
 */
record OutputColumn(List<SchemaElement> elements, SchemaNode node, CellWriter conversion) {
  /** Both tables' columns. */
  static List<OutputColumn> of(Schema left, Schema right) {
    List<String> names = distinct(Stream.of(left, right).flatMap(Schema::writtenNames).toList());
    List<OutputColumn> columns = new ArrayList<>();
    for (Schema table : List.of(left, right)) {
      for (int place = 0; place < table.count(); place++) {
        columns.add(of(table, place, names.get(columns.size())));
      }
    }
    return columns;
  }

  private static OutputColumn of(Schema table, int place, String name) {
    DeclaredType declared = table.declared().get(place);
    List<SchemaElement> elements;
    CellWriter conversion = CellWriter.COPY;
    if (declared instanceof StoredColumn stored) {
      elements = stored.elements().stream().map(SchemaElement::deepCopy).toList();
    } else {
      TextParser parser = TextParser.of(table.types().get(place), declared);
      elements = List.of(parser.element());
      conversion = parser.conversion(name);
    }
    elements.get(0).setName(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    List<SchemaElement> schema = new ArrayList<>(List.of(new SchemaElement().setNum_children(1)));
    schema.addAll(elements);
    return new OutputColumn(elements, SchemaNode.columns(schema).get(0), conversion);
  }

  /**
   * Readers find a Parquet column by its name, and several refuse a file that has one twice, in any
   * letter case. So a second {@code id} becomes {@code id_1}, as DuckDB reads it from CSV.
   */
  private static List<String> distinct(List<String> names) {
    Set<String> taken =
        names.stream().map(KeyText::columnName).collect(Collectors.toCollection(HashSet::new));
    Map<String, Integer> suffixes = new HashMap<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String folded = KeyText.columnName(name);
      String own = name;
      if (suffixes.putIfAbsent(folded, 0) != null) {
        do {
          own = name + "_" + suffixes.merge(folded, 1, Integer::sum);
        } while (!taken.add(KeyText.columnName(own)));
      }
      distinct.add(own);
    }
    return distinct;
  }
}
