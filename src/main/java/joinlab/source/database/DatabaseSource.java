package joinlab.source.database;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import joinlab.reduce.ReducerChoice;
import joinlab.relation.Side;
import joinlab.relation.Table;
import joinlab.source.ColumnType;
import joinlab.source.DeclaredType;
import joinlab.source.ReadOptions;
import joinlab.source.RowBatch;
import joinlab.source.RowReader;
import joinlab.source.Schema;
import joinlab.source.SoughtKeys;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.database.auto.ReducerChooser;
import joinlab.source.database.dialect.RowCells;
import joinlab.source.database.dialect.RowCursor;
import joinlab.source.database.dialect.SqlText;
import joinlab.source.database.dialect.TableEstimate;
import joinlab.source.database.link.DatabaseSession;
import org.jspecify.annotations.Nullable;

/** A table that a database scans under the reducer. Its readers take turns at one connection. */
public final class DatabaseSource implements TableSource {
  private final DatabaseSession session;
  private final RemoteTable table;
  private final ReadOptions options;
  private final Schema schema;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final Queue<Supplier<SqlText>> statements = new ArrayDeque<>();
  private final List<String> notes = new ArrayList<>();
  private Optional<SoughtKeys> sought = Optional.empty();
  private Optional<CaseDoubt> caseDoubt = Optional.empty();
  private @Nullable ScanPlan plan;
  private @Nullable RowCursor cursor;
  private volatile boolean running;
  private int sentKeys;
  private long rows;

  private DatabaseSource(DatabaseSession session, RemoteTable table, ReadOptions options) {
    this.session = session;
    this.table = table;
    this.options = options;
    Map<Integer, DeclaredType> declared = new HashMap<>();
    for (int i = 0; i < table.columns().size(); i++) {
      int place = i;
      table.columns().get(i).declared().ifPresent(type -> declared.put(place, type));
    }
    schema =
        new Schema(
            table.columns().size(),
            table.names(),
            table.columns().stream().map(column -> column.kind().type()).toList(),
            declared,
            false);
  }

  public static DatabaseSource open(DatabaseTable name, Side side, ReadOptions options)
      throws IOException {
    DatabaseSession session = name.connect();
    try {
      return new DatabaseSource(
          session, new RemoteTable(name, session, options.keyColumns(side)), options);
    } catch (IOException | RuntimeException e) {
      session.close();
      throw e;
    }
  }

  public RemoteTable table() {
    return table;
  }

  /** The other table's keys, if it is to be reduced. */
  public Optional<SoughtKeys> sought() {
    return sought;
  }

  /** How the table was scanned; empty before its first batch. */
  public Optional<ScanPlan> plan() {
    return Optional.ofNullable(plan);
  }

  /** The reducer that ran. */
  public ReducerChoice choice() {
    return plan().map(ScanPlan::choice).orElse(ReducerChoice.NONE);
  }

  /** What has crossed the sockets for this table, both ways. */
  public long socketBytes() {
    return table.bytes();
  }

  /** The distinct keys by which it was reduced. */
  public int sentKeys() {
    return sentKeys;
  }

  @Override
  public TableName name() {
    return table.name();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public List<ColumnType> keyTypes() {
    return table.keys().stream().map(schema.types()::get).toList();
  }

  @Override
  public List<Integer> keyFields() {
    return table.keys();
  }

  /** As for a pipe, nothing tells how much will come. */
  @Override
  public long storedBytes() {
    return 0;
  }

  /** A table of unknown size is taken for the larger, which is the one that gets reduced. */
  @Override
  public OptionalLong estimatedBytes() {
    try {
      return OptionalLong.of(table.estimate().map(TableEstimate::bytes).orElse(Long.MAX_VALUE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void reduceBy(SoughtKeys keys) {
    sought = Optional.of(keys);
  }

  @Override
  public Optional<ReducerChoice> reducedBy() {
    return Optional.of(choice());
  }

  @Override
  public boolean hasOrder() {
    return false;
  }

  @Override
  public RowReader reader(List<Integer> columns) {
    BatchBuilder batch = new BatchBuilder(table, columns, options.namedNullTexts());
    RowCells row = new RowCells(table.fetched(columns).size());
    return () -> next(columns, batch, row);
  }

  @Override
  public void forEachRow(List<Integer> columns, Consumer<List<@Nullable String>> each)
      throws IOException {
    keysAndRows(columns, each);
  }

  /**
   * As {@link #forEachRow}, and returns the keys, which a second scan could give in another order.
   */
  public synchronized Table keysAndRows(
      List<Integer> columns, Consumer<List<@Nullable String>> each) throws IOException {
    start(ScanPlan.whole(table, columns));
    List<Integer> fetched = table.fetched(columns);
    BatchBuilder keys = new BatchBuilder(table, List.of(), options.namedNullTexts());
    RowCells row = new RowCells(fetched.size());
    while (table.ask(connection -> advance(connection, row))) {
      List<@Nullable String> cells = new ArrayList<>(columns.size());
      for (int place : columns) {
        int cell = fetched.indexOf(place);
        cells.add(
            keys.isNull(row, cell)
                ? null
                : CellSpelling.written(table.columns().get(place).kind(), row, cell));
      }
      each.accept(cells);
      keys.add(row);
    }
    return keys.take();
  }

  @Override
  public List<String> summaryLines() {
    String reducer =
        plan()
            .filter(ran -> !ran.choice().isNone())
            .map(this::reducerWords)
            .orElse("the whole table");
    return List.of(
        String.format(
            Locale.ROOT, "%-10s %d bytes over the sockets of %s", "sent", table.bytes(), name()),
        String.format(Locale.ROOT, "%-10s %d rows: %s", "fetched", rows, reducer));
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  /** It does not wait for a reader, which may be waiting for the server. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      if (running) {
        session.abort();
      }
      session.close();
    }
  }

  private String reducerWords(ScanPlan ran) {
    return String.format(
            Locale.ROOT, "%s in the database, on %d keys", ran.choice().reducer().name(), sentKeys)
        + ran.shape()
            .map(
                shape ->
                    String.format(
                        Locale.ROOT, " in %d bits with %d hashes", shape.bits(), shape.hashes()))
            .orElse("");
  }

  private synchronized Optional<RowBatch> next(
      List<Integer> columns, BatchBuilder batch, RowCells row) throws IOException {
    if (closed.get()) {
      return Optional.empty();
    }
    try {
      if (plan == null) {
        start(plan(columns));
      }
      fill(batch, row);
      if (batch.isEmpty() && caseDoubt.filter(CaseDoubt::stands).isPresent()) {
        statements.addAll(caseDoubt.get().statements(columns));
        fill(batch, row);
      }
    } catch (IOException | RuntimeException e) {
      // The other readers end quietly, so that the first failure is the one that is told.
      close();
      throw e;
    }
    if (batch.isEmpty()) {
      return Optional.empty();
    }
    Table keys = batch.take();
    caseDoubt.ifPresent(doubt -> doubt.see(keys));
    rows += keys.rows();
    return Optional.of(new RowBatch.Decoded(rows, keys, 0));
  }

  private void fill(BatchBuilder batch, RowCells row) throws IOException {
    table.ask(
        connection -> {
          while (!batch.isFull() && advance(connection, row)) {
            batch.add(row);
          }
          return batch;
        });
  }

  private ScanPlan plan(List<Integer> columns) throws IOException {
    Optional<ReducerChoice> named =
        sought.flatMap(
            keys -> keys.reducer().map(reducer -> new ReducerChoice(reducer, keys.options())));
    if (sought.isEmpty() || named.filter(ReducerChoice::isNone).isPresent()) {
      return ScanPlan.whole(table, columns);
    }
    SentKeys keys = SentKeys.of(table, sought.get(), options);
    sentKeys = keys.size();
    if (!keys.restricts()) {
      notes.add(
          name()
              + ": the server cannot compare these keys as the join does, so all rows were fetched");
    }
    ReducerChoice choice =
        named.isPresent() || !keys.restricts()
            ? named.orElse(ReducerChoice.NONE)
            : new ReducerChooser(table, keys, columns).choose();
    ScanPlan chosen = ScanPlan.of(table, keys, choice, columns);
    if (!chosen.choice().isNone()) {
      caseDoubt = CaseDoubt.of(table, keys.sought(), options);
    }
    return chosen;
  }

  private void start(ScanPlan chosen) {
    plan = chosen;
    statements.addAll(chosen.statements());
  }

  private boolean advance(Connection connection, RowCells row) throws SQLException {
    if (cursor == null) {
      cursor = table.dialect().cursor(connection);
    }
    while (!running || !cursor.next(row)) {
      running = !statements.isEmpty();
      if (!running) {
        return false;
      }
      cursor.start(statements.remove().get());
    }
    return true;
  }
}
