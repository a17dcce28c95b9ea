package joinlab.kernel;

import joinlab.relation.Answer;
import joinlab.relation.Table;
import org.jspecify.annotations.Nullable;

/** Counts one worker's output and computes its digest, pair by pair. */
public final class DigestSink implements PairSink {
  private final int @Nullable [] leftTags;
  private final int @Nullable [] rightTags;
  private final PairSink next;
  private long rows;
  private long digest;

  private DigestSink(int @Nullable [] leftTags, int @Nullable [] rightTags, PairSink next) {
    this.leftTags = leftTags;
    this.rightTags = rightTags;
    this.next = next;
  }

  /** For rows that carry their tags. */
  public static DigestSink ofTags() {
    return new DigestSink(null, null, DISCARD);
  }

  /** For rows that carry their numbers in these tables; the pairs go on to {@code next}. */
  public static DigestSink ofRows(Table left, Table right, PairSink next) {
    return new DigestSink(left.tags(), right.tags(), next);
  }

  @Override
  public void accept(int[] left, int[] right, int count) {
    rows += count;
    // The kernel never mixes pairs and lone rows in one batch.
    if (right[0] == NO_PARTNER) {
      digest += sum(left, leftTags, count);
    } else if (left[0] == NO_PARTNER) {
      digest += sum(right, rightTags, count);
    } else if (leftTags == null || rightTags == null) {
      digest += products(left, right, count);
    } else {
      digest += products(left, leftTags, right, rightTags, count);
    }
    next.accept(left, right, count);
  }

  @Override
  public void finish() {
    next.finish();
  }

  public Answer answer() {
    return new Answer(rows, digest);
  }

  private static long sum(int[] values, int @Nullable [] tags, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += tags == null ? values[i] : tags[values[i]];
    }
    return sum;
  }

  /** Two at a time, since each addition to the sum must wait for the last. */
  private static long products(int[] left, int[] right, int count) {
    long sum = count % 2 == 0 ? 0 : (long) left[count - 1] * right[count - 1];
    for (int i = 0; i < count - 1; i += 2) {
      sum += (long) left[i] * right[i] + (long) left[i + 1] * right[i + 1];
    }
    return sum;
  }

  private static long products(
      int[] left, int[] leftTags, int[] right, int[] rightTags, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += (long) leftTags[left[i]] * rightTags[right[i]];
    }
    return sum;
  }
}
