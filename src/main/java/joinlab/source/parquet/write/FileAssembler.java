package joinlab.source.parquet.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import joinlab.source.parquet.page.Bytes;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Puts finished row groups one after the other, and the footer after them. It never seeks. */
final class FileAssembler {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

  /** Readers distrust the statistics of a writer that does not name itself in this form. */
  private static final String WRITER = "JoinLab version 1";

  private final CountingOutputStream out;
  private final List<SchemaElement> schema = new ArrayList<>();
  private final List<Integer> leafOrder = new ArrayList<>();
  private final List<RowGroup> groups = new ArrayList<>();

  FileAssembler(List<OutputColumn> columns, List<Integer> order, OutputStream file)
      throws IOException {
    schema.add(new SchemaElement("schema").setNum_children(columns.size()));
    int[] firstLeaves = new int[columns.size() + 1];
    for (int i = 0; i < columns.size(); i++) {
      firstLeaves[i + 1] = firstLeaves[i] + columns.get(i).node().endLeaf();
    }
    for (int place : order) {
      schema.addAll(columns.get(place).elements());
      IntStream.range(firstLeaves[place], firstLeaves[place + 1]).forEach(leafOrder::add);
    }
    out = new CountingOutputStream(file);
    out.write(MAGIC);
  }

  synchronized void add(List<ChunkEncoder> leaves, long rows) throws IOException {
    List<ColumnChunk> chunks = new ArrayList<>();
    long bytes = 0;
    for (int leaf : leafOrder) {
      ColumnMetaData chunk = leaves.get(leaf).writeTo(out, out.getByteCount());
      chunks.add(new ColumnChunk(0).setMeta_data(chunk));
      bytes += chunk.getTotal_uncompressed_size();
    }
    groups.add(new RowGroup(chunks, bytes, rows));
  }

  synchronized void finish() throws IOException {
    long start = out.getByteCount();
    int leaves = (int) schema.stream().filter(SchemaElement::isSetType).count();
    Util.writeFileMetaData(
        new FileMetaData(1, schema, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups)
            .setCreated_by(WRITER)
            .setColumn_orders(
                Collections.nCopies(leaves, ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
        out);
    Bytes tail = new Bytes();
    tail.putInt(Math.toIntExact(out.getByteCount() - start));
    tail.put(MAGIC);
    out.write(tail.toArray());
  }
}
