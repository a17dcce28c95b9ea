package joinlab.source.key;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import joinlab.relation.Table;
import joinlab.source.RowBatch;
import joinlab.source.notation.Notation;

/**
 * A few keys and counts from which the key rules decide as they would from all of a streamed table.
 * Each role, such as "no number", is played by the first row that fits it. Any thread may add.
 */
final class KeyWitnesses {
  private record Witness(long position, int row, List<String> key) {}

  private static final class Strays {
    long all;
    long words;
  }

  private final LoadedTable streamed;
  private final Map<List<Object>, Witness> byRole = new HashMap<>();
  private final Map<List<Object>, Strays> strays = new HashMap<>();
  private long rows;
  private long keyedRows;

  /** Takes the table's name and types from {@code streamed}. */
  KeyWitnesses(LoadedTable streamed) {
    this.streamed = streamed;
  }

  synchronized void offer(List<Object> role, RowBatch batch, int row) {
    Witness known = byRole.get(role);
    if (known == null || batch.position() < known.position) {
      byRole.put(role, new Witness(batch.position(), row, KeyColumns.key(batch.keys(), row)));
    }
  }

  synchronized void count(RowBatch batch) {
    rows += batch.rows();
    keyedRows += batch.keyedRows();
  }

  void count(int column, ParsedKeys reading) {
    count(column, reading.notation(), reading.strays().cardinality(), reading.words());
  }

  synchronized void count(int column, Notation notation, long all, long words) {
    Strays tally = strays.computeIfAbsent(List.of(column, notation), unseen -> new Strays());
    tally.all += all;
    tally.words += words;
  }

  /** The witnesses, in the order of the files. */
  synchronized LoadedTable table() {
    Table table =
        KeyColumns.table(
            byRole.values().stream()
                .sorted(Comparator.comparingLong(Witness::position).thenComparing(Witness::row))
                .map(Witness::key)
                .toList(),
            streamed.keyTypes().size());
    return new LoadedTable(
        streamed.name(),
        table,
        streamed.semicolons(),
        streamed.keyTypes(),
        new ColumnReadings(table, this::isText));
  }

  private synchronized boolean isText(int column, Notation notation) {
    Strays tally = strays.get(List.of(column, notation));
    return tally != null && ParsedKeys.isText(tally.words, tally.all, rows, keyedRows);
  }
}
