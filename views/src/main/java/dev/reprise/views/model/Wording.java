package dev.reprise.views.model;

import dev.reprise.engine.base.text.Seconds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times, counts and long names as the window writes them. */
public final class Wording {
  private static final List<String> TIME_UNITS = List.of(" ns", " µs", " ms", " s");
  private static final Pattern COUNTED =
      Pattern.compile("\\b(\\d[\\d,]*+)((?: [a-z]++){1,3}?)\\(s\\)");
  private static final Pattern LONG_WORD = Pattern.compile("\\S{22,}");
  private static final Pattern PART_END = Pattern.compile("(?<=[a-zA-Z\\]][./])(?=[a-zA-Z])");
  private static final Pattern BEFORE_UNIT = Pattern.compile("(?<=\\d) (?=[cm]?[ms]\\b)");
  private static final String NO_BREAK_SPACE = "\u00a0";
  private static final String HAIR_SPACE = "\u200a";

  private Wording() {}

  /** To three digits, in the unit that suits it. */
  public static String duration(long nanoseconds) {
    int unit = Math.min(TIME_UNITS.size() - 1, (Long.toString(nanoseconds).length() - 1) / 3);
    return BigDecimal.valueOf(nanoseconds, 3 * unit)
            .round(new MathContext(3))
            .stripTrailingZeros()
            .toPlainString()
        + TIME_UNITS.get(unit);
  }

  /** A time on the baseline's clock, as the ruler counts it. */
  static String time(long timeNs, long originNs) {
    return timeNs == 0 && originNs > 0 ? "log time 0" : Seconds.brief(timeNs - originNs) + " s";
  }

  /** Text that was written for a terminal, with "1 frame" or "2 frames" for its "frame(s)". */
  public static String inflected(String text) {
    return COUNTED
        .matcher(text)
        .replaceAll(counted -> counted.group(1).equals("1") ? "$1$2" : "$1$2s");
  }

  /**
   * For a label that wraps. JavaFX breaks only at white space, or else in mid-word, so long paths
   * get a hair space after each part. A number keeps its unit.
   */
  public static String breakable(String text) {
    return LONG_WORD
        .matcher(BEFORE_UNIT.matcher(text).replaceAll(NO_BREAK_SPACE))
        .replaceAll(
            word ->
                Matcher.quoteReplacement(PART_END.matcher(word.group()).replaceAll(HAIR_SPACE)));
  }

  /** Undoes {@link #breakable}, for the clipboard. */
  public static String unbroken(String text) {
    return text.replace(HAIR_SPACE, "").replace(NO_BREAK_SPACE, " ");
  }
}
