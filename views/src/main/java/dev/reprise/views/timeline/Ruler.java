package dev.reprise.views.timeline;

import dev.reprise.engine.base.text.RoundNumbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Round times to label, counted from the start of the run. */
public final class Ruler {
  private static final int NANOSECOND_DIGITS = 9;

  public record Tick(double x, String label) {}

  private Ruler() {}

  public static List<Tick> ticks(TimeAxis axis, long originNs, double widthPixels) {
    // Labels grow as the view narrows, so they get more room.
    double leastNs = Math.max(1, axis.nsPerPixel() * (axis.nsPerPixel() < 1e4 ? 150 : 90));
    int decimals =
        Math.max(0, NANOSECOND_DIGITS + RoundNumbers.step(leastNs).stripTrailingZeros().scale());
    BigDecimal origin = BigDecimal.valueOf(originNs);
    BigDecimal end = BigDecimal.valueOf(axis.timeAt(widthPixels)).subtract(origin);
    BigDecimal start = BigDecimal.valueOf(axis.timeAt(0)).subtract(origin);
    return RoundNumbers.between(start, end, leastNs).stream()
        .map(
            at ->
                new Tick(
                    axis.xOf(at.add(origin).longValue()),
                    at.movePointLeft(NANOSECOND_DIGITS)
                            .setScale(decimals, RoundingMode.HALF_UP)
                            .toPlainString()
                        + " s"))
        .toList();
  }
}
