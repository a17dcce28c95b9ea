package joinlab.source.database;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import joinlab.filter.FilterShape;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.ReducerOptions;
import joinlab.relation.BadInputException;
import joinlab.relation.Hashing;
import joinlab.relation.KeyColumn;
import joinlab.relation.TextColumn;
import joinlab.source.database.dialect.BitProbe;
import joinlab.source.database.dialect.DatabaseDialect;
import joinlab.source.database.dialect.SqlText;

/**
 * The statements by which a reducer runs inside a database. No row passes two of them. The Bloom
 * filter is partitioned, with a vector for each hash, so that each is one parameter and sent once.
 *
 * @param statements each is made when its turn comes, since together they hold all keys
 */
public record ScanPlan(
    ReducerChoice choice, List<Supplier<SqlText>> statements, Optional<FilterShape> shape) {
  /**
   * A server pays for each probe, and stops at the first that fails. At this size a row without a
   * partner takes 1.3 probes, and 0.24% of such rows pass.
   */
  private static final double DEFAULT_BITS_PER_KEY = 16;

  private static final int DEFAULT_HASHES = 4;

  /** More gain nothing at any size that is worth sending. */
  private static final int MOST_CHOSEN_HASHES = 16;

  /** A value's length, type and quotes in a list, or an integer's digits. */
  private static final int VALUE_BYTES = 21;

  public static ScanPlan whole(RemoteTable table, List<Integer> columns) {
    SqlText all = new SqlText(table.select(columns, table.from()));
    return new ScanPlan(ReducerChoice.NONE, List.of(() -> all), Optional.empty());
  }

  public static ScanPlan of(
      RemoteTable table, SentKeys keys, ReducerChoice choice, List<Integer> columns)
      throws IOException {
    String name = choice.reducer().name();
    if (!List.of("none", "semijoin", "fetch", "bloom").contains(name)) {
      throw new BadInputException(
          "--reduce " + name + ": a database runs none, semijoin, fetch and bloom");
    }
    if (choice.isNone() || !keys.restricts()) {
      return whole(table, columns);
    }
    String where = table.select(columns, table.from()) + " where ";
    long mostBytes = table.ask(table.dialect()::mostBytes);
    if (name.equals("bloom")) {
      if (!canFilter(table, keys)) {
        throw new BadInputException(
            "--reduce bloom: the dialect "
                + table.dialect().name()
                + " has no filter; give --reduce semijoin");
      }
      FilterShape shape = shape(choice.options(), keys.size(), mostBytes);
      String before = where + keys.judged().map(judged -> "not (" + judged + ") or ").orElse("");
      return new ScanPlan(
          choice,
          List.of(() -> filter(table.dialect(), keys, shape).between(before, "")),
          Optional.of(shape));
    }
    boolean byIndex = name.equals("fetch");
    int longest =
        Math.min(
            table.dialect().mostValues() / keys.columns().size(),
            byIndex ? choice.options().fetchBatch() : Integer.MAX_VALUE);
    String after = keys.judged().map(judged -> " and " + judged).orElse("");
    List<Supplier<SqlText>> statements = new ArrayList<>();
    for (int next = 0; next < keys.size(); ) {
      int from = next;
      int to = listEnd(keys, from, longest, mostBytes);
      statements.add(
          () ->
              table
                  .dialect()
                  .among(keys.operands(), keys.columns(), from, to, byIndex)
                  .between(where, after));
      next = to;
    }
    keys.judged()
        .ifPresent(judged -> statements.add(() -> new SqlText(where + "not (" + judged + ")")));
    return new ScanPlan(choice, statements, Optional.empty());
  }

  public static boolean canFilter(RemoteTable table, SentKeys keys) {
    return table.dialect().probe(keys.operands(), 0, 1, Byte.SIZE).isPresent();
  }

  /** The share of the rows without a partner that pass a filter of so many keys. */
  public static double falsePositiveRate(FilterShape shape, long keys) {
    double setShare = -Math.expm1(keys * Math.log1p(-(double) shape.hashes() / shape.bits()));
    return Math.pow(setShare, shape.hashes());
  }

  /** A filter that the server would not take in one statement is made smaller. */
  public static FilterShape shape(ReducerOptions options, long keys, long mostBytes) {
    long wanted =
        options.bits().orElse(Math.round(options.bitsPerKey().orElse(DEFAULT_BITS_PER_KEY) * keys));
    long bits = Math.min(wanted, mostBytes * Byte.SIZE);
    long best = Math.round(Math.log(2) * bits / Math.max(keys, 1));
    int hashes =
        options
            .hashes()
            .orElse(
                (int)
                    Math.max(
                        1,
                        Math.min(best, options.isSized() ? MOST_CHOSEN_HASHES : DEFAULT_HASHES)));
    long vectorBytes = Math.max(1, Math.round((double) bits / hashes / Byte.SIZE));
    return new FilterShape(vectorBytes * Byte.SIZE * hashes, hashes, options.seed());
  }

  private static SqlText filter(DatabaseDialect dialect, SentKeys keys, FilterShape shape) {
    long bits = shape.bits() / shape.hashes();
    List<BitProbe> probes =
        IntStream.range(0, shape.hashes())
            .mapToObj(i -> dialect.probe(keys.operands(), i, salt(shape, i), bits).orElseThrow())
            .toList();
    return new SqlText(
        probes.stream().map(BitProbe::condition).collect(Collectors.joining(" and ")),
        probes.parallelStream().<Object>map(probe -> vector(probe, keys, bits)).toList());
  }

  /** Of 31 bits, with the highest set. */
  private static int salt(FilterShape shape, int hash) {
    return (int) (Hashing.random(shape.seed(), hash) >>> 34) | 1 << 30;
  }

  private static byte[] vector(BitProbe probe, SentKeys keys, long bits) {
    byte[] vector = new byte[(int) (bits / Byte.SIZE)];
    List<KeyColumn> columns = keys.columns();
    for (int row = keys.size() - 1; row >= 0; row--) {
      long bit = probe.bit(columns, row);
      vector[(int) (bit >>> 3)] |= (byte) (1 << (bit & 7));
    }
    return vector;
  }

  private static int listEnd(SentKeys keys, int from, int longest, long mostBytes) {
    int last = (int) Math.min(keys.size(), (long) from + longest);
    long bytes = 0;
    for (int row = from; row < last; row++) {
      for (KeyColumn column : keys.columns()) {
        bytes += VALUE_BYTES + (column instanceof TextColumn texts ? texts.length(row) : 0);
      }
      if (bytes > mostBytes && row > from) {
        return row;
      }
    }
    return last;
  }
}
