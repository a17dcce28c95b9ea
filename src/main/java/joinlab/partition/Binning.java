package joinlab.partition;

import joinlab.relation.wire.WireReader;
import joinlab.relation.wire.WireWriter;

/** An immutable function from key codes to bins, the units that plans count and assign. */
public sealed interface Binning permits EvenBins, RangeBins, HeavyKeyBins, MergedBins {
  /** A bin's number fits a char. */
  int MAX_BINS = 1 << 16;

  /** Up to so many bins, the pages that a scatter writes all keep their addresses close at hand. */
  int DIRECT_BINS = 384;

  int bins();

  /** Writes the bins of {@code count} codes to {@code bins}, from {@code at} on. */
  void assign(long[] codes, int from, int count, char[] bins, int at);

  /** Writes a letter for the kind, then what {@link #read} needs. */
  void write(WireWriter out);

  static Binning read(WireReader in) {
    return switch (in.smallNumber()) {
      case EvenBins.KIND -> EvenBins.readBody(in);
      case RangeBins.KIND -> new RangeBins(in.words());
      case HeavyKeyBins.KIND -> new HeavyKeyBins(EvenBins.readBody(in), in.words());
      case MergedBins.KIND -> new MergedBins(read(in), in.numbers(), in.smallNumber());
      default -> throw new IllegalArgumentException("not a binning");
    };
  }
}
