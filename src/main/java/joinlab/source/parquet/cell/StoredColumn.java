package joinlab.source.parquet.cell;

import java.util.List;
import joinlab.source.DeclaredType;
import org.apache.parquet.format.SchemaElement;

/**
 * A column whose cells hold Parquet's own bytes in place of text, so that it is written again just
 * as it was read.
 *
 * @param elements as {@link SchemaNode#nullable} lists them
 */
public record StoredColumn(List<SchemaElement> elements) implements DeclaredType {}
