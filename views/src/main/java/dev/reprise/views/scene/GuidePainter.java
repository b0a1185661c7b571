package dev.reprise.views.scene;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.RoundNumbers;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.inspect.render.Camera;
import dev.reprise.engine.inspect.render.Projection;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import java.math.BigDecimal;
import java.util.List;
import javafx.scene.paint.Color;

/** Draws what gives the scene its size and directions: the ground's grid, a scale, and axes. */
record GuidePainter(Pen pen) {
  private static final double LEAST_GRID_PIXELS = 48;
  private static final int GRID_LINES_EACH_SIDE = 10;
  private static final double MARGIN_PIXELS = 12;
  private static final double AXIS_PIXELS = 22;
  private static final List<Vector> AXES =
      List.of(new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1));

  void grid(double floorMetres) {
    Projection projection = pen.projection;
    Camera camera = projection.camera();
    double step = step().doubleValue();
    int lines =
        camera.isFromAbove()
            ? (int) (pen.metresOf(Math.hypot(projection.width(), projection.height()) / 2) / step)
                + 2
            : GRID_LINES_EACH_SIDE;
    double middleX = Math.rint(camera.target().x() / step);
    double middleY = Math.rint(camera.target().y() / step);
    double reach = lines * step;
    boolean withTicks = camera.equals(camera.fromAbove());
    for (int line = -lines; line <= lines; line++) {
      double x = (middleX + line) * step;
      double y = (middleY + line) * step;
      gridLine(
          new Vector(x, middleY * step - reach, floorMetres), new Vector(0, 2 * reach, 0), x == 0);
      gridLine(
          new Vector(middleX * step - reach, y, floorMetres), new Vector(2 * reach, 0, 0), y == 0);
      if (withTicks) {
        Vector pixel = requireNonNull(projection.pixelOf(new Vector(x, y, floorMetres)));
        tick(middleX + line, pixel.x(), projection.height() - 8);
        tick(middleY + line, 0, pixel.y() - 8);
      }
    }
  }

  /** In the lower right corner. In perspective the scale holds in the middle of the picture. */
  void scaleAndAxes() {
    Projection projection = pen.projection;
    double y = projection.height() - 2 * MARGIN_PIXELS - 4;
    double centreX = projection.width() - MARGIN_PIXELS - AXIS_PIXELS - 12;
    double centreY = projection.camera().isFromAbove() ? y : y - 8;
    for (int axis = 0; axis < AXES.size(); axis++) {
      double right = AXES.get(axis).dot(projection.camera().right());
      double down = -AXES.get(axis).dot(projection.camera().up());
      if (Math.hypot(right, down) > 0.1) {
        Color colour = colourOf(axis);
        pen.raster.flatLine(
            centreX,
            centreY,
            centreX + right * AXIS_PIXELS,
            centreY + down * AXIS_PIXELS,
            2,
            Pen.argb(colour));
        double away = AXIS_PIXELS + 8 / Math.hypot(right, down);
        pen.captions.add(
            new Caption(
                "xyz".substring(axis, axis + 1),
                centreX + right * away - 6,
                centreY + down * away,
                colour,
                Caption.Rank.GUIDE));
      }
    }
    double end = centreX - AXIS_PIXELS - 2 * MARGIN_PIXELS;
    double start = end - step().doubleValue() / pen.metresOf(1);
    int ink = Pen.argb(pen.palette.text());
    pen.raster.flatLine(start, y + 0.5, end, y + 0.5, 1, ink);
    pen.raster.flatLine(start, y - 4, start, y, 1, ink);
    pen.raster.flatLine(end, y - 4, end, y, 1, ink);
    pen.captions.add(
        new Caption(
            Units.metres(step().doubleValue()),
            start + 3,
            y - 9,
            pen.palette.text(),
            Caption.Rank.GUIDE));
  }

  /** Red, green and blue for x, y and z, as in RViz. */
  void axes(Pose pose, double lengthPixels) {
    for (int axis = AXES.size() - 1; axis >= 0; axis--) {
      pen.raster.line(
          pose.position(),
          pose.apply(AXES.get(axis).times(pen.metresOf(lengthPixels))),
          1.5,
          Pen.argb(colourOf(axis)));
    }
  }

  private Color colourOf(int axis) {
    return List.of(pen.palette.cause(), pen.palette.tolerated(), pen.palette.accent()).get(axis);
  }

  private BigDecimal step() {
    return RoundNumbers.step(pen.metresOf(LEAST_GRID_PIXELS));
  }

  private void gridLine(Vector from, Vector along, boolean throughOrigin) {
    pen.raster.line(
        from,
        from.plus(along),
        1,
        throughOrigin
            ? Pen.argb(pen.palette.mutedText(), 0.45)
            : Pen.argb(pen.palette.border(), 0.6));
  }

  private void tick(double steps, double x, double y) {
    if (x >= 0 && y >= 0 && x < pen.projection.width() && y < pen.projection.height()) {
      String text = step().multiply(BigDecimal.valueOf(steps)).stripTrailingZeros().toPlainString();
      pen.captions.add(new Caption(text, x, y, pen.palette.mutedText(), Caption.Rank.TICK));
    }
  }
}
