package joinlab.source.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import joinlab.relation.KeyColumn;
import joinlab.source.ColumnType;
import joinlab.source.key.KeyBuilder;
import joinlab.source.parquet.cell.CellReader;
import joinlab.source.parquet.cell.CellText;
import joinlab.source.parquet.cell.CellWriter;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.cell.ValueFormat;
import joinlab.source.parquet.page.Bytes;
import org.jspecify.annotations.Nullable;

/** Keys of any type, by their text. */
final class TextKeyReader implements KeyReader {
  /** The key of a longer one may have an exponent. */
  private static final int LONGEST_PLAIN_DECIMAL = 40;

  private final CellReader reader;
  private final ValueFormat format;
  private final ColumnType type;
  private final List<byte[]> nullTexts;
  private final KeyBuilder builder;
  private final Bytes text = new Bytes();
  private Cells cells = new Cells();

  /**
   * A value whose text is one of {@code nullTexts} is NULL.
   *
   * @param reader gives cells that are framed by their lengths
   * @param format gives their text
   */
  TextKeyReader(
      CellReader reader,
      ValueFormat format,
      ColumnType type,
      List<String> nullTexts,
      KeyBuilder builder) {
    this.reader = reader;
    this.format = format;
    this.type = type;
    this.nullTexts = nullTexts.stream().map(word -> word.getBytes(UTF_8)).toList();
    this.builder = builder;
  }

  @Override
  public KeyColumn read(long first, int rows, BitSet nulls) throws IOException {
    cells = reader.read(first, ParquetScan.ALL_ROWS, rows);
    builder.restart(CAPACITY);
    boolean asStored = nullTexts.isEmpty() && format.isBytes();
    for (int row = 0; row < rows; row++) {
      if (asStored ? cells.isNull(row) : !spell(row)) {
        builder.addNull();
        nulls.set(row);
      } else if (asStored) {
        builder.add(cells.array(), cells.start(row), cells.start(row) + cells.length(row));
      } else {
        addSpelt();
      }
    }
    return builder.lend();
  }

  @Override
  public void convert(int[] rows, int count, CellWriter writer, Cells into) {
    into.convert(cells, rows, count, writer);
  }

  /** In place of {@link #read}: the values as a file would show them, with null for a NULL. */
  List<@Nullable String> readTexts(long first, int rows) throws IOException {
    cells = reader.read(first, ParquetScan.ALL_ROWS, rows);
    List<@Nullable String> texts = new ArrayList<>(rows);
    for (int row = 0; row < rows; row++) {
      texts.add(spell(row) ? CellText.of(text.array(), 0, text.size()) : null);
    }
    return texts;
  }

  /** Writes a cell's text, and returns false for a NULL. */
  private boolean spell(int row) {
    if (cells.isNull(row)) {
      return false;
    }
    text.setSize(0);
    format.text().write(cells.array(), cells.start(row), cells.length(row), text);
    for (byte[] word : nullTexts) {
      if (Arrays.equals(word, 0, word.length, text.array(), 0, text.size())) {
        return false;
      }
    }
    return true;
  }

  private void addSpelt() {
    if (type.hasOneSpelling()) {
      builder.add(text.array(), 0, text.size());
    } else if (type == ColumnType.DECIMAL && text.size() <= LONGEST_PLAIN_DECIMAL) {
      builder.add(text.array(), 0, withoutFinalZeros(text));
    } else {
      builder.add(type.key(new String(text.array(), 0, text.size(), ISO_8859_1)));
    }
  }

  /** Where a decimal ends as a key, which spares parsing it. */
  private static int withoutFinalZeros(Bytes decimal) {
    byte[] digits = decimal.array();
    int end = decimal.size();
    int point = 0;
    while (point < end && digits[point] != '.') {
      point++;
    }
    while (end > point && (digits[end - 1] == '0' || end - 1 == point)) {
      end--;
    }
    return end;
  }
}
