package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.inspect.render.Cells;
import dev.reprise.engine.inspect.render.Dots;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.stream.Stream;

/** Something to draw, in its own coordinates. */
public sealed interface Shape {
  /** The colour of a shape that has none of its own. */
  int NO_COLOUR = 0;

  /** The value of a cell that is not known. A known one is its occupancy plus 1. */
  int UNKNOWN_CELL = 0;

  record Cloud(Dots dots) implements Shape {}

  record Grid(Cells cells) implements Shape {}

  record Line(List<Vector> points, int colour) implements Shape {}

  /** Points that are drawn one by one, each with a colour. */
  record Spots(List<Vector> points, List<Integer> colours, double diameterMetres)
      implements Shape {}

  /**
   * @param corners three for each triangle, before scaling
   * @param solid whether they lie within a cube of size 1 around the origin
   */
  record Faces(List<Vector> corners, Vector scale, boolean solid, int colour) implements Shape {
    public Vector corner(int index) {
      Vector corner = corners.get(index);
      return new Vector(corner.x() * scale.x(), corner.y() * scale.y(), corner.z() * scale.z());
    }
  }

  record Arrows(List<Pose> poses) implements Shape {}

  record Text(String text, int colour) implements Shape {}

  /** A distance along x, within a cone. */
  record Reading(double metres, double coneRadians) implements Shape {}

  record Placed(Shape shape, Pose pose) {
    public Placed movedBy(Pose parent) {
      return new Placed(shape, parent.times(pose));
    }

    /** At most about so many of its points, in the parent's coordinates. */
    public Stream<Vector> sample(int most) {
      List<Vector> own =
          switch (shape) {
            case Cloud(Dots dots) -> Dots.sample(dots.size(), dots::get, most).toList();
            case Grid(Cells cells) -> cells.corners();
            case Line line -> line.points();
            case Spots spots -> spots.points();
            case Faces faces ->
                Dots.sample(faces.corners().size(), faces::corner, faces.solid() ? 8 : most)
                    .toList();
            case Arrows arrows -> arrows.poses().stream().map(Pose::position).toList();
            case Text _ -> List.of(Vector.ZERO);
            case Reading reading -> List.of(Vector.ZERO, new Vector(reading.metres(), 0, 0));
          };
      return Dots.sample(own.size(), own::get, most).map(pose::apply);
    }
  }
}
