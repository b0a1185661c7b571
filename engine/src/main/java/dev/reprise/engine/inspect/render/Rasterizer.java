package dev.reprise.engine.inspect.render;

import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An opaque picture with a depth buffer. Dots and opaque faces hide what is behind them. Lines,
 * discs and cells lie over whatever was drawn before. For one thread.
 */
public final class Rasterizer {

  private final int density;
  private final int width;
  private final int height;
  private final int[] pixels;
  private final float[] depths;
  private final DotBlock block = new DotBlock();
  private Projection projection;

  /**
   * @param density how many of its own pixels make one of those that all sizes are given in
   */
  public Rasterizer(int widthPixels, int heightPixels, int density) {
    this.density = density;
    width = widthPixels * density;
    height = heightPixels * density;
    pixels = new int[width * height];
    depths = new float[width * height];
    projection = new Projection(Camera.ABOVE_ORIGIN, width, height);
  }

  /** Row by row, and not a copy. */
  public int[] pixels() {
    return pixels;
  }

  public int pixelAt(int x, int y) {
    return pixels[(y * width + x) * density];
  }

  public void clear(Camera camera, int background) {
    projection = new Projection(camera.zoomed(density, 0, 0), width, height);
    Arrays.fill(pixels, background);
    Arrays.fill(depths, Float.POSITIVE_INFINITY);
  }

  /**
   * Draws each point as a square.
   *
   * @param colours the first is every point's, if there are no shades
   * @param shades for each point, the index of its colour, without sign
   */
  public void dots(Dots dots, Pose pose, int sidePixels, int[] colours, byte @Nullable [] shades) {
    Vector origin = projection.viewOf(pose.apply(dots.origin));
    Vector[] axes = axesOf(pose);
    int side = sidePixels * density;
    int lastColumn = width - side;
    int lastRow = height - side;
    // Divided depths approach this far ahead, and exceed it behind the camera.
    float behindCamera = (float) (1 / projection.perspective);
    for (int start = 0; start < dots.size(); start += DotBlock.SIZE) {
      int count = block.load(dots, start);
      block.toView(origin, axes);
      block.toPixels(
          (float) projection.perspective, (width - side + 1) / 2f, (height - side + 1) / 2f);
      for (int i = 0; i < count; i++) {
        float x = block.x[i];
        float y = block.y[i];
        float depth = block.z[i];
        if (x >= 0 && x < lastColumn + 1 && y >= 0 && y < lastRow + 1 && depth < behindCamera) {
          int colour = colours[shades == null ? 0 : shades[start + i] & 0xFF];
          int corner = ((int) y) * width + (int) x;
          if (side == 1) {
            plot(corner, depth, colour);
          } else {
            square(corner, side, depth, colour);
          }
        }
      }
    }
  }

  /** Smooth, with round ends. */
  public void line(Vector from, Vector to, double widthPixels, int colour) {
    Vector one = projection.viewOf(from);
    Vector other = projection.viewOf(to);
    double oneRoom = projection.divisor(one) - Projection.NEAREST_DIVISOR;
    double otherRoom = projection.divisor(other) - Projection.NEAREST_DIVISOR;
    if (oneRoom >= 0 || otherRoom >= 0) {
      Vector cut =
          oneRoom >= 0 && otherRoom >= 0
              ? one
              : between(one, other, oneRoom / (oneRoom - otherRoom));
      Vector start = projection.pixelOfView(oneRoom < 0 ? cut : one);
      Vector end = projection.pixelOfView(otherRoom < 0 ? cut : other);
      stroke(start.x(), start.y(), end.x(), end.y(), widthPixels, colour);
    }
  }

  /** A line through the points, leaving out those within a pixel or two of the last. */
  public void polyline(List<Vector> points, double widthPixels, int colour) {
    double least = 1.5 * projection.camera().metresPerPixel();
    Vector from = null;
    for (int i = 0; i < points.size(); i++) {
      Vector to = points.get(i);
      if (from == null || i == points.size() - 1 || from.squaredDistanceTo(to) > least * least) {
        line(from == null ? to : from, to, widthPixels, colour);
        from = to;
      }
    }
  }

  public void disc(Vector centre, double diameterPixels, int colour) {
    line(centre, centre, diameterPixels, colour);
  }

  /** As {@link #line}, between two pixels. */
  public void flatLine(double x0, double y0, double x1, double y1, double widthPixels, int colour) {
    stroke(x0 * density, y0 * density, x1 * density, y1 * density, widthPixels, colour);
  }

  private void stroke(double x0, double y0, double x1, double y1, double widthPixels, int colour) {
    if (!Double.isFinite(x0 + y0 + x1 + y1)) {
      return;
    }
    double reach = density * widthPixels / 2 + 0.5;
    double dx = x1 - x0;
    double dy = y1 - y0;
    double inverseSquare = dx == 0 && dy == 0 ? 0 : 1 / (dx * dx + dy * dy);
    double slope = dy == 0 ? 0 : dx / dy;
    double halfRun = dy == 0 ? Double.POSITIVE_INFINITY : reach * Math.sqrt(1 + slope * slope);
    double left = Math.max(0, Math.min(x0, x1) - reach);
    double right = Math.min(width - 1, Math.max(x0, x1) + reach);
    int lastRow = (int) Math.floor(Math.min(height - 1, Math.max(y0, y1) + reach));
    int weight = Argb.weightOf(colour);
    for (int row = (int) Math.max(0, Math.min(y0, y1) - reach);
        left <= right && row <= lastRow;
        row++) {
      double y = row + 0.5 - y0;
      double middle = x0 + y * slope;
      int lastColumn = (int) Math.floor(Math.min(right, middle + halfRun));
      for (int column = (int) Math.max(left, middle - halfRun); column <= lastColumn; column++) {
        double x = column + 0.5 - x0;
        double share = unit((x * dx + y * dy) * inverseSquare);
        double offX = x - share * dx;
        double offY = y - share * dy;
        double covered = unit(reach - Math.sqrt(offX * offX + offY * offY));
        int at = row * width + column;
        pixels[at] = Argb.over(pixels[at], colour, (int) (weight * covered));
      }
    }
  }

  /**
   * A triangle, darker the more it is turned from the camera. One that reaches behind is left out.
   */
  public void face(Vector first, Vector second, Vector third, int colour) {
    Vector a = projection.pixelOf(first);
    Vector b = projection.pixelOf(second);
    Vector c = projection.pixelOf(third);
    if (a == null || b == null || c == null) {
      return;
    }
    Vector plane = b.minus(a).cross(c.minus(a));
    if (plane.z() == 0 || !plane.isFinite()) {
      return;
    }
    Vector normal = second.minus(first).cross(third.minus(first));
    double facing = Math.abs(normal.dot(projection.camera().forward())) / normal.length();
    int shaded = Argb.mix(0, colour, 0.6 + 0.4 * facing);
    int weight = Argb.weightOf(colour);
    Vector[] corners = {a, b, c};
    int lastRow = (int) Math.min(height - 1, Math.max(a.y(), Math.max(b.y(), c.y())));
    for (int row = (int) Math.max(0, Math.min(a.y(), Math.min(b.y(), c.y())));
        row <= lastRow;
        row++) {
      double y = row + 0.5;
      double left = Double.POSITIVE_INFINITY;
      double right = Double.NEGATIVE_INFINITY;
      for (int edge = 0; edge < 3; edge++) {
        Vector from = corners[edge];
        Vector to = corners[(edge + 1) % 3];
        if ((from.y() <= y) != (to.y() <= y)) {
          double x = from.x() + (y - from.y()) / (to.y() - from.y()) * (to.x() - from.x());
          left = Math.min(left, x);
          right = Math.max(right, x);
        }
      }
      for (int column = (int) Math.max(0, left + 0.5);
          column < width && column + 0.5 <= right;
          column++) {
        float depth =
            (float)
                (a.z()
                    - (plane.x() * (column + 0.5 - a.x()) + plane.y() * (y - a.y())) / plane.z());
        int at = row * width + column;
        if (depth <= depths[at]) {
          pixels[at] = Argb.over(pixels[at], shaded, weight);
          depths[at] = weight == 256 ? depth : depths[at];
        }
      }
    }
  }

  /**
   * @param colours for each of the 256 values
   */
  public void cells(Cells grid, Pose pose, int[] colours) {
    Cells cells = grid.forScale(projection.camera().metresPerPixel());
    Vector[] axes = axesOf(pose);
    Vector origin = projection.viewOf(pose.position());
    // (column, row, 1) maps linearly to a pixel's (x, y, 1) times its divisor. This is the inverse.
    Vector u = withDivisor(axes[0].times(cells.cellWidthMetres), 0);
    Vector v = withDivisor(axes[1].times(cells.cellHeightMetres), 0);
    Vector w = withDivisor(origin, 1);
    double scale = 1 / u.dot(v.cross(w));
    Vector toColumn = v.cross(w).times(scale);
    Vector toRow = w.cross(u).times(scale);
    Vector toOne = u.cross(v).times(scale);
    for (int y = 0; y < height; y++) {
      Vector start = new Vector(0.5 - width / 2.0, y + 0.5 - height / 2.0, 1);
      double column = toColumn.dot(start);
      double row = toRow.dot(start);
      double one = toOne.dot(start);
      for (int at = y * width, end = at + width; at < end; at++) {
        if (column >= 0 && row >= 0 && column < cells.columns * one && row < cells.rows * one) {
          int cell =
              Math.min((int) (row / one), cells.rows - 1) * cells.columns
                  + Math.min((int) (column / one), cells.columns - 1);
          int colour = colours[cells.values[cell] & 0xFF];
          pixels[at] = Argb.over(pixels[at], colour, Argb.weightOf(colour));
        }
        column += toColumn.x();
        row += toRow.x();
        one += toOne.x();
      }
    }
  }

  private void square(int corner, int side, float depth, int colour) {
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        plot(corner + row * width + column, depth, colour);
      }
    }
  }

  private void plot(int at, float depth, int colour) {
    if (depth <= depths[at]) {
      depths[at] = depth;
      pixels[at] = colour;
    }
  }

  /** The pose's three axes in view coordinates. */
  private Vector[] axesOf(Pose pose) {
    Quaternion turn = pose.orientation().normalized();
    return Stream.of(new Vector(1, 0, 0), new Vector(0, 1, 0), new Vector(0, 0, 1))
        .map(axis -> projection.viewOfDirection(turn.rotate(axis)))
        .toArray(Vector[]::new);
  }

  private Vector withDivisor(Vector view, double base) {
    return new Vector(view.x(), view.y(), base + view.z() * projection.perspective);
  }

  private static Vector between(Vector from, Vector to, double share) {
    return from.plus(to.minus(from).times(share));
  }

  private static double unit(double value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
  }
}
