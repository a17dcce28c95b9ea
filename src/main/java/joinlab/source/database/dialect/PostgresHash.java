package joinlab.source.database.dialect;

import static java.lang.Integer.rotateLeft;

import java.util.List;
import joinlab.relation.KeyColumn;
import joinlab.relation.LongColumn;
import joinlab.relation.TextColumn;

/**
 * A probe by PostgreSQL's own hash, a variant of Jenkins's lookup3, which costs the server one call
 * and cannot change between versions, because hash partitions are stored by it. Each column's hash
 * seeds the next. An integer goes in as the seed, since the server folds a hashed one to 32 bits.
 */
final class PostgresHash implements BitProbe {
  private static final int START = 0x9E3779B9 + 3923095;
  private static final int BLOCK_BYTES = 3 * Integer.BYTES;

  private final List<KeyOperand> operands;
  private final int index;
  private final int salt;
  private final long bits;
  private int a;
  private int b;
  private int c;

  PostgresHash(List<KeyOperand> operands, int index, int salt, long bits) {
    this.operands = operands;
    this.index = index;
    this.salt = salt;
    this.bits = bits;
  }

  @Override
  public long bit(List<KeyColumn> keys, int row) {
    long hash = salt;
    for (int i = 0; i < keys.size(); i++) {
      if (keys.get(i) instanceof LongColumn integers) {
        start(Integer.BYTES, i == 0 ? integers.values()[row] : integers.values()[row] ^ hash);
        a += salt;
        hash = finish();
      } else {
        TextColumn texts = (TextColumn) keys.get(i);
        hash = hash(texts.bytes(), texts.offsets()[row], texts.offsets()[row + 1], hash);
      }
    }
    return Math.abs(hash % bits);
  }

  /** The subquery has the vector decoded once, and not for each row. */
  @Override
  public String condition() {
    String hash = Integer.toString(salt);
    for (int i = 0; i < operands.size(); i++) {
      KeyOperand key = operands.get(i);
      hash =
          key.kind() == ValueKind.INTEGER
              ? "hashint4extended("
                  + salt
                  + ", "
                  + key.value()
                  + (i == 0 ? ")" : " # " + hash + ")")
              : "hashtextextended(" + key.text() + ", " + hash + ")";
    }
    String vector = "(select decode(" + CopyCursor.parameter(index) + ", 'hex'))";
    return "get_bit(" + vector + ", abs(" + hash + " % " + bits + ")) = 1";
  }

  /** As {@code hashtextextended} on a little-endian server. */
  long hash(byte[] text, int from, int to, long seed) {
    start(to - from, seed);
    int at = from;
    for (; to - at >= BLOCK_BYTES; at += BLOCK_BYTES) {
      a += word(text, at, to);
      b += word(text, at + Integer.BYTES, to);
      c += word(text, at + 2 * Integer.BYTES, to);
      mix();
    }
    a += word(text, at, to);
    b += word(text, at + Integer.BYTES, to);
    c += word(text, at + 2 * Integer.BYTES, to) << Byte.SIZE;
    return finish();
  }

  private static int word(byte[] text, int at, int end) {
    int word = 0;
    for (int i = Math.min(at + Integer.BYTES, end) - 1; i >= at; i--) {
      word = word << Byte.SIZE | (text[i] & 0xFF);
    }
    return word;
  }

  private void start(int length, long seed) {
    a = START + length;
    b = a;
    c = a;
    if (seed != 0) {
      a += (int) (seed >>> Integer.SIZE);
      b += (int) seed;
      mix();
    }
  }

  private void mix() {
    mix(4, 6, 8);
    mix(16, 19, 4);
  }

  private void mix(int first, int second, int third) {
    a = (a - c) ^ rotateLeft(c, first);
    c += b;
    b = (b - a) ^ rotateLeft(a, second);
    a += c;
    c = (c - b) ^ rotateLeft(b, third);
    b += a;
  }

  private long finish() {
    c = (c ^ b) - rotateLeft(b, 14);
    a = (a ^ c) - rotateLeft(c, 11);
    b = (b ^ a) - rotateLeft(a, 25);
    c = (c ^ b) - rotateLeft(b, 16);
    a = (a ^ c) - rotateLeft(c, 4);
    b = (b ^ a) - rotateLeft(a, 14);
    c = (c ^ b) - rotateLeft(b, 24);
    return (long) b << Integer.SIZE | Integer.toUnsignedLong(c);
  }
}
