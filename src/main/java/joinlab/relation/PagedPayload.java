package joinlab.relation;

import java.util.List;
import joinlab.relation.wire.RepeatedKeys;

/** Stored rows, in pages that were filled independently: chunks of a file, or messages. */
public final class PagedPayload implements Payload {
  /** Consecutive rows: row {@code r} is {@code bytes[offsets[r]]} until {@code offsets[r + 1]}. */
  public record RowPage(byte[] bytes, int[] offsets) {
    public int rows() {
      return offsets.length - 1;
    }
  }

  /** With so many spans of rows to a page, a row is nearly always on its span's first page. */
  private static final int SPANS_PER_PAGE = 16;

  private final RowPage[] pages;
  private final int[] firstRows;
  private final int spanBits;
  private final int[] firstPages;
  private final long bytes;
  private final RepeatedKeys repeatedKeys;

  public PagedPayload(List<RowPage> pages) {
    this(pages, RepeatedKeys.NONE);
  }

  public PagedPayload(List<RowPage> pages, RepeatedKeys repeatedKeys) {
    this.repeatedKeys = repeatedKeys;
    this.pages = pages.stream().filter(page -> page.rows() > 0).toArray(RowPage[]::new);
    this.firstRows = new int[this.pages.length + 1];
    int rows = 0;
    long total = 0;
    for (int i = 0; i < this.pages.length; i++) {
      RowPage page = this.pages[i];
      firstRows[i] = rows;
      rows += page.rows();
      total += page.offsets[page.rows()] - page.offsets[0];
    }
    this.bytes = total;
    firstRows[this.pages.length] = rows;
    int spanRows = Math.max(1, rows / firstRows.length / SPANS_PER_PAGE);
    spanBits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(spanRows);
    firstPages = new int[rows == 0 ? 0 : ((rows - 1) >>> spanBits) + 1];
    for (int span = 1; span < firstPages.length; span++) {
      firstPages[span] = pageFrom(firstPages[span - 1], span << spanBits);
    }
  }

  public List<RowPage> pages() {
    return List.of(pages);
  }

  @Override
  public int length(int row) {
    int page = pageOf(row);
    int[] offsets = pages[page].offsets;
    int within = row - firstRows[page];
    return offsets[within + 1] - offsets[within];
  }

  @Override
  public int copy(int row, byte[] into, int at) {
    int page = pageOf(row);
    int[] offsets = pages[page].offsets;
    int within = row - firstRows[page];
    int length = offsets[within + 1] - offsets[within];
    System.arraycopy(pages[page].bytes, offsets[within], into, at, length);
    return at + length;
  }

  @Override
  public RowFetcher fetcher() {
    return new Fetcher();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public RepeatedKeys repeatedKeys() {
    return repeatedKeys;
  }

  private int pageOf(int row) {
    return pageFrom(firstPages[row >>> spanBits], row);
  }

  private int pageFrom(int earliest, int row) {
    int page = earliest;
    while (row >= firstRows[page + 1]) {
      page++;
    }
    return page;
  }

  /** The shorter a loop, the more of its loads the processor has under way at once. */
  private final class Fetcher implements RowFetcher {
    private final int[] pageNumbers = new int[MOST_ROWS];
    private final int[] starts = new int[MOST_ROWS];
    private final int[] ends = new int[MOST_ROWS];

    /** Stored, so that the JIT keeps the loads. */
    @SuppressWarnings("unused")
    private int touched;

    @Override
    public void fetch(int[] rows, int from, int count) {
      findPages(rows, from, count);
      findBounds(count);
      touched = touch(count);
    }

    @Override
    public int length(int index) {
      return ends[index] - starts[index];
    }

    @Override
    public int copy(int index, byte[] into, int at) {
      int length = length(index);
      System.arraycopy(pages[pageNumbers[index]].bytes, starts[index], into, at, length);
      return at + length;
    }

    private void findPages(int[] rows, int from, int count) {
      for (int i = 0; i < count; i++) {
        int page = pageOf(rows[from + i]);
        pageNumbers[i] = page;
        starts[i] = rows[from + i] - firstRows[page];
      }
    }

    private void findBounds(int count) {
      for (int i = 0; i < count; i++) {
        int[] offsets = pages[pageNumbers[i]].offsets;
        int within = starts[i];
        starts[i] = offsets[within];
        ends[i] = offsets[within + 1];
      }
    }

    private int touch(int count) {
      int seen = 0;
      for (int i = 0; i < count; i++) {
        if (starts[i] < ends[i]) {
          byte[] text = pages[pageNumbers[i]].bytes;
          seen += text[starts[i]] + text[ends[i] - 1];
        }
      }
      return seen;
    }
  }
}
