package joinlab.partition.sample;

import joinlab.relation.wire.WireReader;
import joinlab.relation.wire.WireWriter;

/**
 * What a small histogram kept of some rows.
 *
 * @param seenRows all the rows that it saw
 * @param hits for each code, at most its rows among them
 */
public record FrequentKeys(int seenRows, long[] codes, int[] hits) {
  public static FrequentKeys read(WireReader in) {
    return new FrequentKeys(in.smallNumber(), in.words(), in.numbers());
  }

  public void write(WireWriter out) {
    out.number(seenRows).words(codes).numbers(hits);
  }
}
