package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.inspect.render.Argb;
import dev.reprise.engine.inspect.trajectory.PoseField;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Times;
import dev.reprise.engine.meaning.Vector;
import dev.reprise.mcap.encoding.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The shapes of a visualization_msgs/Marker. A mesh is drawn as the box of its scale. */
final class MarkerShapes {
  private static final int ARROW = 0;
  private static final int CUBE = 1;
  private static final int SPHERE = 2;
  private static final int CYLINDER = 3;
  private static final int LINE_STRIP = 4;
  private static final int LINE_LIST = 5;
  private static final int CUBE_LIST = 6;
  private static final int SPHERE_LIST = 7;
  private static final int POINTS = 8;
  private static final int TEXT = 9;
  private static final int MESH = 10;
  private static final int TRIANGLE_LIST = 11;

  // Solids of size 1 around the origin, turned about z from an outline of radius and height.
  private static final List<Vector> BOX = turned(4, Math.PI / 4, prism(Math.sqrt(0.5)));
  private static final List<Vector> TUBE = turned(20, 0, prism(0.5));
  private static final List<Vector> BALL =
      turned(
          16,
          0,
          IntStream.rangeClosed(0, 8)
              .mapToObj(
                  i -> new Vector(Math.sin(i * Math.PI / 8) / 2, 0, Math.cos(i * Math.PI / 8) / 2))
              .toList());

  private MarkerShapes() {}

  static Drawing of(MessageFields marker) {
    Pose pose = Pose.read(marker.message().get("pose"));
    long stampNs =
        marker.number("frame_locked") == 0 ? Times.stampNs(marker.message()).orElse(0) : 0;
    int colour =
        colour(
            new MessageFields(
                marker.message().get("color") instanceof Value.Struct rgba
                    ? rgba
                    : Value.Struct.NO_HEADER));
    // RViz does not show a marker that is wholly transparent either.
    boolean visible =
        pose.isFinite() && (colour >>> 24 != 0 || !marker.messages("colors").isEmpty());
    return new Drawing(
        PoseField.frameIdOf(marker),
        stampNs,
        visible
            ? shapes(marker, colour).stream().map(shape -> new Shape.Placed(shape, pose)).toList()
            : List.of());
  }

  private static List<Shape> shapes(MessageFields marker, int colour) {
    Vector scale = Vector.read(marker.message().get("scale"));
    List<Vector> points =
        marker.messages("points").stream().map(point -> Vector.read(point.message())).toList();
    List<Integer> own = marker.messages("colors").stream().map(MarkerShapes::colour).toList();
    List<Integer> colours =
        own.size() == points.size() ? own : Collections.nCopies(points.size(), colour);
    return switch ((int) marker.whole("type")) {
      case ARROW ->
          points.size() < 2
              ? arrow(Vector.ZERO, new Vector(scale.x(), 0, 0), colour)
              : arrow(points.get(0), points.get(1), colour);
      case CUBE -> List.of(new Shape.Faces(BOX, scale, true, colour));
      case MESH -> List.of(new Shape.Faces(BOX, scale, true, Argb.faded(colour, 0.25)));
      case SPHERE -> List.of(new Shape.Faces(BALL, scale, true, colour));
      case CYLINDER -> List.of(new Shape.Faces(TUBE, scale, true, colour));
      case LINE_STRIP ->
          points.isEmpty() ? List.of() : List.of(new Shape.Line(points, colours.getFirst()));
      case LINE_LIST ->
          IntStream.range(0, points.size() / 2)
              .<Shape>mapToObj(
                  i -> new Shape.Line(points.subList(2 * i, 2 * i + 2), colours.get(2 * i)))
              .toList();
      case CUBE_LIST, SPHERE_LIST, POINTS -> List.of(new Shape.Spots(points, colours, scale.x()));
      case TEXT -> List.of(new Shape.Text(marker.text("text"), colour));
      case TRIANGLE_LIST ->
          points.isEmpty()
              ? List.of()
              : List.of(new Shape.Faces(points, scale, false, colours.getFirst()));
      default -> List.of();
    };
  }

  private static List<Shape> arrow(Vector from, Vector to, int colour) {
    Vector along = to.minus(from);
    Vector level = along.cross(new Vector(0, 0, 1));
    Vector aside =
        (level.length() > along.length() / 2 ? level : along.cross(new Vector(1, 0, 0))).times(0.1);
    Vector neck = from.plus(along.times(0.75));
    return List.of(
        new Shape.Line(List.of(from, to, neck.plus(aside), neck.minus(aside), to), colour));
  }

  private static int colour(MessageFields rgba) {
    return Argb.of(rgba.number("r"), rgba.number("g"), rgba.number("b"), rgba.number("a"));
  }

  private static List<Vector> prism(double radius) {
    return List.of(
        new Vector(0, 0, 0.5),
        new Vector(radius, 0, 0.5),
        new Vector(radius, 0, -0.5),
        new Vector(0, 0, -0.5));
  }

  private static List<Vector> turned(int sides, double startRadians, List<Vector> outline) {
    List<Vector> corners = new ArrayList<>();
    for (int side = 0; side < sides; side++) {
      Quaternion from = Quaternion.ofYaw(startRadians + 2 * Math.PI * side / sides);
      Quaternion to = Quaternion.ofYaw(startRadians + 2 * Math.PI * (side + 1) / sides);
      for (int i = 1; i < outline.size(); i++) {
        Vector upper = outline.get(i - 1);
        Vector lower = outline.get(i);
        Collections.addAll(
            corners,
            from.rotate(upper),
            from.rotate(lower),
            to.rotate(lower),
            from.rotate(upper),
            to.rotate(lower),
            to.rotate(upper));
      }
    }
    return corners;
  }
}
