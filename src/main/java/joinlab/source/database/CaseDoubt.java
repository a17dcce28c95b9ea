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
  private Optional<FirstRowIndex> index = Optional.empty();
  private boolean stands = true;

  private CaseDoubt(RemoteTable table, SoughtKeys sought, ReadOptions options) {
    this.table = table;
    this.sought = sought;
    this.options = options;
  }

  /** Empty where that stop does not apply. Under other options, a match is not plain to see. */
  static Optional<CaseDoubt> of(RemoteTable table, SentKeys keys, ReadOptions options) {
    SoughtKeys sought = keys.sought();
    boolean applies =
        !options.ignoreCase()
            && options.keyKinds().isEmpty()
            && sought.types().contains(ColumnType.UNTYPED)
            && IntStream.range(0, table.keys().size())
                .anyMatch(
                    i ->
                        sought.compared().keys().get(i) instanceof TextColumn
                            && table.columns().get(table.keys().get(i)).kind().type().kind()
                                == KeyKind.TEXT);
    return applies ? Optional.of(new CaseDoubt(table, sought, options)) : Optional.empty();
  }

  boolean stands() {
    return stands;
  }

  void see(Table batch) {
    if (!stands) {
      return;
    }
    if (index.isEmpty()) {
      index = Optional.of(new FirstRowIndex(asText(sought.compared()), sought.compared().rows()));
    }
    Table keys = asText(batch);
    stands =
        IntStream.range(0, keys.rows())
            .allMatch(row -> index.orElseThrow().find(keys, row) == FirstRowIndex.ABSENT);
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

  private static Table asText(Table keys) {
    List<KeyColumn> texts = keys.keys().stream().<KeyColumn>map(KeyBuilder::asText).toList();
    return new Table(texts, keys.nulls(), keys.tags(), keys.payload());
  }
}
