package dev.reprise.views.scene;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.meaning.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import javafx.scene.paint.Color;

/** Draws a whole scene, from the ground up. */
record ScenePainter(Pen pen, SceneState state, LongFunction<String> time) {
  private static final double FRAME_AXIS_PIXELS = 18;

  void paint(double floorMetres) {
    pen.raster.clear(pen.projection.camera(), Pen.argb(pen.palette.background()));
    GuidePainter guides = new GuidePainter(pen);
    ItemPainter items = new ItemPainter(pen, state);
    TrackPainter tracks = new TrackPainter(pen, state, time);
    guides.grid(floorMetres);
    state.moment().items().stream()
        .filter(item -> item.layer() != Layer.RANGE)
        .forEach(items::paint);
    tracks.lines(floorMetres);
    tree(guides);
    state.moment().items().stream()
        .filter(item -> item.layer() == Layer.RANGE)
        .forEach(items::paint);
    tracks.findingsAndHeads();
    guides.scaleAndAxes();
  }

  void measurement(List<Vector> ends) {
    Color colour = pen.palette.text();
    if (ends.size() == 2) {
      Vector apart = ends.getLast().minus(ends.getFirst());
      pen.raster.line(ends.getFirst(), ends.getLast(), 1.5, Pen.argb(colour));
      String height =
          Math.abs(apart.z()) < 0.005
              ? ""
              : ", " + Pen.metres(Math.abs(apart.z())) + " of it in height";
      pen.caption(
          Pen.metres(apart.length()) + height, ends.getLast(), colour, Caption.Rank.FINDING);
    }
    ends.forEach(end -> pen.dot(end, 6, colour));
  }

  /** A frame that would lie on one already drawn is left out, so zooming in shows more of them. */
  private void tree(GuidePainter guides) {

    List<Vector> drawn = new ArrayList<>();
    double room = pen.metresOf(1.5 * FRAME_AXIS_PIXELS);
    for (Moment.Axes axes :
        state.moment().frames().stream()
            .sorted(Comparator.comparing(frame -> !frame.isRobot()))
            .toList()) {
      Vector at = axes.pose().position();
      Color colour =
          Pen.colourOf(axes.side() == Side.CANDIDATE ? Side.CANDIDATE : null, pen.palette);
      if (drawn.stream().allMatch(other -> other.distanceTo(at) > room)) {
        drawn.add(at);
        if (axes.parent() != null) {
          pen.raster.line(axes.parent(), at, 1, Pen.argb(colour, 0.25));
        }
        guides.axes(axes.pose(), FRAME_AXIS_PIXELS);
        pen.caption(axes.frame(), at, colour, Caption.Rank.NAME);
      }
    }
  }
}
