package joinlab.source.parquet.cell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Random;
import java.util.function.Consumer;
import joinlab.source.notation.DateNotation;
import joinlab.source.parquet.page.Bytes;
import org.junit.jupiter.api.Test;

/** The quick ways to a cell's text give what the libraries give. */
class CellTextTest {
  private static final int TRIALS = 20_000;

  private final Random random = new Random(1);

  @Test
  void numbers() {
    for (int trial = 0; trial < TRIALS; trial++) {
      long unscaled = random.nextLong() >> random.nextInt(Long.SIZE);
      int scale = random.nextInt(22) - 1;
      BigDecimal exact = BigDecimal.valueOf(unscaled, scale);
      assertThat(text(out -> Digits.decimal(unscaled, scale, out)))
          .isEqualTo(exact.toPlainString());
      double value = exact.doubleValue();
      assertThat(text(out -> Digits.floating(value, out)))
          .isEqualTo(NumberOutput.toString(value, true));
    }
  }

  @Test
  void datesAndTimes() {
    for (int trial = 0; trial < TRIALS; trial++) {
      long days = random.nextInt() >> random.nextInt(Integer.SIZE);
      assertThat(text(out -> Digits.date(days, out)))
          .isEqualTo(LocalDate.ofEpochDay(days).toString());
      long unit = Digits.POWERS_OF_TEN[random.nextInt(12)];
      long nanos = random.nextLong(LocalTime.MAX.toNanoOfDay()) / unit * unit;
      assertThat(text(out -> Digits.time(nanos, out)))
          .isEqualTo(DateNotation.spell(LocalTime.ofNanoOfDay(nanos)));
    }
  }

  @Test
  void anyBytesMakeOneFieldOfValidText() {
    byte[] alphabet = "aaaa-,\"\n\ré東\uD83D\uDE00\u0800\uD7FF".getBytes(UTF_8);
    for (int trial = 0; trial < TRIALS; trial++) {
      byte[] value = new byte[40];
      for (int at = 0; at < value.length; at++) {
        value[at] =
            alphabet[
                trial % 2 == 0
                    ? random.nextInt(alphabet.length)
                    : (trial / 2 + at) % alphabet.length];
      }
      int length = random.nextInt(random.nextInt(20) + 1);
      String plain = CellText.of(value, 1, length);
      boolean quoted = plain.isEmpty() || plain.matches("(?s).*[,\"\r\n].*");
      assertThat(text(out -> CellText.writeField(value, 1, length, out)))
          .isEqualTo(quoted ? '"' + plain.replace("\"", "\"\"") + '"' : plain);
    }
  }

  private static String text(Consumer<Bytes> writer) {
    Bytes out = new Bytes();
    writer.accept(out);
    return new String(out.toArray(), UTF_8);
  }
}
