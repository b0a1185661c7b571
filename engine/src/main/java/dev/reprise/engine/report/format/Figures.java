package dev.reprise.engine.report.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.base.text.Printable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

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

  private Figures() {}

  static List<Map<String, Object>> marks(String lane) {
    return RUN_OF_SLOTS
        .matcher(lane)
        .results()
        .limit(MAX_POINTS)
        .map(
            run ->
                Map.<String, Object>of(
                    "kind",
                    MARK_NAMES.getOrDefault(run.group(1), "left-out"),
                    "x",
                    run.start(),
                    "width",
                    run.end() - run.start()))
        .toList();
  }

  static List<String> ticks(long durationNs) {
    return IntStream.rangeClosed(0, TICKS)
        .mapToObj(tick -> Decimals.rounded((double) durationNs / 1e9 * tick / TICKS) + " s")
        .toList();
  }

  /** Empty where the JSON has no share. */
  static String percent(JsonNode share) {
    return share.isNumber() ? Decimals.rounded(100 * share.doubleValue()) : "";
  }

  /** In a square of 100 by 100, with zero at the bottom. */
  static Map<String, Object> plot(JsonNode curve, String field, long firstIndex) {
    double[] worst =
        curve
            .path("worst")
            .valueStream()
            .limit(MAX_POINTS)
            .mapToDouble(value -> value.asDouble(Double.NaN))
            .toArray();
    double bound = curve.path("bound").asDouble(Double.NaN);
    double top =
        DoubleStream.concat(Arrays.stream(worst), DoubleStream.of(bound))
            .filter(Double::isFinite)
            .reduce(0, Math::max);
    double scale = top > 0 ? top : 1;
    long frames = Math.max(1, curve.path("frames").asLong());
    double pointWidth = 100.0 * (double) curve.path("frames_per_point").asLong() / (double) frames;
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
    return Map.of(
        "field",
        field,
        "metric",
        Printable.cut(curve.path("metric").asText("absolute difference"), 40),
        "top",
        Decimals.rounded(scale),
        "last_frame",
        frames - 1,
        "line",
        line.toString(),
        "incomparable",
        incomparable.toString(),
        "first_x",
        coordinate(100.0 * (double) firstIndex / (double) frames),
        "bound",
        Double.isFinite(bound) ? Decimals.compact(bound) : "",
        "bound_y",
        Double.isFinite(bound) ? coordinate(100 * (1 - bound / scale)) : "");
  }

  static List<Map<String, Object>> hexRows(JsonNode bytes, long firstDifferingByte) {
    String baseline = bytes.path("recorded_hex").asText("");
    String candidate = bytes.path("replayed_hex").asText("");
    long offset = bytes.path("offset").asLong();
    int rows =
        Math.min(
            MAX_ROWS, Math.ceilDiv(Math.max(baseline.length(), candidate.length()), 2 * ROW_BYTES));
    return IntStream.range(0, rows)
        .mapToObj(
            row ->
                Map.<String, Object>of(
                    "offset", offset + (long) row * ROW_BYTES,
                    "recorded", cells(baseline, candidate, row, firstDifferingByte - offset),
                    "replayed", cells(candidate, baseline, row, firstDifferingByte - offset)))
        .toList();
  }

  private static List<Map<String, Object>> cells(
      String hex, String otherHex, int row, long firstIndex) {
    return IntStream.range(row * ROW_BYTES, Math.min((row + 1) * ROW_BYTES, hex.length() / 2))
        .mapToObj(
            i ->
                Map.<String, Object>of(
                    "digits",
                    hex.substring(2 * i, 2 * i + 2),
                    "differs",
                    !otherHex.isEmpty() && !hex.regionMatches(2 * i, otherHex, 2 * i, 2),
                    "first",
                    i == firstIndex))
        .toList();
  }

  private static String coordinate(double value) {
    return String.format(Locale.ROOT, "%.1f", Math.clamp(value, 0, 100));
  }
}
