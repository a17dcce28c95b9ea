package joinlab.io;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Turns CSV whose rows all end in a line end into TSV, with quotes only where TSV needs them. */
final class TabSeparatedStream extends FilterOutputStream {
  /** What each byte becomes outside quotes; a quote if its field needs a closer look. */
  private static final byte[] TABBED = tabbed();

  private byte[] plain = new byte[0];

  /** The field so far, without its enclosing quotes but with its own still doubled. */
  private byte[] field = new byte[1 << 8];

  private int length;
  private boolean inQuotes;
  private boolean needsQuotes;
  private int previous = '\n';

  TabSeparatedStream(OutputStream out) {
    super(out);
  }

  /** Whole fields without quotes or tabs only have their commas changed. */
  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    if (plain.length < count) {
      plain = new byte[count];
    }
    int at = from;
    while (at < from + count) {
      if (!inQuotes && (previous == ',' || previous == '\n')) {
        at += writePlainFields(bytes, at, from + count);
      }
      while (at < from + count) {
        write(bytes[at++]);
        if (length == 0 && previous != '"') {
          break;
        }
      }
    }
  }

  /** Returns the bytes that it took. */
  private int writePlainFields(byte[] bytes, int from, int to) throws IOException {
    byte[] changed = plain;
    int count = 0;
    for (; count < to - from; count++) {
      byte symbol = TABBED[bytes[from + count] & 0xFF];
      if (symbol == '"') {
        break;
      }
      changed[count] = symbol;
    }
    while (count > 0 && changed[count - 1] != '\t' && changed[count - 1] != '\n') {
      count--;
    }
    out.write(changed, 0, count);
    return count;
  }

  private static byte[] tabbed() {
    byte[] tabbed = new byte[1 << Byte.SIZE];
    for (int symbol = 0; symbol < tabbed.length; symbol++) {
      tabbed[symbol] =
          (byte) (symbol == ',' ? '\t' : symbol == '\t' || symbol == '\r' ? '"' : symbol);
    }
    return tabbed;
  }

  @Override
  public void write(int symbol) throws IOException {
    if (symbol == '"') {
      if (!inQuotes && previous == '"') {
        add('"');
        add('"');
      }
      inQuotes = !inQuotes;
    } else if (inQuotes || (symbol != ',' && symbol != '\n' && symbol != '\r')) {
      add(symbol);
    } else if (symbol != '\r') {
      endField(symbol == '\n');
    }
    previous = symbol;
  }

  private void add(int symbol) {
    if (length == field.length) {
      field = Arrays.copyOf(field, 2 * length);
    }
    field[length++] = (byte) symbol;
    needsQuotes |= symbol == '"' || symbol == '\t' || symbol == '\n' || symbol == '\r';
  }

  private void endField(boolean endsRow) throws IOException {
    // Quotes tell the empty string from NULL, and a row of one empty field from an empty line.
    if (needsQuotes || (length == 0 && previous == '"')) {
      out.write('"');
      add('"');
    }
    add(endsRow ? '\n' : '\t');
    out.write(field, 0, length);
    length = 0;
    needsQuotes = false;
  }
}
