package joinlab.source.database;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import joinlab.reduce.ReducerChoice;
import joinlab.reduce.Reducers;
import joinlab.relation.KeyColumn;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import joinlab.source.ColumnType;
import joinlab.source.ReadOptions;
import joinlab.source.SoughtKeys;
import joinlab.source.database.dialect.SqlText;
import joinlab.source.key.FirstRowIndex;
import joinlab.source.key.KeyBuilder;
import joinlab.source.key.KeyKind;

/**
 * A join with a CSV file stops where no keys match but for letter case, and needs such a row to see
 * that. So after a scan without a match, the server is asked again without regard to case. A row
 * may then come twice, which does no harm, since it has no partner.
 */
final class CaseDoubt {
  private final RemoteTable table;
  private final SoughtKeys sought;
  private final ReadOptions options;
  private final List<Integer> texts;
  private Optional<FirstRowIndex> index = Optional.empty();
  private boolean stands = true;

  private CaseDoubt(
      RemoteTable table, SoughtKeys sought, ReadOptions options, List<Integer> texts) {
    this.table = table;
    this.sought = sought;
    this.options = options;
    this.texts = texts;
  }

  /** Empty where that stop does not apply. Under other options, a match is not plain to see. */
  static Optional<CaseDoubt> of(RemoteTable table, SoughtKeys sought, ReadOptions options) {
    List<Integer> texts =
        IntStream.range(0, table.keys().size())
            .filter(i -> sought.asRead().keys().get(i) instanceof TextColumn)
            .filter(
                i -> table.columns().get(table.keys().get(i)).kind().type().kind() == KeyKind.TEXT)
            .boxed()
            .toList();
    boolean applies =
        !options.ignoreCase()
            && options.keyKinds().isEmpty()
            && sought.types().contains(ColumnType.UNTYPED)
            && !texts.isEmpty();
    return applies ? Optional.of(new CaseDoubt(table, sought, options, texts)) : Optional.empty();
  }

  boolean stands() {
    return stands;
  }

  /** A row whose texts are a key's may have a partner, which settles it. */
  void see(Table batch) {
    if (!stands) {
      return;
    }
    FirstRowIndex keys =
        index.orElseGet(() -> new FirstRowIndex(texts(sought.asRead()), sought.asRead().rows()));
    index = Optional.of(keys);
    Table rows = texts(batch);
    stands =
        IntStream.range(0, rows.rows())
            .allMatch(row -> keys.find(rows, row) == FirstRowIndex.ABSENT);
  }

  List<Supplier<SqlText>> statements(List<Integer> columns) throws IOException {
    stands = false;
    SentKeys keys = SentKeys.of(table, sought, options, true);
    String reducer = ScanPlan.canFilter(table, keys) ? "bloom" : "semijoin";
    return ScanPlan.of(
            table,
            keys,
            new ReducerChoice(Reducers.REGISTRY.named(reducer), sought.options()),
            columns)
        .statements();
  }

  private Table texts(Table keys) {
    List<KeyColumn> columns =
        texts.stream().<KeyColumn>map(i -> KeyBuilder.asText(keys.keys().get(i))).toList();
    return new Table(columns, keys.nulls(), keys.tags(), keys.payload());
  }
}
