package dev.reprise.views.scene;

import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.meaning.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What a fitted camera should hold, and from where it is best seen. */
record Framing(List<Vector> points) {
  private static final int SAMPLES = 2000;

  /** What is less high than this share of its width is flat. */
  private static final double FLAT_SHARE = 0.1;

  private static final double METRES_AROUND_AN_ECHO = 0.6;

  /** The selected frame or its inputs, if they have a picture; or else the whole scene. */
  static Framing ofSubject(SceneState state) {
    List<Moment.Item> chosen = state.moment().items().stream().filter(Moment.Item::chosen).toList();
    List<Vector> points = new ArrayList<>();
    for (Moment.Item item : chosen) {
      if (item.echo() != null) {
        Vector around = new Vector(METRES_AROUND_AN_ECHO, METRES_AROUND_AN_ECHO, 0);
        Stream.concat(item.sample(SAMPLES), Stream.of(item.echo()))
            .forEach(point -> Collections.addAll(points, point.plus(around), point.minus(around)));
      }
    }
    if (points.isEmpty()) {
      chosen.stream().flatMap(item -> item.sample(SAMPLES)).forEach(points::add);
    }
    if (points.isEmpty()) {
      tracks(state).forEach(points::add);
    }
    return points.size() < 2 ? ofAll(state) : new Framing(points);
  }

  static Framing ofAll(SceneState state) {
    List<Vector> points =
        Stream.concat(
                tracks(state),
                state.moment().items().stream().flatMap(item -> item.sample(SAMPLES)))
            .toList();
    return new Framing(
        points.isEmpty()
            ? state.moment().frames().stream().map(axes -> axes.pose().position()).toList()
            : points);
  }

  boolean isFlat() {
    return extent(Vector::z)
        <= FLAT_SHARE * Math.max(0.1, Math.hypot(extent(Vector::x), extent(Vector::y)));
  }

  /** The height of the ground: 0 where that is near, and else the lowest point's. */
  double floorMetres() {
    double lowest = points.stream().mapToDouble(Vector::z).min().orElse(0);
    return Math.abs(lowest)
            <= Math.max(1, extent(Vector::x) + extent(Vector::y) + extent(Vector::z))
        ? 0
        : lowest;
  }

  private double extent(ToDoubleFunction<Vector> axis) {
    DoubleSummaryStatistics along = points.stream().mapToDouble(axis).summaryStatistics();
    return points.isEmpty() ? 0 : along.getMax() - along.getMin();
  }

  private static Stream<Vector> tracks(SceneState state) {
    return state.tracks().stream()
        .map(track -> track.trajectory().poses())
        .flatMap(poses -> Dots.sample(poses.size(), i -> poses.get(i).position(), SAMPLES));
  }
}
