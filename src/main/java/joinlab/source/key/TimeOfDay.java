package joinlab.source.key;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joinlab.source.notation.Notation;

/** Times without a date. No option makes them compare by value; they can only stop a join. */
enum TimeOfDay implements Notation {
  NOTATION;

  /** The groups leave out what does not change the time: zeros in front and at the end. */
  private static final Pattern FORM =
      Pattern.compile("0?(\\d\\d?:\\d\\d)(?::00(?:\\.0+)?|(:\\d\\d)(?:\\.0+|(\\.\\d*[1-9])0*)?)?");

  static ParsedKeys of(KeySide side) {
    return side.loaded().readings().of(side.index(), NOTATION);
  }

  @Override
  public Optional<String> canonical(String text) {
    Matcher time = FORM.matcher(text);
    return time.matches()
        ? Optional.of(
            Stream.of(time.group(1), time.group(2), time.group(3))
                .filter(Objects::nonNull)
                .collect(Collectors.joining()))
        : Optional.empty();
  }

  @Override
  public String option() {
    return "--keys text";
  }
}
