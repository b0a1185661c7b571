package dev.reprise.views.scene;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.render.Cells;
import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.inspect.scene.CloudDistances;
import dev.reprise.engine.inspect.scene.Moment;
import dev.reprise.engine.inspect.scene.Shape;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.views.model.Inspection;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Draws the frames of a moment: grids, markers, clouds, scans, paths and distances. */
record ItemPainter(Pen pen, SceneState state) {
  private static final int FEW_POINTS = 5_000;
  private static final int MANY_POINTS = 100_000;
  private static final int SHADES = 256;
  private static final double LEAST_SOLID_PIXELS = 16;
  private static final double ARROW_PIXELS = 10;

  void paint(Moment.Item item) {
    Side side = state.colourOf(item);
    Color colour = Pen.colourOf(side, pen.palette);
    for (Shape.Placed placed : item.shapes()) {
      Pose pose = placed.pose();
      // A marker keeps its own colour unless the runs differ in it.
      IntUnaryOperator ink =
          own ->
              own == Shape.NO_COLOUR
                  ? Pen.argb(colour)
                  : side == null ? own : Pen.argb(colour, (own >>> 24) / 255.0);
      switch (placed.shape()) {
        case Shape.Cloud(Dots dots) ->
            cloud(item, dots, pose, side == null ? pen.palette.text() : colour);
        case Shape.Grid(Cells cells) -> pen.raster.cells(cells, pose, occupancy(side));
        case Shape.Line line ->
            pen.raster.polyline(
                line.points().stream().map(pose::apply).toList(), 2, ink.applyAsInt(line.colour()));
        case Shape.Spots spots -> spots(spots, pose, ink);
        case Shape.Faces faces -> faces(faces, pose, ink.applyAsInt(faces.colour()));
        case Shape.Arrows arrows ->
            arrows.poses().forEach(arrow -> arrow(pose.times(arrow), Pen.argb(colour)));
        case Shape.Text text ->
            pen.caption(
                text.text(),
                pose.position(),
                side == null ? pen.palette.text() : colour,
                Caption.Rank.NAME);
        case Shape.Reading reading -> reading(item, reading, pose, colour);
      }
    }
  }

  /**
   * The baseline's points are the larger where there are few, so that they show around equal ones.
   */
  private void cloud(Moment.Item item, Dots dots, Pose pose, Color colour) {
    CloudDistances distances = item.distances();
    int side =
        dots.size() > MANY_POINTS
            ? 1
            : dots.size() > FEW_POINTS ? 2 : state.colourOf(item) == Side.BASELINE ? 5 : 3;
    // Lower points are paler, which gives a cloud of one colour its shape.
    byte[] shades = distances == null ? dots.heights() : distances.shades();
    int[] colours =
        IntStream.range(0, shades == null ? 1 : SHADES)
            .mapToDouble(shade -> shades == null ? 1 : shade / (SHADES - 1.0))
            .mapToObj(
                share ->
                    distances == null
                        ? colour.interpolate(pen.palette.background(), 0.55 * (1 - share))
                        : Pen.heat(share, pen.palette))
            .mapToInt(Pen::argb)
            .toArray();
    pen.raster.dots(dots, pose, side, colours, shades);
  }

  /** One that is only a few pixels across is a disc, so that thousands stay quick. */
  private void faces(Shape.Faces faces, Pose pose, int colour) {
    double pixels =
        faces.solid() ? faces.scale().length() / pen.metresOf(1) : Double.POSITIVE_INFINITY;
    if (pixels < LEAST_SOLID_PIXELS) {
      pen.raster.disc(pose.position(), Math.max(2, 0.6 * pixels), colour);
      return;
    }
    if (pen.projection.shows(pose.position(), 2 * pixels)) {
      for (int i = 0; i + 2 < faces.corners().size(); i += 3) {
        pen.raster.face(
            pose.apply(faces.corner(i)),
            pose.apply(faces.corner(i + 1)),
            pose.apply(faces.corner(i + 2)),
            colour);
      }
    }
  }

  /** Unknown cells are clear, free ones faintly tinted, and occupied ones solid. */
  private int[] occupancy(@Nullable Side side) {
    Color colour = side == null ? pen.palette.text() : pen.palette.of(side);
    return IntStream.range(0, SHADES)
        .map(
            value ->
                value == Shape.UNKNOWN_CELL
                    ? 0
                    : Pen.argb(colour, 0.06 + 0.6 * Math.min(1, (value - 1) / 100.0)))
        .toArray();
  }

  private void spots(Shape.Spots spots, Pose pose, IntUnaryOperator ink) {
    double pixels = spots.diameterMetres() / pen.metresOf(1);
    for (int i = 0; i < spots.points().size(); i++) {
      pen.raster.disc(
          pose.apply(spots.points().get(i)),
          pixels > 2 ? Math.min(pixels, 24) : 2,
          ink.applyAsInt(spots.colours().get(i)));
    }
  }

  private void arrow(Pose pose, int colour) {
    pen.raster.disc(pose.position(), 3, colour);
    pen.raster.line(
        pose.position(), pose.apply(new Vector(pen.metresOf(ARROW_PIXELS), 0, 0)), 1, colour);
  }

  /** A ray that ends in the cone's arc, or in a bar that reaches the echo. */
  private void reading(Moment.Item item, Shape.Reading reading, Pose pose, Color colour) {
    double widthPixels = state.colourOf(item) == Side.BASELINE ? 3.5 : 1.5;
    Vector end = pose.apply(new Vector(reading.metres(), 0, 0));
    Vector echo = item.echo();
    pen.raster.line(pose.position(), end, widthPixels, Pen.argb(colour));
    double half =
        Math.max(reading.coneRadians() / 2, Math.min(0.3, pen.metresOf(6) / reading.metres()));
    pen.raster.polyline(
        IntStream.rangeClosed(-8, 8)
            .mapToObj(
                i ->
                    pose.apply(
                        Quaternion.ofYaw(half * i / 8).rotate(new Vector(reading.metres(), 0, 0))))
            .toList(),
        2,
        Pen.argb(colour));
    if (echo != null) {
      pen.raster.line(end, echo, 1, Pen.argb(colour));
      pen.ring(echo, 9, colour);
    }
    String name = item.topic().substring(item.topic().lastIndexOf('/') + 1);
    Side side = state.colourOf(item);
    pen.caption(
        (side == null ? "" : Inspection.nameOf(side) + ": ")
            + name
            + " "
            + Pen.metres(reading.metres()),
        echo == null ? end : echo,
        side == null ? pen.palette.text() : colour,
        item.chosen() ? Caption.Rank.FINDING : Caption.Rank.NAME);
  }
}
