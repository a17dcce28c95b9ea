package joinlab.exchange;

import java.util.Arrays;
import java.util.List;
import joinlab.partition.sample.KeyIndex;
import joinlab.partition.track.KeyReport;
import joinlab.partition.track.KeyRoutes;
import joinlab.relation.Run;
import joinlab.relation.Side;

/**
 * One worker's rows of the keys that one tracker looks after.
 *
 * @param sections the rows, cut as the report is
 * @param keyOfRow each row's place in the report, section after section
 */
record HeldKeys(List<HashedBatches> sections, KeyReport report, int[] keyOfRow) {
  static HeldKeys of(List<HashedBatches> sections, KeyIndex index, Buffers buffers) {
    int size = sections.stream().mapToInt(section -> Run.size(section.runs())).sum();
    int[] starts = new int[sections.size() + 1];
    long[] codes = buffers.longs(size);
    int[] rows = buffers.ints(size);
    int[] keyOfRow = buffers.ints(size);
    int row = 0;
    for (int section = 0; section < sections.size(); section++) {
      int first = starts[section];
      int most = Run.size(sections.get(section).runs());
      index.clear(most);
      Arrays.fill(rows, first, first + most, 0);
      for (Run run : sections.get(section)) {
        for (int i = run.from(); i < run.to(); i++) {
          int key = first + index.add(run.codes()[i]);
          codes[key] = run.codes()[i];
          rows[key]++;
          keyOfRow[row++] = key;
        }
      }
      starts[section + 1] = first + index.size();
    }
    return new HeldKeys(sections, new KeyReport(starts, codes, rows), keyOfRow);
  }

  /**
   * The same rows once the tracker has answered.
   *
   * @param bucketsByWorker a row from the tracker's n-th bucket goes to its destination's n-th
   */
  Routed routed(int worker, KeyRoutes routes, int[][] bucketsByWorker) {
    return new Routed(this, worker, routes, routes.routeOfKey(report.size()), bucketsByWorker);
  }

  /** Rows that know their destinations. */
  record Routed(
      HeldKeys held, int worker, KeyRoutes routes, int[] routeOfKey, int[][] bucketsByWorker) {
    /** Adds one side's rows, with their copies, to the counts of their new buckets. */
    void count(Side side, int[] counts) {
      int[] starts = held.report.starts();
      int[] rows = held.report.rows();
      for (int section = side.of(0, 1); section < held.sections.size(); section += 2) {
        int home = bucketsByWorker[worker][section / 2];
        for (int key = starts[section]; key < starts[section + 1]; key++) {
          int at = routeOfKey[key];
          if (at == KeyRoutes.STAYS) {
            counts[home] += rows[key];
            continue;
          }
          do {
            counts[bucketsByWorker[routes.destination(at)][section / 2]] += rows[key];
          } while (routes.continues(at++));
        }
      }
    }

    /** Copies them to where the cursors of their new buckets stand. */
    void copy(Side side, int[] cursors, Run into) {
      int row = 0;
      for (int section = 0; section < held.sections.size(); section++) {
        HashedBatches rows = held.sections.get(section);
        if (section % 2 != side.of(0, 1)) {
          row += Run.size(rows.runs());
          continue;
        }
        for (Run run : rows) {
          copy(run, row, section / 2, cursors, into);
          row += run.size();
        }
      }
    }

    private void copy(Run run, int firstRow, int nth, int[] cursors, Run into) {
      int[] keyOfRow = held.keyOfRow;
      for (int i = run.from(), row = firstRow; i < run.to(); i++, row++) {
        int at = routeOfKey[keyOfRow[row]];
        boolean stays = at == KeyRoutes.STAYS;
        do {
          int place = cursors[bucketsByWorker[stays ? worker : routes.destination(at)][nth]]++;
          into.codes()[place] = run.codes()[i];
          into.values()[place] = run.values()[i];
        } while (!stays && routes.continues(at++));
      }
    }
  }
}
