package joinlab.source.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import joinlab.relation.FillerPayload;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.Payload;
import joinlab.relation.Table;
import joinlab.source.ColumnType;
import joinlab.source.key.KeyBuilder;
import joinlab.source.parquet.cell.Cells;
import joinlab.source.parquet.cell.ValueFormat;
import joinlab.source.parquet.page.Bytes;
import org.jspecify.annotations.Nullable;

/** Turns a batch's cells into its keys, in arrays that serve every batch. */
final class BatchKeys {
  private static final int CAPACITY = ParquetScan.BATCH_ROWS + 1;
  private static final Payload NO_FIELDS = new FillerPayload(CAPACITY, 0);

  /** The key of a longer one may have an exponent. */
  private static final int LONGEST_PLAIN_DECIMAL = 40;

  private final List<KeyBuilder> builders;
  private final List<byte[]> nullTexts;
  private final BitSet nulls = new BitSet();
  private final int[] tags = new int[CAPACITY];
  private final Bytes text = new Bytes();
  private int rows;

  /** A key whose text is one of {@code nullTexts} is NULL. */
  BatchKeys(int columns, List<String> nullTexts) {
    builders = Stream.generate(KeyBuilder::new).limit(columns).toList();
    this.nullTexts = nullTexts.stream().map(word -> word.getBytes(UTF_8)).toList();
  }

  void start(int batchRows) {
    rows = batchRows;
    nulls.clear();
    builders.forEach(builder -> builder.restart(CAPACITY));
  }

  /** Takes one key column, if there is a builder for it. */
  void add(int key, Cells cells, ValueFormat format, ColumnType type) {
    if (key >= builders.size()) {
      return;
    }
    KeyBuilder builder = builders.get(key);
    if (nullTexts.isEmpty() && format.isSignedInteger()) {
      addIntegers(cells, builder);
    } else if (nullTexts.isEmpty() && format.isBytes()) {
      addBytes(cells, builder);
    } else {
      addTexts(cells, format, type, builder);
    }
  }

  Table table() {
    List<KeyColumn> columns = new ArrayList<>(builders.size());
    builders.forEach(builder -> columns.add(builder.lend()));
    return new Table(
        columns.isEmpty() ? List.of(LongColumn.of(new long[CAPACITY])) : columns,
        nulls,
        tags,
        NO_FIELDS);
  }

  /** A cell's text until the next call, or null for a NULL. */
  @Nullable Bytes text(Cells cells, int row, ValueFormat format) {
    if (cells.isNull(row)) {
      return null;
    }
    text.setSize(0);
    format.text().write(cells.array(), cells.start(row), cells.length(row), text);
    for (byte[] word : nullTexts) {
      if (Arrays.equals(word, 0, word.length, text.array(), 0, text.size())) {
        return null;
      }
    }
    return text;
  }

  private void addIntegers(Cells cells, KeyBuilder builder) {
    byte[] values = cells.array();
    for (int row = 0; row < rows; row++) {
      if (cells.isNull(row)) {
        addNull(row, builder);
      } else {
        builder.add(Bytes.numberAt(values, cells.start(row), cells.length(row)));
      }
    }
  }

  private void addBytes(Cells cells, KeyBuilder builder) {
    byte[] values = cells.array();
    for (int row = 0; row < rows; row++) {
      if (cells.isNull(row)) {
        addNull(row, builder);
      } else {
        builder.add(values, cells.start(row), cells.start(row) + cells.length(row));
      }
    }
  }

  private void addTexts(Cells cells, ValueFormat format, ColumnType type, KeyBuilder builder) {
    for (int row = 0; row < rows; row++) {
      Bytes cell = text(cells, row, format);
      if (cell == null) {
        addNull(row, builder);
      } else if (type.hasOneSpelling()) {
        builder.add(cell.array(), 0, cell.size());
      } else if (type == ColumnType.DECIMAL && cell.size() <= LONGEST_PLAIN_DECIMAL) {
        builder.add(cell.array(), 0, withoutFinalZeros(cell));
      } else {
        builder.add(type.key(new String(cell.array(), 0, cell.size(), ISO_8859_1)));
      }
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

  private void addNull(int row, KeyBuilder builder) {
    builder.addNull();
    nulls.set(row);
  }
}
