package dev.reprise.views.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Track;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Draws the trajectories, the error between the compared two, and where each is now. */
record TrackPainter(Pen pen, SceneState state, LongFunction<String> time) {
  private static final double RUNG_SPACING_PIXELS = 8;
  private static final double HEAD_PIXELS = 16;

  void lines(double floorMetres) {
    // A trajectory is only the backdrop to a frame that is being looked at.
    double opacity = state.moment().items().stream().anyMatch(Moment.Item::chosen) ? 0.4 : 1;
    if (!pen.projection.camera().isFromAbove()) {
      state.tracks().forEach(track -> shadow(track, floorMetres));
    }
    TrajectoryError error = shownError();
    if (error != null) {
      rungs(error, opacity);
    }
    for (Track track : state.tracks()) {
      Color colour = colourOf(track).interpolate(pen.palette.background(), 1 - opacity);
      List<Vector> points = track.trajectory().poses().stream().map(TimedPose::position).toList();
      // The baseline is the wider, so that it shows beside an equal candidate.
      double width =
          !state.isCompared(track) ? 1.5 : state.colourOf(track) == Side.BASELINE ? 3 : 1.8;
      pen.raster.polyline(points, width, Pen.argb(colour));
      if (!points.isEmpty()) {
        pen.dot(points.getFirst(), 6, colour);
        pen.caption(
            state.isCompared(track) ? "start" : track.key().name(),
            points.getFirst(),
            pen.palette.mutedText(),
            Caption.Rank.NAME);
      }
    }
  }

  void findingsAndHeads() {
    TrajectoryError error = shownError();
    int now = error == null ? -1 : state.pairIndex();
    if (error != null) {
      finding(
          error,
          error.worst(),
          state.peakName().toLowerCase(Locale.ROOT)
              + ": "
              + Pen.metres(error.worstMetres())
              + " at ",
          pen.palette.cause());
      if (error.parting() >= 0 && error.parting() != error.worst()) {
        pen.ring(middle(error.pairs().get(error.parting())), 9, pen.palette.text());
        finding(error, error.parting(), "they part at ", pen.palette.text());
      }
      if (now >= 0 && now != error.worst()) {
        rung(error.pairs().get(now), 1.5, Pen.argb(pen.palette.text()));
      }
    }
    for (Track track : state.tracks()) {
      Pose head = track.poseAt(state.timeNs());
      if (error != null && now >= 0 && state.isCompared(track)) {
        TrajectoryError.Pair pair = error.pairs().get(now);
        head =
            (track.key().equals(requireNonNull(state.comparison()).first().key())
                    ? pair.first()
                    : pair.second())
                .pose();
      }
      if (head != null) {
        pen.pointer(
            head,
            state.colourOf(track) == Side.BASELINE ? HEAD_PIXELS : HEAD_PIXELS - 3,
            colourOf(track));
      }
    }
  }

  private @Nullable TrajectoryError shownError() {
    return state.tracks().stream().filter(state::isCompared).count() == 2
        ? state.visibleError()
        : null;
  }

  private Color colourOf(Track track) {
    return Pen.colourOf(state.colourOf(track), pen.palette);
  }

  /** On the ground, with a post under the robot, which gives the eye the height. */
  private void shadow(Track track, double floorMetres) {
    int colour = Pen.argb(colourOf(track).interpolate(pen.palette.background(), 0.75));
    UnaryOperator<Vector> down = point -> new Vector(point.x(), point.y(), floorMetres);
    pen.raster.polyline(
        track.trajectory().poses().stream().map(TimedPose::position).map(down).toList(),
        1.5,
        colour);
    Pose head = track.poseAt(state.timeNs());
    if (head != null) {
      pen.raster.line(head.position(), down.apply(head.position()), 1, colour);
    }
  }

  /** Joins paired poses, a few pixels apart, in a colour that grows with their distance. */
  private void rungs(TrajectoryError error, double opacity) {
    double spacing = pen.metresOf(RUNG_SPACING_PIXELS);
    TrajectoryError.Pair last = null;
    for (int i = 0; i < error.pairs().size(); i++) {
      TrajectoryError.Pair pair = error.pairs().get(i);
      if (error.metres()[i] > pen.metresOf(2)
          && (last == null || middle(last).distanceTo(middle(pair)) > spacing)) {
        rung(
            pair,
            1,
            Pen.argb(
                Pen.heat(error.metres()[i] / error.worstMetres(), pen.palette), 0.6 * opacity));
        last = pair;
      }
    }
  }

  private void finding(TrajectoryError error, int index, String text, Color colour) {
    TrajectoryError.Pair pair = error.pairs().get(index);
    rung(pair, 2, Pen.argb(colour));
    pen.caption(
        text + time.apply(pair.first().logTimeNs()),
        middle(pair),
        colour,
        Caption.Rank.FINDING,
        index);
  }

  private void rung(TrajectoryError.Pair pair, double widthPixels, int colour) {
    pen.raster.line(pair.first().position(), pair.second().position(), widthPixels, colour);
  }

  private static Vector middle(TrajectoryError.Pair pair) {
    return pair.first().position().plus(pair.second().position()).times(0.5);
  }
}
