package joinlab.filter.exact;

import java.util.function.Supplier;

/** Decodes {@link PackedKeys} from pieces, which may be cut anywhere, as far as it is asked to. */
final class PackedKeyReader {
  private final BitInput in;
  private final long[] keys;
  private final boolean bitmap;
  private int count;

  /** In a bitmap, the key that the next bit stands for. */
  private long next;

  /** Waits for the header. */
  PackedKeyReader(Supplier<byte[]> pieces) {
    byte[] first = pieces.get();
    in = new BitInput(first, pieces, PackedKeys.PARAMETER_BITS + PackedKeys.BLOCK * Long.SIZE);
    long header = first.length == 0 ? 0 : in.awaitAndTake(Integer.SIZE);
    keys = new long[(int) (header / 2)];
    bitmap = header % 2 == 1;
    if (keys.length > 0) {
      keys[count++] = in.awaitAndTake(Long.SIZE);
      next = keys[0] + 1;
    }
  }

  /** Room for all keys, filled as far as they have been read. */
  long[] keys() {
    return keys;
  }

  /** Reads at least all keys up to this one, and returns how many have been read. */
  int readThrough(long key) {
    while (count < keys.length && keys[count - 1] < key) {
      if (bitmap) {
        readWord();
      } else {
        readBlock();
      }
    }
    return count;
  }

  private void readWord() {
    int size = in.awaitSome();
    int at = count;
    for (long bits = in.take(size); bits != 0; bits &= bits - 1) {
      keys[at++] = next + Long.numberOfTrailingZeros(bits);
    }
    count = at;
    next += size;
  }

  private void readBlock() {
    int to = Math.min(count + PackedKeys.BLOCK, keys.length);
    do {
      in.mark();
      in.takeGaps(keys, count, to, (int) in.take(PackedKeys.PARAMETER_BITS));
    } while (in.rewindIfOverrun());
    count = to;
  }
}
