package joinlab.source.parquet.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import joinlab.source.parquet.page.Bytes;

/** Parquet's strings are any bytes, but the text that JoinLab writes is UTF-8. */
public final class CellText {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private CellText() {}

  /** The text, or else {@code \x} and the bytes in hexadecimal, as PostgreSQL writes them. */
  public static String of(byte[] value, int at, int length) {
    String text = new String(value, at, length, UTF_8);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    byte[] again = text.getBytes(UTF_8);
    return Arrays.equals(again, 0, again.length, value, at, at + length)
        ? text
        : "\\x" + HexFormat.of().formatHex(value, at, at + length);
  }

  /** As a field of CSV, where the empty string is two quotes. */
  public static void writeField(byte[] value, int at, int length, Bytes out) {
    long special = 0;
    long seen = 0;
    for (int done = 0; done < length; done += Long.BYTES) {
      long word = Bytes.longAt(value, at + done);
      word &= -1L >>> (Byte.SIZE * Math.max(0, done + Long.BYTES - length));
      seen |= word;
      special |= marks(word, ',') | marks(word, '"') | marks(word, '\n') | marks(word, '\r');
    }
    boolean quoted = (special & HIGH_BITS) != 0 || length == 0;
    if ((seen & HIGH_BITS) != 0 && !isShortUtf8(value, at, at + length)) {
      // Hexadecimal is longer than its bytes, and needs no quotes.
      Bytes text = Bytes.of(of(value, at, length).getBytes(UTF_8));
      write(text.array(), 0, text.size(), quoted && text.size() == length, out);
    } else {
      write(value, at, length, quoted, out);
    }
  }

  private static void write(byte[] text, int from, int length, boolean quoted, Bytes out) {
    if (!quoted) {
      out.put(text, from, length);
      return;
    }
    byte[] into = out.reserve(Math.toIntExact(2L * length + 2));
    int at = out.size();
    into[at++] = '"';
    for (int i = from; i < from + length; i++) {
      into[at++] = text[i];
      if (text[i] == '"') {
        into[at++] = '"';
      }
    }
    into[at++] = '"';
    out.setSize(at);
  }

  /** Passes most of the world's text without decoding it: characters whose every form is valid. */
  private static boolean isShortUtf8(byte[] text, int from, int to) {
    int at = from;
    while (at < to) {
      int first = Byte.toUnsignedInt(text[at++]);
      if (first >= 0x80 && (first < 0xC2 || first == 0xE0 || first == 0xED || first > 0xEF)) {
        return false;
      }
      for (int more = first < 0x80 ? 0 : first < 0xE0 ? 1 : 2; more > 0; more--) {
        if ((text[at++] & 0xC0) != 0x80) {
          return false;
        }
      }
    }
    return at == to;
  }

  /** Sets a byte's high bit if, and only if, some byte equals the symbol. */
  private static long marks(long word, int symbol) {
    long difference = word ^ (ONES * symbol);
    return (difference - ONES) & ~difference;
  }
}
