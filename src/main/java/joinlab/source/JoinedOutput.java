package joinlab.source;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import joinlab.io.AtomicFile;
import joinlab.io.TableOutput;
import joinlab.kernel.RowOutput;
import joinlab.source.csv.JoinedCsv;
import joinlab.source.parquet.write.JoinedParquet;

/** Writes a join's rows in the format that the file's name promises. */
public final class JoinedOutput {
  private JoinedOutput() {}

  /**
   * Runs the join into the file, which appears only if it succeeds. A sink must be done with its
   * rows when {@code accept} returns, since a streamed table's payload then moves on.
   *
   * @param left the columns in LEFT's payload; either side may have none
   * @param order as {@link TableFiles#order}
   */
  public static void write(
      Path file, Schema left, Schema right, List<Integer> order, Consumer<RowOutput> join) {
    if (!TableOutput.isParquet(file)) {
      TableOutput.write(
          file, out -> join.accept(JoinedCsv.start(left, right, ReorderedCsv.of(order, out))));
      return;
    }
    AtomicFile.write(
        file,
        out -> {
          JoinedParquet parquet = new JoinedParquet(left, right, order, out);
          join.accept(parquet);
          parquet.finish();
        });
  }
}
