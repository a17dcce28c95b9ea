package joinlab.source.csv.text;

import static joinlab.source.csv.text.ChunkWords.BLOCK_BYTES;

import java.util.BitSet;

/**
 * Where a chunk's fields and rows end, as masks with a bit for each byte. The bytes inside quotes
 * are those after an odd number of quotes, which takes no branch to find (Langdale and Lemire,
 * "Parsing gigabytes of JSON per second", 2019). Only where a quote stands elsewhere than RFC 4180
 * puts it are the quotes read one by one.
 */
public final class ChunkMasks {
  private final TextChunk chunk;
  private final BitSet irregular = new BitSet();
  private long[] separators = new long[0];
  private long[] rowEnds = new long[0];
  private long[] quotes = new long[0];
  private long[] returns = new long[0];
  private long[] scratch = new long[0];
  private long[] awkward = new long[0];
  private int blocks;

  public ChunkMasks(TextChunk chunk) {
    this.chunk = chunk;
  }

  /** Reads the chunk's present text. */
  public void find(Dialect dialect) {
    ChunkWords words = chunk.words();
    blocks = ChunkWords.blocks(chunk.length());
    reserve();
    irregular.clear();
    mark(dialect.delimiter().symbol, separators);
    mark((byte) '\n', rowEnds);
    if (words.mayHaveCarriageReturns()) {
      mark((byte) '\r', returns);
      add(returns, rowEnds);
    }
    add(rowEnds, separators);
    setEndOfText();
    if (dialect.quotes() && words.mayHaveQuotes()) {
      mark((byte) '"', quotes);
      if (!findQuoted(scratch)) {
        dropStrayQuotes(dialect);
        findQuoted(scratch);
      }
      hide(scratch);
    }
    if (words.mayHaveCarriageReturns()) {
      dropLineFeedsAfterReturns();
    }
    setEndOfText();
  }

  public int blocks() {
    return blocks;
  }

  /** The delimiters and row ends that are outside quotes. */
  public long[] separators() {
    return separators;
  }

  /** The first byte of each line end outside quotes, and the position after the text. */
  public long[] rowEnds() {
    return rowEnds;
  }

  /** Some position in each row that has several lines, or anything beside a quoted field. */
  public BitSet irregular() {
    return irregular;
  }

  /** Where the field that starts here ends. */
  public int fieldEnd(int start) {
    int at = start;
    long bits = window(separators, at);
    while (bits == 0) {
      at += BLOCK_BYTES;
      bits = window(separators, at);
    }
    return at + Long.numberOfTrailingZeros(bits);
  }

  /** Where a later field starts. The row must have it. */
  public int skipFields(int start, int fields) {
    if (fields == 0) {
      return start;
    }
    int at = start;
    int left = fields;
    long bits = window(separators, at);
    while (Long.bitCount(bits) < left) {
      left -= Long.bitCount(bits);
      at += BLOCK_BYTES;
      bits = window(separators, at);
    }
    for (; left > 1; left--) {
      bits &= bits - 1;
    }
    return at + Long.numberOfTrailingZeros(bits) + 1;
  }

  /** Whether a range holds a quote, or a comma that separates no fields. */
  public boolean needsQuotes(int from, int to) {
    int at = from;
    long bits = window(awkward, at);
    while (bits == 0 && at + BLOCK_BYTES < to) {
      at += BLOCK_BYTES;
      bits = window(awkward, at);
    }
    return at + Long.numberOfTrailingZeros(bits) < to;
  }

  /** The 64 bits from a position on. */
  private static long window(long[] mask, int position) {
    return mask[position >>> 6] >>> position | mask[(position >>> 6) + 1] << 1 << ~position;
  }

  /** Prepares for {@link #needsQuotes}, which a count never asks. */
  public void findAwkward() {
    mark((byte) ',', awkward);
    remove(separators, awkward);
    if (chunk.words().mayHaveQuotes()) {
      mark((byte) '"', scratch);
      add(scratch, awkward);
    }
  }

  private void mark(byte symbol, long[] mask) {
    chunk.words().mark(symbol, mask, blocks);
    mask[blocks - 1] &= (1L << chunk.length()) - 1;
    mask[blocks] = 0;
  }

  private void setEndOfText() {
    rowEnds[blocks - 1] |= 1L << chunk.length();
    separators[blocks - 1] |= 1L << chunk.length();
  }

  private void add(long[] bits, long[] mask) {
    for (int block = 0; block < blocks; block++) {
      mask[block] |= bits[block];
    }
  }

  private void remove(long[] bits, long[] mask) {
    for (int block = 0; block < blocks; block++) {
      mask[block] &= ~bits[block];
    }
  }

  private void dropLineFeedsAfterReturns() {
    long before = 0;
    for (int block = 0; block < blocks; block++) {
      long found = returns[block];
      long feeds = rowEnds[block] & ~found & (found << 1 | before >>> 63);
      rowEnds[block] &= ~feeds;
      separators[block] &= ~feeds;
      before = found;
    }
  }

  /** Marks the quoted bytes; false unless each quote opens a field, closes one or is doubled. */
  private boolean findQuoted(long[] quoted) {
    long open = 0;
    long before = -1;
    long misplaced = 0;
    for (int block = 0; block < blocks; block++) {
      long found = quotes[block];
      long inside = parities(found) ^ open;
      long borders = found | separators[block];
      long next = quotes[block + 1] | separators[block + 1];
      misplaced |= found & inside & ~(borders << 1 | before >>> 63);
      misplaced |= found & ~inside & ~(borders >>> 1 | next << 63);
      quoted[block] = inside;
      open = inside >> 63;
      before = borders;
    }
    return (misplaced | open) == 0;
  }

  /** Each bit tells whether an odd number of bits is set up to it. */
  private static long parities(long bits) {
    long odd = bits ^ bits << 1;
    odd ^= odd << 2;
    odd ^= odd << 4;
    odd ^= odd << 8;
    odd ^= odd << 16;
    return odd ^ odd << 32;
  }

  /** A quote inside an unquoted field is data. */
  private void dropStrayQuotes(Dialect dialect) {
    byte[] bytes = chunk.bytes();
    int length = chunk.length();
    int quote = ByteSearch.nextQuote(bytes, 0, length);
    while (quote < length) {
      int after = quote + 1;
      if (RowBoundary.opensField(bytes, quote, dialect)) {
        after = RowBoundary.afterClosingQuote(bytes, after, length);
        if ((quote > 0 && !isSeparator(quote - 1)) || after > length || !isSeparator(after)) {
          irregular.set(quote);
        }
      } else {
        quotes[quote >>> 6] &= ~(1L << quote);
      }
      quote = ByteSearch.nextQuote(bytes, after, length);
    }
  }

  private boolean isSeparator(int position) {
    return (separators[position >>> 6] >>> position & 1) != 0;
  }

  private void hide(long[] quoted) {
    for (int block = 0; block < blocks; block++) {
      for (long lines = rowEnds[block] & quoted[block]; lines != 0; lines &= lines - 1) {
        irregular.set(block * BLOCK_BYTES + Long.numberOfTrailingZeros(lines));
      }
      rowEnds[block] &= ~quoted[block];
      separators[block] &= ~quoted[block];
    }
  }

  private void reserve() {
    if (separators.length <= blocks) {
      int size = chunk.bytes().length / BLOCK_BYTES + 1;
      separators = new long[size];
      rowEnds = new long[size];
      quotes = new long[size];
      returns = new long[size];
      scratch = new long[size];
      awkward = new long[size];
    }
  }
}
