package joinlab.source.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Writes the tests' files: through DuckDB, or byte by byte for types that it does not write. */
public final class ParquetWriters {
  private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);
  private static final Connection DUCKDB = connect();

  private ParquetWriters() {}

  /** Each option is one of DuckDB's COPY statement. */
  public static Path write(Path file, String query, String... options) {
    try (Statement sql = DUCKDB.createStatement()) {
      Files.createDirectories(file.getParent());
      sql.execute(
          "COPY (%s) TO '%s' (%s FORMAT parquet)"
              .formatted(
                  query,
                  file.toString().replace("'", "''"),
                  options.length == 0 ? "" : String.join(", ", options) + ","));
      return file;
    } catch (IOException | SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  /** DuckDB's rows, each as its cells between bars. */
  static List<String> query(String query, Object... values) {
    try (Statement sql = DUCKDB.createStatement();
        ResultSet found = sql.executeQuery(query.formatted(values))) {
      List<String> rows = new ArrayList<>();
      while (found.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
          cells.add(found.getString(column));
        }
        rows.add(String.join("|", cells));
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(query, e);
    }
  }

  /** Gives a file the footer that another writer might have. */
  static void editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int tail = bytes.length - Integer.BYTES - MAGIC.length;
    int start = tail - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(tail);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(Arrays.copyOfRange(bytes, start, tail)));
    edit.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    out.write(littleEndian(Integer.BYTES).putInt(out.size() - start).array());
    out.write(MAGIC);
    Files.write(file, out.toByteArray());
  }

  /** One required column in one plain page, with a checksum. */
  static Path writePlain(Path file, SchemaElement column, int rows, byte[] values)
      throws IOException {
    CRC32 sum = new CRC32();
    sum.update(values);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(MAGIC);
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, values.length, values.length)
            .setCrc((int) sum.getValue())
            .setData_page_header(
                new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
        out);
    out.write(values);
    int footerStart = out.size();
    int bytes = footerStart - MAGIC.length;
    ColumnMetaData chunk =
        new ColumnMetaData(
            column.getType(),
            List.of(Encoding.PLAIN),
            List.of(column.getName()),
            CompressionCodec.UNCOMPRESSED,
            rows,
            bytes,
            bytes,
            MAGIC.length);
    Util.writeFileMetaData(
        new FileMetaData(
            1,
            List.of(
                new SchemaElement("schema").setNum_children(1),
                column.setRepetition_type(FieldRepetitionType.REQUIRED)),
            rows,
            List.of(new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), bytes, rows))),
        out);
    out.write(littleEndian(Integer.BYTES).putInt(out.size() - footerStart).array());
    out.write(MAGIC);
    return Files.write(file, out.toByteArray());
  }

  static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Connection connect() {
    try {
      return DriverManager.getConnection("jdbc:duckdb:");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
