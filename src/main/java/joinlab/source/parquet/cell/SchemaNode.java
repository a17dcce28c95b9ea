package joinlab.source.parquet.cell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import joinlab.source.ColumnType;
import joinlab.source.parquet.page.Leaf;
import joinlab.source.parquet.page.ParquetFault;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;

/**
 * A field of a file's schema. Each leaf is one stored column.
 *
 * @param definitionLevel the optional and repeated fields from the root to here
 * @param repetitionLevel the repeated ones among them
 * @param firstLeaf the place of its first leaf among the file's
 * @param endLeaf the place after its last
 */
public record SchemaNode(
    SchemaElement element,
    List<SchemaNode> children,
    int definitionLevel,
    int repetitionLevel,
    int firstLeaf,
    int endLeaf) {
  private static final int DEEPEST_NESTING = 200;

  /** The top-level fields of a schema, which a footer lists depth first. */
  public static List<SchemaNode> columns(List<SchemaElement> schema) {
    Iterator<SchemaElement> elements = schema.iterator();
    return children(new SchemaNode(elements.next(), List.of(), 0, 0, 0, 0), elements, 0);
  }

  private static List<SchemaNode> children(
      SchemaNode parent, Iterator<SchemaElement> elements, int depth) {
    if (depth > DEEPEST_NESTING) {
      throw new ParquetFault("its fields nest deeper than the limit of " + DEEPEST_NESTING);
    }
    List<SchemaNode> children = new ArrayList<>();
    int leaf = parent.firstLeaf;
    for (int i = 0; i < parent.element.getNum_children(); i++) {
      SchemaElement element = elements.next();
      FieldRepetitionType repetition = element.getRepetition_type();
      int defined = parent.definitionLevel + (repetition == FieldRepetitionType.REQUIRED ? 0 : 1);
      int repeated = parent.repetitionLevel + (repetition == FieldRepetitionType.REPEATED ? 1 : 0);
      List<SchemaNode> below =
          children(
              new SchemaNode(element, List.of(), defined, repeated, leaf, leaf),
              elements,
              depth + 1);
      int end = below.isEmpty() ? leaf + 1 : below.get(below.size() - 1).endLeaf;
      children.add(new SchemaNode(element, below, defined, repeated, leaf, end));
      leaf = end;
    }
    return children;
  }

  public String name() {
    return element.getName();
  }

  public boolean isLeaf() {
    return children.isEmpty();
  }

  boolean isRepeated() {
    return element.getRepetition_type() == FieldRepetitionType.REPEATED;
  }

  public boolean isNested() {
    return !isLeaf() || isRepeated();
  }

  boolean isList() {
    return wrapsRepeated()
        && (element.getConverted_type() == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST()));
  }

  boolean isMap() {
    return wrapsRepeated()
        && children.get(0).children.size() == 2
        && (element.getConverted_type() == ConvertedType.MAP
            || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP()));
  }

  /** Writers mark a column so when they saw only NULLs, and so no type. */
  public boolean isAlwaysNull() {
    return element.isSetLogicalType() && element.getLogicalType().isSetUNKNOWN();
  }

  public ColumnType type() {
    return isNested() ? ColumnType.TEXT : ValueFormat.of(element, false).type();
  }

  public Stream<SchemaNode> leaves() {
    return isLeaf() ? Stream.of(this) : children.stream().flatMap(SchemaNode::leaves);
  }

  public Leaf asLeaf() {
    return new Leaf(element, definitionLevel, repetitionLevel);
  }

  /**
   * A top-level field as a footer would list it, without a name, and made optional so that an outer
   * join can leave it out. A repeated field is wrapped as a list for that.
   */
  public List<SchemaElement> nullable() {
    List<SchemaElement> elements = new ArrayList<>();
    if (isRepeated()) {
      elements.add(
          new SchemaElement()
              .setNum_children(1)
              .setConverted_type(ConvertedType.LIST)
              .setLogicalType(LogicalType.LIST(new ListType())));
    }
    addTo(elements);
    if (isRepeated()) {
      // This name marks a list without a level around each element.
      elements.get(1).setName("array");
    }
    elements.get(0).setName("").setRepetition_type(FieldRepetitionType.OPTIONAL);
    return elements;
  }

  boolean isOptional() {
    return element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
  }

  /** Fields' numbers belong to their own table, and would clash with the other's. */
  private void addTo(List<SchemaElement> elements) {
    SchemaElement copy = element.deepCopy();
    copy.unsetField_id();
    elements.add(copy);
    children.forEach(child -> child.addTo(elements));
  }

  private boolean wrapsRepeated() {
    return children.size() == 1 && children.get(0).isRepeated();
  }
}
