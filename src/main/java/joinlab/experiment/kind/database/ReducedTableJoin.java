package joinlab.experiment.kind.database;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import joinlab.experiment.kind.Trial;
import joinlab.join.JoinOptions;
import joinlab.relation.Side;
import joinlab.result.Column;
import joinlab.result.Row;
import joinlab.source.ReadOptions;
import joinlab.source.ReadOptions.RowUse;
import joinlab.source.StreamedTables;
import joinlab.source.TableName;
import joinlab.source.TableSource;
import joinlab.source.csv.JoinedCsv;
import joinlab.source.database.DatabaseSource;
import joinlab.stream.StreamedJoin;

/**
 * What {@code join LEFT RIGHT --out} does, from opening the file and logging in to the last row.
 */
record ReducedTableJoin(Path left, String right, JoinOptions options) implements Trial {
  /** The values of {@code reduce} that this JVM has run. */
  private static final Set<String> COMPILED = ConcurrentHashMap.newKeySet();

  /** Runs with so few keys are short, and spent in code that a long run calls only once. */
  private static final long FEW_KEYS_BYTES = 200_000;

  /** The compiler takes a method up after 200 calls, and a login's methods get one call a run. */
  private static final int LOGINS_TO_COMPILE = 250;

  private static final long MOST_LOGIN_NANOS = 8_000_000_000L;

  /** Before a fork's first short run, has the compiler finish with what would disturb it. */
  ReducedTableJoin settled() {
    if (hasFewKeys() && !COMPILED.contains(options.reduce())) {
      long start = System.nanoTime();
      for (int i = 0; i < LOGINS_TO_COMPILE && System.nanoTime() - start < MOST_LOGIN_NANOS; i++) {
        run();
      }
    }
    return this;
  }

  @Override
  public Outcome run() {
    ReadOptions reading =
        ReadOptions.of(List.of("key"), Map.of()).forRows(RowUse.WRITTEN).forJoin(options.type());
    JoinedRowSums sums = new JoinedRowSums();
    long start = System.nanoTime();
    try (TableSource file = TableSource.open(left, Side.LEFT, reading);
        DatabaseSource database =
            (DatabaseSource) TableSource.open(TableName.parse(right), Side.RIGHT, reading);
        StreamedTables tables =
            new StreamedTables(file, database, reading, Runtime.getRuntime().maxMemory())) {
      JoinedCsv csv = JoinedCsv.start(tables.schema(Side.LEFT), tables.schema(Side.RIGHT), sums);
      StreamedJoin.run(tables, options, csv, note -> {});
      long nanos = System.nanoTime() - start;
      COMPILED.add(options.reduce());
      Row cells =
          Row.EMPTY
              .with(Column.REDUCE, database.choice().reducer().name())
              .with(Column.BITS_PER_KEY, database.choice().options().bitsPerKey())
              .with(Column.HASHES, database.choice().options().hashes())
              .with(Column.BYTES_SENT, database.socketBytes());
      return new Outcome(sums.answer(), nanos, () -> cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A later case that does make the compiler work is run again, like any disturbed run. */
  @Override
  public boolean needsWarmUp() {
    return !COMPILED.contains(options.reduce()) || hasFewKeys();
  }

  private boolean hasFewKeys() {
    return left.toFile().length() < FEW_KEYS_BYTES;
  }
}
