package joinlab.source.csv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import joinlab.io.StandardStreams;
import joinlab.relation.BadInputException;
import joinlab.relation.Payload;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.ColumnType;
import joinlab.source.PartFiles;
import joinlab.source.ReadOptions;
import joinlab.source.RowBatch;
import joinlab.source.RowReader;
import joinlab.source.Schema;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.csv.text.Delimiter;
import joinlab.source.csv.text.RowFault;
import joinlab.source.csv.text.TextChunk;
import joinlab.source.key.KeyText;
import org.jspecify.annotations.Nullable;

/** The files that make up one table, read one after another by threads that take turns. */
public final class CsvSource implements TableSource {
  /**
   * Where a chunk comes from.
   *
   * @param index its place among the table's chunks
   * @param storedBytes the bytes of the file, as it is stored, that were read for it
   */
  private record ChunkOrigin(CsvFile file, int index, long storedBytes) {}

  private record Batch(
      long position, int rows, long storedBytes, Table keys, Supplier<ChunkFields> view)
      implements RowBatch {
    @Override
    public Payload fields(int[] wanted, int count) {
      return view.get();
    }
  }

  private final Path path;
  private final Side side;
  private final ReadOptions options;
  private final Iterator<Path> parts;
  private final long storedBytes;
  private final boolean[] trimmedKeys;
  private @Nullable CsvFile first;
  private @Nullable CsvFile current;
  private long storedBytesCounted;
  private List<String> assumedHeader = List.of();
  private int chunks;
  private int filledColumns;
  private final LineCount lines = new LineCount();

  private CsvSource(Path path, List<Path> files, Side side, ReadOptions options) {
    this.path = path;
    this.side = side;
    this.options = options;
    trimmedKeys = new boolean[options.on().size()];
    parts = files.iterator();
    storedBytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
  }

  public static CsvSource open(Path path, List<Path> parts, Side side, ReadOptions options)
      throws IOException {
    if (PartFiles.isPartitioned(path, parts.get(0))) {
      throw new BadInputException(
          path + ": columns in folder names (NAME=VALUE) are read for Parquet only");
    }
    CsvSource source = new CsvSource(path, parts, side, options);
    source.openNextPart();
    source.first = source.current;
    if (source.first != null) {
      source.findUnnamedColumns(source.first, parts);
      if (options.header(side).isEmpty()
          && LayoutFinder.named(options.keyColumns(side)).isEmpty()) {
        List<String> names = source.schema().names();
        source.assumedHeader =
            source.keyFields().stream().map(names::get).map(KeyText::normalize).toList();
      }
    } else if (options.header(side).orElse(true)) {
      throw new BadInputException(path + ": it is empty, without even a header");
    }
    return source;
  }

  @Override
  public TableName name() {
    return TableName.of(path);
  }

  @Override
  public Schema schema() {
    return first == null
        ? new Schema(0, List.of())
        : new Schema(first.layout().columns(), first.layout().names());
  }

  @Override
  public List<ColumnType> keyTypes() {
    return Collections.nCopies(options.on().size(), ColumnType.UNTYPED);
  }

  @Override
  public List<Integer> keyFields() {
    return first == null ? List.of() : first.layout().keyColumns();
  }

  @Override
  public List<String> assumedHeader() {
    return assumedHeader;
  }

  @Override
  public boolean hasTrimmed(int key) {
    return trimmedKeys[key];
  }

  @Override
  public long storedBytes() {
    return storedBytes;
  }

  @Override
  public OptionalLong estimatedBytes() {
    return storedBytes == 0
        ? OptionalLong.empty()
        : OptionalLong.of((long) (storedBytes * (first == null ? 1 : first.expansion())));
  }

  /** Spreadsheets that write a decimal comma separate fields by semicolons. */
  @Override
  public boolean suggestsDecimalComma() {
    return first != null && first.layout().dialect().delimiter() == Delimiter.SEMICOLON;
  }

  @Override
  public RowReader reader(List<Integer> columns) {
    TextChunk chunk = new TextChunk();
    ChunkParser parser = new ChunkParser(chunk, options, side, trimmedKeys);
    int[] places = columns.stream().mapToInt(Integer::intValue).toArray();
    return () -> nextBatch(chunk, parser, places);
  }

  @Override
  public void forEachRow(List<Integer> columns, Consumer<List<@Nullable String>> rows)
      throws IOException {
    List<String> nullTexts = options.nullTexts();
    String[] values = new String[columns.size()];
    RowReader reader = reader(columns);
    for (var next = reader.next(); next.isPresent(); next = reader.next()) {
      ChunkFields fields = ((Batch) next.get()).view().get();
      for (int row = 0; row < next.get().rows(); row++) {
        fields.decode(row, values);
        rows.accept(cells(values, nullTexts));
      }
    }
  }

  @Override
  public List<String> notes() {
    return lines.notes();
  }

  private static List<@Nullable String> cells(String[] values, List<String> nullTexts) {
    List<@Nullable String> cells = new ArrayList<>(values.length);
    for (String value : values) {
      String trimmed = KeyText.normalize(value);
      cells.add(trimmed.isEmpty() || nullTexts.contains(trimmed) ? null : value);
    }
    return cells;
  }

  private Optional<RowBatch> nextBatch(TextChunk chunk, ChunkParser parser, int[] columns)
      throws IOException {
    ChunkOrigin origin = next(chunk).orElse(null);
    if (origin == null) {
      return Optional.empty();
    }
    try {
      ChunkParser.Parsed parsed = parser.parse(origin.file());
      lines.add(origin.index(), origin.file(), parsed);
      return Optional.of(
          new Batch(
              origin.index(),
              parsed.rows(),
              origin.storedBytes(),
              parsed.keys(),
              () -> new ChunkFields(chunk, parser.rows(), origin.file().layout(), columns)));
    } catch (RowFault fault) {
      throw lines.refusal(origin.index(), origin.file(), fault);
    } catch (RuntimeException | Error e) {
      lines.abandon(e);
      throw e;
    }
  }

  /** Fills the chunk with the next rows, if there are any. */
  private synchronized Optional<ChunkOrigin> next(TextChunk chunk) throws IOException {
    try {
      return nextOfAnyPart(chunk);
    } catch (IOException | RuntimeException e) {
      // No other thread may read on from a broken stream.
      close();
      throw e;
    }
  }

  private Optional<ChunkOrigin> nextOfAnyPart(TextChunk chunk) throws IOException {
    while (current != null) {
      if (current.next(chunk)) {
        long read = current.input().storedBytesRead() - storedBytesCounted;
        storedBytesCounted += read;
        return Optional.of(new ChunkOrigin(current, chunks++, read));
      }
      storedBytesCounted = 0;
      current.close();
      openNextPart();
      requireSameColumns();
    }
    return Optional.empty();
  }

  /** Hands out no more chunks. */
  @Override
  public synchronized void close() throws IOException {
    if (current != null) {
      current.close();
      current = null;
    }
  }

  private void openNextPart() throws IOException {
    current = null;
    while (current == null && parts.hasNext()) {
      current = CsvFile.open(parts.next(), side, options).orElse(null);
    }
    if (current != null) {
      current.widen(filledColumns);
    }
  }

  /**
   * A header that ends in a separator may have an unnamed column, whose first value may come late.
   * Every row is stored at its full width, so such files are scanned beforehand.
   */
  private void findUnnamedColumns(CsvFile opened, List<Path> files) throws IOException {
    filledColumns = opened.layout().columns();
    for (Path part : files) {
      if (filledColumns < opened.layout().header().size() && !StandardStreams.isPipe(part)) {
        try (CsvFile again = CsvFile.open(part, side, options).orElse(null)) {
          filledColumns = Math.max(filledColumns, again == null ? 0 : again.filledColumns());
        }
      }
    }
    opened.widen(filledColumns);
  }

  private void requireSameColumns() {
    if (first != null && current != null && !columnsOf(first).equals(columnsOf(current))) {
      throw new BadInputException(
          current.input().name()
              + ": its columns ("
              + columnsOf(current)
              + ") differ from those of "
              + first.input().name()
              + " ("
              + columnsOf(first)
              + ")");
    }
  }

  private static String columnsOf(CsvFile file) {
    CsvLayout layout = file.layout();
    return layout.names().isEmpty()
        ? String.valueOf(layout.columns())
        : layout.names().stream().map(KeyText::columnName).collect(Collectors.joining(", "));
  }
}
