package joinlab.filter;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * One byte per probe, turned into the positions of those that passed. It reads eight bytes at a
 * time and then works only for the passes, which are few wherever a filter pays.
 */
public final class PassFlags {
  private static final VarHandle EIGHT =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** A verdict counts the leading zeros of the missing bits: 64, with this bit set, if none is. */
  private static final int PASS_BIT = 6;

  private static final long LOWEST_BITS = 0x0101010101010101L;

  /** Multiplying by this gathers the lowest bits of eight bytes in the top byte. */
  private static final long GATHER = 0x0102040810204080L;

  /** Passes are written so many at a time: more than a group mostly has where a filter pays. */
  private static final int AT_ONCE = 6;

  private PassFlags() {}

  /** Padded, so that it can be read in whole groups. */
  public static byte[] allocate(int probes) {
    return new byte[probes + Long.SIZE];
  }

  public static byte of(long word, long mask) {
    return (byte) Long.numberOfLeadingZeros(mask & ~word);
  }

  public static byte ofLowestBit(long bits) {
    return (byte) (bits << PASS_BIT);
  }

  /** Where a word must hold a bit for {@link #ofBit} to find it. */
  public static long placeOfBit(long bit) {
    return 1L << (bit + PASS_BIT);
  }

  /** Such a word with each bit at its own number. */
  public static long inOrder(long word) {
    return Long.rotateRight(word, PASS_BIT);
  }

  /** The verdict on one of a word's 64 bits, in one instruction. */
  public static byte ofBit(long word, int bit) {
    return (byte) Long.rotateRight(word, bit);
  }

  /** Writes {@code from + i} for each of the first {@code count} verdicts that is a pass. */
  public static int select(byte[] verdicts, int from, int count, int[] passed) {
    if (count == 1) {
      // Spark's generated code asks row by row, and a whole group would cost more than the probe.
      passed[0] = from;
      return (verdicts[0] >>> PASS_BIT) & 1;
    }
    Arrays.fill(verdicts, count, count + Long.SIZE, (byte) 0);
    int kept = 0;
    for (int start = 0; start < count; start += Long.SIZE) {
      long passes = group(verdicts, start);
      int end = kept + Long.bitCount(passes);
      if (end + AT_ONCE <= count) {
        writeTooMany(passes, from + start, passed, kept);
      } else {
        for (; passes != 0; passes &= passes - 1) {
          passed[kept++] = from + start + Long.numberOfTrailingZeros(passes);
        }
      }
      kept = end;
    }
    return kept;
  }

  /** Writing past the last pass is quicker than mispredicting which one that is. */
  private static void writeTooMany(long group, int first, int[] passed, int start) {
    long passes = group;
    int at = start;
    do {
      for (int i = 0; i < AT_ONCE; i++) {
        passed[at + i] = first + Long.numberOfTrailingZeros(passes);
        passes &= passes - 1;
      }
      at += AT_ONCE;
    } while (passes != 0);
  }

  private static long group(byte[] verdicts, int start) {
    long passes = 0;
    for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
      long eight = ((long) EIGHT.get(verdicts, start + i) >>> PASS_BIT) & LOWEST_BITS;
      passes |= ((eight * GATHER) >>> (Long.SIZE - Byte.SIZE)) << i;
    }
    return passes;
  }
}
