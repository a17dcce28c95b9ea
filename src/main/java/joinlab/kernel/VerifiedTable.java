package joinlab.kernel;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import joinlab.relation.KeyColumn;
import joinlab.relation.Run;
import joinlab.relation.Table;
import joinlab.relation.TextColumn;
import org.jspecify.annotations.Nullable;

/**
 * A hash table for keys whose codes are hashes. The rows carry their row numbers, and a probe is
 * compared in full with one row of its group, which is enough once the build has checked that each
 * group holds one key.
 */
final class VerifiedTable implements JoinTable {
  private static final long UNKNOWN_KEY = -1;

  private final HashTable table;
  private final Table built;
  private final Table probing;

  /** Filled only if two built keys share a code; it then gives each key a code of its own. */
  private final Map<List<String>, Long> dictionary;

  VerifiedTable(HashTable table, Table built, Table probing) {
    this(table, built, probing, new HashMap<>());
  }

  private VerifiedTable(
      HashTable table, Table built, Table probing, Map<List<String>, Long> dictionary) {
    this.table = table;
    this.built = built;
    this.probing = probing;
    this.dictionary = dictionary;
  }

  void build(List<Run> runs, Scratch scratch) {
    table.build(runs, scratch);
    Groups groups = table.groups();
    if (groups != null && mixesKeys(groups)) {
      for (Run run : runs) {
        for (int i = run.from(); i < run.to(); i++) {
          dictionary.putIfAbsent(key(built, run.values()[i]), (long) dictionary.size());
        }
      }
      table.build(runs.stream().map(run -> recode(built, run)).toList(), scratch);
    }
  }

  @Override
  public boolean lookUp(Run batch, Scratch scratch) {
    if (!dictionary.isEmpty()) {
      return table.lookUp(recode(probing, batch), scratch);
    }
    boolean oneEach = table.lookUp(batch, scratch);
    int[] found = scratch.found;
    int hits = batch.size();
    if (oneEach) {
      System.arraycopy(batch.values(), batch.from(), scratch.rows, 0, hits);
    } else {
      hits = listHits(batch, scratch);
    }
    if (built.sameKeys(oneEach ? found : scratch.places, probing, scratch.rows, hits)) {
      return oneEach;
    }
    for (int i = 0; i < batch.size(); i++) {
      int row = batch.values()[batch.from() + i];
      if (found[i] != ABSENT && !built.sameKey(representative(found[i]), probing, row)) {
        found[i] = ABSENT;
      }
    }
    return false;
  }

  @Override
  public void locate(Run batch, Scratch scratch) {
    table.locate(batch, scratch);
  }

  @Override
  public int places() {
    return table.places();
  }

  @Override
  public JoinTable probedBy(Table other) {
    return new VerifiedTable(table, built, other, dictionary);
  }

  @Override
  public @Nullable Groups groups() {
    return table.groups();
  }

  /** Lists the rows whose code was found, each with one built row of that code. */
  private int listHits(Run batch, Scratch scratch) {
    int[] found = scratch.found;
    int[] rows = batch.values();
    int from = batch.from();
    int count = batch.size();
    int hits = 0;
    for (int i = 0; i < count; i++) {
      scratch.places[hits] = found[i];
      scratch.rows[hits] = rows[from + i];
      hits += JoinTable.isFound(found[i]);
    }
    for (int k = 0; groups() != null && k < hits; k++) {
      scratch.places[k] = representative(scratch.places[k]);
    }
    return hits;
  }

  private boolean mixesKeys(Groups groups) {
    int[] rows = groups.values();
    for (int index = 0; index < groups.count(); index++) {
      int start = groups.start(Groups.index(index));
      for (int i = start + 1; i < groups.end(Groups.index(index)); i++) {
        if (!built.sameKey(rows[start], built, rows[i])) {
          return true;
        }
      }
    }
    return false;
  }

  private Run recode(Table source, Run run) {
    int count = run.size();
    long[] codes = new long[count];
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = run.values()[run.from() + i];
      codes[i] = dictionary.getOrDefault(key(source, rows[i]), UNKNOWN_KEY);
    }
    return new Run(codes, rows, 0, count);
  }

  private static List<String> key(Table source, int row) {
    return source.keys().stream().map(column -> spell(column, row)).toList();
  }

  /** One character for each byte, since keys from Spark are not UTF-8. */
  private static String spell(KeyColumn column, int row) {
    return column instanceof TextColumn texts
        ? new String(
            texts.bytes(), texts.offsets()[row], texts.length(row), StandardCharsets.ISO_8859_1)
        : column.text(row);
  }
}
