package joinlab.source.parquet.page;

import java.util.Arrays;

/**
 * Parquet's mix of repeated and bit-packed runs, in which levels and dictionary numbers are stored.
 * The library's coder makes a call for every value, where this one takes an array at a time.
 */
public final class PackedRuns {
  /** Values are packed in groups of this many. */
  private static final int GROUP = 8;

  private final byte[] bytes;
  private final int end;
  private final int width;
  private int nextRun;
  private long leftInRun;
  private boolean packed;
  private int repeated;
  private long bit;

  /** Reads from an array with {@link Bytes#SLACK}. */
  PackedRuns(byte[] bytes, int from, int end, int width) {
    ParquetFault.require(width >= 0 && width <= Integer.SIZE, "a page's bit width is impossible");
    this.bytes = bytes;
    this.nextRun = from;
    this.end = end;
    this.width = width;
  }

  /** The bits that the numbers up to this one need. */
  public static int width(int largest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
  }

  /** Writes one run, which is a repeated one if all values are equal. */
  public static void write(int[] values, int count, int width, Bytes out) {
    int differences = 0;
    for (int i = 0; i < count; i++) {
      differences |= values[i] ^ values[0];
    }
    if (differences == 0) {
      writeHeader(count << 1, out);
      out.putInt(values[0]);
      out.setSize(out.size() - Integer.BYTES + bytesOf(width));
      return;
    }
    int groups = (count + GROUP - 1) / GROUP;
    writeHeader(groups << 1 | 1, out);
    int runEnd = out.size() + groups * width;
    pack(values, count, width, out);
    while (out.size() < runEnd) {
      out.put(0);
    }
  }

  /** Writes the values' bits alone, lowest first, up to a whole byte. */
  public static void pack(int[] values, int count, int width, Bytes out) {
    long word = 0;
    int filled = 0;
    for (int i = 0; i < count; i++) {
      word |= (long) values[i] << filled;
      filled += width;
      if (filled >= Integer.SIZE) {
        out.putInt((int) word);
        word >>>= Integer.SIZE;
        filled -= Integer.SIZE;
      }
    }
    out.putInt((int) word);
    out.setSize(out.size() - Integer.BYTES + bytesOf(filled));
  }

  /** Passes over the next values only if all lie in one run of this value. */
  boolean skipsRunOf(int value, int count) {
    if (leftInRun == 0) {
      startRun();
    }
    boolean skips = !packed && repeated == value && leftInRun >= count;
    leftInRun -= skips ? count : 0;
    return skips;
  }

  void read(int[] into, int count) {
    for (int done = 0; done < count; ) {
      if (leftInRun == 0) {
        startRun();
      }
      int taken = (int) Math.min(leftInRun, count - done);
      if (packed) {
        unpack(into, done, done + taken);
      } else {
        Arrays.fill(into, done, done + taken, repeated);
      }
      leftInRun -= taken;
      done += taken;
    }
  }

  private void unpack(int[] into, int from, int to) {
    long mask = (1L << width) - 1;
    long at = bit;
    bit += (long) (to - from) * width;
    ParquetFault.require(bit <= (long) end * Byte.SIZE, "a page ends before its last value");
    for (int i = from; i < to; i++, at += width) {
      into[i] = (int) (Bytes.longAt(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
    }
  }

  private void startRun() {
    ParquetFault.require(nextRun < end, "a page ends before its last value");
    long header = 0;
    int shift = 0;
    do {
      header |= (bytes[nextRun] & 0x7FL) << shift;
      shift += 7;
    } while (bytes[nextRun++] < 0 && shift < Integer.SIZE);
    packed = (header & 1) == 1;
    leftInRun = (header >>> 1) * (packed ? GROUP : 1);
    bit = (long) nextRun * Byte.SIZE;
    repeated = (int) (Bytes.longAt(bytes, nextRun) & ((1L << width) - 1));
    nextRun = (int) Math.min(end, nextRun + (packed ? (header >>> 1) * width : bytesOf(width)));
  }

  private static void writeHeader(int header, Bytes out) {
    int rest = header;
    for (; rest > 0x7F; rest >>>= 7) {
      out.put(rest | 0x80);
    }
    out.put(rest);
  }

  private static int bytesOf(int bits) {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }
}
