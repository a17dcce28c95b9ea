package joinlab.relation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Columns of one width take their own paths, which must agree with those for any width. */
class TextColumnTest {
  private static final int[] WIDTHS = IntStream.rangeClosed(0, 41).toArray();

  @Test
  void onlyEqualLengthsMakeAWidth() {
    assertThat(TextColumn.of(List.of("ab", "é", "cd")).width()).isEqualTo(2);
    assertThat(TextColumn.of(List.of("ab", "a", "abc")).width()).isEqualTo(TextColumn.ANY_WIDTH);
  }

  @Test
  void aKeysCodeIsTheSameInAnyColumnAndDependsOnEveryByte() {
    for (int width : WIDTHS) {
      TextColumn column = neighbours(width);
      assertThat(codes(column)).isEqualTo(codes(unmeasured(column))).doesNotHaveDuplicates();
    }
  }

  @Test
  void aComparisonSeesEveryByte() {
    for (int width : WIDTHS) {
      TextColumn column = neighbours(width);
      for (TextColumn other : List.of(column, unmeasured(column))) {
        for (int row = 0; row <= width; row++) {
          assertThat(column.sameValues(new int[] {row, 0}, other, new int[] {row, row}, 2))
              .isEqualTo(row == 0);
        }
      }
    }
  }

  @Test
  void aCopyFillsItsPlaceAndNoMore() {
    for (int width : WIDTHS) {
      TextColumn column = neighbours(width);
      byte[] expected = new byte[3 * width];
      System.arraycopy(column.bytes(), width * width, expected, width, width);
      byte[] copied = new byte[3 * width];
      assertThat(column.copy(width, copied, width)).isEqualTo(2 * width);
      assertThat(copied).isEqualTo(expected);
      if (column.hasWholeWords()) {
        Arrays.fill(copied, (byte) 0);
        column.copy(new int[] {width}, copied, new int[] {1}, 1);
        assertThat(copied).isEqualTo(expected);
      }
    }
  }

  /** A text, and then each that differs from it in one byte. */
  private static TextColumn neighbours(int width) {
    String text = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG".substring(0, width);
    return TextColumn.of(
        IntStream.rangeClosed(0, width)
            .mapToObj(at -> at == 0 ? text : text.substring(0, at - 1) + "_" + text.substring(at))
            .toList());
  }

  private static TextColumn unmeasured(TextColumn column) {
    return new TextColumn(column.bytes(), column.offsets());
  }

  private static long[] codes(TextColumn column) {
    long[] codes = new long[column.size()];
    column.hashInto(0, codes.length, codes);
    return codes;
  }
}
