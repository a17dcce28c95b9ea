package joinlab.source.database.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import joinlab.relation.KeyColumn;

/**
 * A probe by the CRC-32 of a key's text, which is MariaDB's cheapest hash. Salted checksums would
 * collide together, so each probe multiplies the one checksum modulo a prime.
 *
 * @param factor below 2^31, so that the product fits a signed integer
 */
record ChecksumProbe(List<KeyOperand> operands, long factor, long bits) implements BitProbe {
  /** The first prime above every checksum. */
  private static final long PRIME = (1L << 32) + 15;

  @Override
  public long bit(List<KeyColumn> keys, int row) {
    CRC32 checksum = new CRC32();
    for (int i = 0; i < keys.size(); i++) {
      if (i > 0) {
        checksum.update(0);
      }
      checksum.update(keys.get(i).text(row).getBytes(UTF_8));
    }
    return checksum.getValue() * factor % PRIME % bits;
  }

  /** The server reads a parameter where it lies, but would copy a variable for each row. */
  @Override
  public String condition() {
    String texts = operands.stream().map(KeyOperand::text).collect(Collectors.joining(", x'00', "));
    String key = operands.size() == 1 ? texts : "concat(" + texts + ")";
    String hash = "crc32(" + key + ") * " + factor + " % " + PRIME;
    // The vector has whole bytes, so the place in a byte needs no division by its size.
    return "ascii(substring(?, ("
        + hash
        + " % "
        + bits
        + " >> 3) + 1, 1)) >> ("
        + hash
        + " & 7) & 1";
  }
}
