package dev.reprise.engine.report.format;

import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.report.Track;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Track} at one scale in both directions. Paths are as in {@link SeriesPlot}.
 *
 * @param failing for a path that both runs share, the stretches on which the subject fails
 * @param gap a line between the runs where they are furthest apart
 */
record TrackPlot(
    String topic,
    String frameId,
    String remark,
    boolean shared,
    String subject,
    int left,
    List<Scale.Tick> xTicks,
    List<Scale.Tick> yTicks,
    String baseline,
    String candidate,
    String failing,
    String gap,
    List<Label> labels) {

  private static final int RIGHT = 528;
  private static final int TOP = 6;
  private static final int BOTTOM = 356;

  /** A robot that stood still is not magnified without end. */
  private static final double LEAST_METRES = 0.01;

  /**
   * @param before whether its text goes to the left of it
   */
  record Label(String x, String y, String text, boolean before, boolean below) {}

  /**
   * @param subject the topic or topics whose failures a shared path shows
   * @param failsAt whether that fails at this many seconds
   * @param firstSeconds when it first does; NaN if never
   */
  static TrackPlot of(Track track, String subject, DoublePredicate failsAt, double firstSeconds) {
    List<Track.Point> points =
        Stream.concat(track.baseline().stream(), track.candidate().stream()).toList();
    Scale wide = Scale.around(points.stream().mapToDouble(Track.Point::x), 0, 1);
    Scale high = Scale.around(points.stream().mapToDouble(Track.Point::y), 0, 1);
    int left = Math.max(60, SeriesPlot.leftOf(high.ticks(6, " m")));
    double metresPerUnit =
        Math.max(
            Math.max(span(points, Track.Point::x), LEAST_METRES) / (RIGHT - left),
            Math.max(span(points, Track.Point::y), LEAST_METRES) / (BOTTOM - TOP));
    Scale x = centred(wide, metresPerUnit, left, RIGHT);
    Scale y = centred(high, metresPerUnit, BOTTOM, TOP);

    List<Label> labels = new ArrayList<>();
    track.baseline().stream()
        .limit(1)
        .forEach(start -> labels.add(label(start, "start", x, y, true)));
    Track.Gap parting = track.parting();
    Track.Gap widest = track.widest();
    boolean shared = track.candidate().isEmpty();
    if (shared && Double.isFinite(firstSeconds)) {
      track.baseline().stream()
          .min(Comparator.comparingDouble(point -> Math.abs(point.seconds() - firstSeconds)))
          .ifPresent(point -> labels.add(label(point, "first divergence", x, y, false)));
    }
    if (parting != null && !parting.equals(widest)) {
      labels.add(label(parting.baseline(), "they part", x, y, false));
    }
    if (widest != null) {
      labels.add(label(widest.candidate(), Units.metres(widest.metres()) + " apart", x, y, false));
    }
    return new TrackPlot(
        track.topic(),
        track.frameId(),
        remark(parting, widest),
        shared,
        subject,
        left,
        x.ticks(7, " m"),
        y.ticks(6, " m"),
        line(track.baseline(), _ -> true, x, y),
        line(track.candidate(), _ -> true, x, y),
        shared ? line(track.baseline(), failsAt, x, y) : "",
        widest == null ? "" : line(List.of(widest.baseline(), widest.candidate()), _ -> true, x, y),
        labels);
  }

  private static String remark(Track.@Nullable Gap parting, Track.@Nullable Gap widest) {
    if (widest == null) {
      return "Both runs were given this path";
    }
    return "The runs "
        + (parting == null
            ? ""
            : "part at " + Figures.seconds(parting.baseline().seconds()) + ", and ")
        + "are "
        + Units.metres(widest.metres())
        + " apart at "
        + Figures.seconds(widest.baseline().seconds());
  }

  private static double span(List<Track.Point> points, ToDoubleFunction<Track.Point> coordinate) {
    DoubleSummaryStatistics range = points.stream().mapToDouble(coordinate).summaryStatistics();
    return 1.2 * (range.getMax() - range.getMin());
  }

  private static Scale centred(Scale values, double metresPerUnit, double from, double to) {
    double middle = values.least() / 2 + values.greatest() / 2;
    double half = metresPerUnit * Math.abs(to - from) / 2;
    return new Scale(middle - half, middle + half, from, to);
  }

  private static Label label(Track.Point point, String text, Scale x, Scale y, boolean below) {
    return new Label(
        x.text(point.x()), y.text(point.y()), text, x.at(point.x()) > RIGHT * 0.75, below);
  }

  private static String line(List<Track.Point> points, DoublePredicate drawnAt, Scale x, Scale y) {
    return SeriesPlot.line(
        x,
        points.stream().mapToDouble(Track.Point::x).toArray(),
        y,
        points.stream()
            .mapToDouble(point -> drawnAt.test(point.seconds()) ? point.y() : Double.NaN)
            .toArray());
  }
}
