package joinlab.stream;

import java.util.concurrent.atomic.LongAdder;
import joinlab.kernel.PairSink;
import joinlab.kernel.RowOutput;
import joinlab.relation.Table;

/** Adds up the time that all workers spend writing rows. */
public final class TimedOutput implements RowOutput {
  private final RowOutput output;
  private final LongAdder nanos = new LongAdder();

  public TimedOutput(RowOutput output) {
    this.output = output;
  }

  public long nanos() {
    return nanos.sum();
  }

  @Override
  public PairSink open(Table left, Table right) {
    PairSink sink = output.open(left, right);
    return new PairSink() {
      @Override
      public void accept(int[] leftRows, int[] rightRows, int count) {
        long start = System.nanoTime();
        sink.accept(leftRows, rightRows, count);
        nanos.add(System.nanoTime() - start);
      }

      @Override
      public void finish() {
        long start = System.nanoTime();
        sink.finish();
        nanos.add(System.nanoTime() - start);
      }
    };
  }
}
