package dev.reprise.editor.model;

import dev.reprise.engine.compare.metric.Range;
import java.util.regex.Pattern;

/** The numbers that a form takes. */
final class TypedNumber {
  private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private TypedNumber() {}

  /** NaN unless it is finite and has no sign. */
  static double parse(String typed) {
    double number =
        NUMBER.matcher(typed.strip()).matches() ? Double.parseDouble(typed) : Double.NaN;
    return Double.isFinite(number) ? number : Double.NaN;
  }

  static String askFor(Range range) {
    return Double.isInfinite(range.most())
        ? "Enter " + range.describe() + ", such as 0.001 or 1e-3"
        : "Enter a number " + range.describe();
  }
}
