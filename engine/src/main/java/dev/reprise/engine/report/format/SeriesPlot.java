package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.report.OverRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One number in both runs, above their difference. Paths hold only letters and numbers of ours,
 * since the template writes them unescaped.
 *
 * @param left where the curves begin, which leaves room for the labels
 * @param band the tolerance around the baseline; {@code allowed} is the same around no difference
 * @param firstX where the topic first fails, or empty
 */
record SeriesPlot(
    String path,
    String remark,
    String tolerance,
    boolean wide,
    int left,
    int right,
    List<Scale.Tick> xTicks,
    List<Scale.Tick> valueTicks,
    List<Scale.Tick> differenceTicks,
    String baseline,
    String candidate,
    String band,
    String difference,
    String allowed,
    String zeroY,
    String firstX,
    String worstX,
    String worstY) {

  private static final int RIGHT = 528;
  private static final int WIDE_RIGHT = 1088;
  private static final double LABEL_CHARACTER_WIDTH = 6.8;

  /**
   * @param firstSeconds when the topic first fails; NaN if it does not
   * @param wide whether it has a row of the page to itself
   */
  static SeriesPlot of(
      OverRun.Series series,
      OverRun.@Nullable Peak peak,
      double runSeconds,
      double firstSeconds,
      boolean wide) {
    int count =
        Math.min(series.x().size(), Math.min(series.baseline().size(), series.candidate().size()));
    double[] x = numbers(series.x(), count);
    double[] one = numbers(series.baseline(), count);
    double[] other = numbers(series.candidate(), count);
    double[] change = each(count, i -> other[i] - one[i]);
    OverRun.Band rule = series.band();
    double[] room = each(count, i -> rule == null ? Double.NaN : rule.around(one[i]));
    double[] low = each(count, i -> one[i] - room[i]);
    double[] high = each(count, i -> one[i] + room[i]);
    double[] negativeRoom = each(count, i -> -room[i]);

    // A wide band would flatten the curves, so only the difference's scale has to hold it.
    Scale values = Scale.around(all(one, other), 150, 6);
    Scale differences = Scale.around(all(change, room, negativeRoom, new double[] {0}), 228, 164);
    List<Scale.Tick> valueTicks = values.ticks(5, "");
    List<Scale.Tick> differenceTicks = differences.ticks(3, "");
    int left = Math.max(leftOf(valueTicks), leftOf(differenceTicks));
    boolean overTime = series.frame() == null;
    double end = overTime ? runSeconds : all(x).max().orElse(0);
    int right = wide ? WIDE_RIGHT : RIGHT;
    Scale along = new Scale(0, end > 0 ? end : 1, left, right);
    int worst =
        IntStream.range(0, count)
            .filter(i -> Double.isFinite(change[i]))
            .reduce((most, i) -> Math.abs(change[i]) > Math.abs(change[most]) ? i : most)
            .orElse(-1);
    return new SeriesPlot(
        series.path(),
        remark(series, peak, change),
        rule == null ? "" : describe(rule),
        wide,
        left,
        right,
        along.ticks(wide ? 12 : 7, overTime ? " s" : ""),
        valueTicks,
        differenceTicks,
        line(along, x, values, one),
        line(along, x, values, other),
        area(along, x, values, low, high),
        line(along, x, differences, change),
        area(along, x, differences, negativeRoom, room),
        differences.text(0),
        overTime && Double.isFinite(firstSeconds) ? along.text(firstSeconds) : "",
        worst < 0 ? "" : along.text(x[worst]),
        worst < 0 ? "" : differences.text(change[worst]));
  }

  /** Where the labels of an axis end. */
  static int leftOf(List<Scale.Tick> ticks) {
    int characters = ticks.stream().mapToInt(tick -> tick.label().length()).max().orElse(0);
    return Math.max(52, (int) (characters * LABEL_CHARACTER_WIDTH) + 10);
  }

  private static String remark(
      OverRun.Series series, OverRun.@Nullable Peak peak, double[] change) {
    String which =
        series.frame() != null
            ? "over its index, in frame " + series.frame() + ": "
            : (series.stream().isEmpty() ? "" : "of " + series.stream() + " ");
    if (peak == null) {
      return which;
    }
    boolean bothWays =
        all(change).anyMatch(size -> size > 0) && all(change).anyMatch(size -> size < 0);
    return which
        + (bothWays ? "differs both ways, at worst " : "is up to ")
        + peak.change()
        + ", at "
        + Figures.seconds(peak.seconds());
  }

  private static String describe(OverRun.Band band) {
    return "±"
        + Stream.of(
                band.absolute() > 0 || band.relative() == 0
                    ? Decimals.compact(band.absolute())
                    : "",
                band.relative() > 0 ? Decimals.rounded(100 * band.relative()) + "%" : "")
            .filter(part -> !part.isEmpty())
            .collect(joining(" + "));
  }

  /**
   * It breaks where there is no number. A lone point is a line of no length, which shows as a dot.
   */
  static String line(Scale along, double[] x, Scale up, double[] y) {
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < x.length; i++) {
      if (Double.isFinite(y[i])) {
        boolean starts = i == 0 || !Double.isFinite(y[i - 1]);
        path.append(starts ? 'M' : 'L').append(along.text(x[i])).append(' ').append(up.text(y[i]));
        path.append(starts ? "h0" : "");
      }
    }
    return path.toString();
  }

  private static String area(Scale along, double[] x, Scale up, double[] low, double[] high) {
    List<String> outline = new ArrayList<>();
    for (int i = 0; i < x.length; i++) {
      if (Double.isFinite(low[i]) && Double.isFinite(high[i])) {
        outline.addFirst(along.text(x[i]) + " " + up.text(low[i]));
        outline.addLast(along.text(x[i]) + " " + up.text(high[i]));
      }
    }
    return outline.isEmpty() ? "" : "M" + String.join("L", outline) + "Z";
  }

  private static double[] numbers(List<? extends @Nullable Double> values, int count) {
    return each(count, i -> requireNonNullElse((Double) values.get(i), Double.NaN));
  }

  private static double[] each(int count, IntToDoubleFunction number) {
    return IntStream.range(0, count).mapToDouble(number).toArray();
  }

  private static DoubleStream all(double[]... lists) {
    return Arrays.stream(lists).flatMapToDouble(Arrays::stream);
  }
}
