package dev.reprise.engine.report.format;

import static java.util.Objects.requireNonNullElse;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.report.FirstDivergence;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The geometry of the page's timeline, error plots and byte tables. */
final class Figures {
  private static final int ROW_BYTES = 16;
  private static final int MAX_ROWS = 8;
  private static final int MAX_POINTS = 256;
  private static final int TICKS = 4;
  private static final Pattern RUN_OF_SLOTS = Pattern.compile("([^ ])\\1*+");
  private static final Map<String, String> MARK_NAMES =
      Map.of(
          "=",
          "equal",
          "?",
          "left-out",
          "~",
          "tolerated",
          "+",
          "unpaired",
          "-",
          "unpaired",
          "x",
          "diverged");

  /** A run of equal slots in a lane. */
  record Mark(String kind, int x, int width) {}

  /**
   * An error curve in a square of 100 by 100, with zero at the bottom.
   *
   * @param line an SVG path; likewise {@code incomparable}
   */
  record Plot(
      String field,
      String metric,
      String top,
      long lastFrame,
      String line,
      String incomparable,
      String firstX,
      String bound,
      String boundY) {}

  record HexRow(long offset, List<HexCell> baseline, List<HexCell> candidate) {}

  record HexCell(String digits, boolean differs, boolean first) {}

  private Figures() {}

  static List<Mark> marks(String lane) {
    return RUN_OF_SLOTS
        .matcher(lane)
        .results()
        .limit(MAX_POINTS)
        .map(
            run ->
                new Mark(
                    MARK_NAMES.getOrDefault(run.group(1), "left-out"),
                    run.start(),
                    run.end() - run.start()))
        .toList();
  }

  static List<String> ticks(long durationNs) {
    return IntStream.rangeClosed(0, TICKS)
        .mapToObj(tick -> Decimals.rounded((double) durationNs / 1e9 * tick / TICKS) + " s")
        .toList();
  }

  static String seconds(double seconds) {
    return Decimals.compact(Math.rint(100 * seconds) / 100) + "\u00a0s";
  }

  /** Whether any of the lanes has a failing frame at this share of the timeline. */
  static boolean failsAt(List<String> lanes, double share) {
    return lanes.stream()
        .anyMatch(
            lane ->
                !lane.isEmpty()
                    && "x+-"
                            .indexOf(
                                lane.charAt(
                                    Math.clamp(
                                        (long) (share * lane.length()), 0, lane.length() - 1)))
                        >= 0);
  }

  static String percent(@Nullable Double share) {
    return share == null ? "" : Decimals.rounded(100 * share);
  }

  /**
   * @param firstIndex the frame that fails first; negative if none does
   */
  static Plot plot(FirstDivergence.Curve curve, long firstIndex) {
    double[] worst =
        curve.worst().stream()
            .limit(MAX_POINTS)
            .mapToDouble(value -> requireNonNullElse(value, Double.NaN))
            .toArray();
    double bound = requireNonNullElse(curve.bound(), Double.NaN);
    double top =
        DoubleStream.concat(Arrays.stream(worst), DoubleStream.of(bound))
            .filter(Double::isFinite)
            .reduce(0, Math::max);
    double scale = top > 0 ? top : 1;
    long frames = Math.max(1, curve.frames());
    double pointWidth = 100.0 * (double) curve.framesPerPoint() / (double) frames;
    StringBuilder line = new StringBuilder();
    StringBuilder incomparable = new StringBuilder();
    for (int i = 0; i < worst.length; i++) {
      String left = coordinate(i * pointWidth);
      String right = coordinate((i + 1) * pointWidth);
      if (Double.isFinite(worst[i])) {
        line.append(i > 0 && Double.isFinite(worst[i - 1]) ? "L" : "M")
            .append(left)
            .append(' ')
            .append(coordinate(100 * (1 - worst[i] / scale)))
            .append('H')
            .append(right);
      } else {
        incomparable
            .append('M')
            .append(left)
            .append(" 0H")
            .append(right)
            .append("V100H")
            .append(left)
            .append('Z');
      }
    }
    return new Plot(
        curve.field(),
        requireNonNullElse(curve.metric(), "absolute difference"),
        Decimals.rounded(scale),
        frames - 1,
        line.toString(),
        incomparable.toString(),
        firstIndex < 0 ? "" : coordinate(100.0 * (double) firstIndex / (double) frames),
        Double.isFinite(bound) ? Decimals.compact(bound) : "",
        Double.isFinite(bound) ? coordinate(100 * (1 - bound / scale)) : "");
  }

  static List<HexRow> hexRows(FirstDivergence.Bytes bytes, long firstDifferingByte) {
    String baseline = requireNonNullElse(bytes.baselineHex(), "");
    String candidate = requireNonNullElse(bytes.candidateHex(), "");
    long offset = bytes.offset();
    int rows =
        Math.min(
            MAX_ROWS, Math.ceilDiv(Math.max(baseline.length(), candidate.length()), 2 * ROW_BYTES));
    return IntStream.range(0, rows)
        .mapToObj(
            row ->
                new HexRow(
                    offset + (long) row * ROW_BYTES,
                    cells(baseline, candidate, row, firstDifferingByte - offset),
                    cells(candidate, baseline, row, firstDifferingByte - offset)))
        .toList();
  }

  private static List<HexCell> cells(String hex, String otherHex, int row, long firstIndex) {
    return IntStream.range(row * ROW_BYTES, Math.min((row + 1) * ROW_BYTES, hex.length() / 2))
        .mapToObj(
            i ->
                new HexCell(
                    hex.substring(2 * i, 2 * i + 2),
                    !otherHex.isEmpty() && !hex.regionMatches(2 * i, otherHex, 2 * i, 2),
                    i == firstIndex))
        .toList();
  }

  private static String coordinate(double value) {
    return String.format(Locale.ROOT, "%.1f", Math.clamp(value, 0, 100));
  }
}
