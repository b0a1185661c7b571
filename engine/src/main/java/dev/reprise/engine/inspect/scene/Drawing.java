package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.inspect.picture.Points;
import dev.reprise.engine.inspect.render.Cells;
import dev.reprise.engine.inspect.trajectory.PoseField;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.OccupancyGrid;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Times;
import dev.reprise.engine.meaning.UnreadableException;
import dev.reprise.engine.meaning.Vector;
import java.util.List;
import java.util.stream.Stream;

/**
 * The shapes of one message, or of one marker.
 *
 * @param frameId empty if it names none
 * @param stampNs 0 for what goes with the latest transform
 */
record Drawing(String frameId, long stampNs, List<Shape.Placed> shapes) {
  private static final int MOST_CELLS = 1 << 26;
  private static final int MOST_OCCUPANCY = 100;

  /**
   * @param layer a momentary one, other than markers
   * @throws UnreadableException if the message does not hold what its type promises
   */
  static Drawing of(Layer layer, MessageFields message) {
    List<Shape.Placed> shapes =
        switch (layer) {
          case SCAN -> cloud(Points.ofScan(message));
          case CLOUD -> cloud(Points.ofCloud(message));
          case GRID -> grid(OccupancyGrid.read(message));
          case PATH -> unmoved(path(message));
          case RANGE -> reading(message);
          default -> throw new IllegalArgumentException(layer + " is not drawn from one message");
        };
    // A map is often stamped long before the transforms that are recorded with it.
    long stampNs = layer == Layer.GRID ? 0 : Times.stampNs(message.message()).orElse(0);
    return new Drawing(PoseField.frameIdOf(message), stampNs, shapes);
  }

  private static List<Shape.Placed> cloud(Points points) {
    return unmoved(new Shape.Cloud(points.dots()));
  }

  private static List<Shape.Placed> grid(OccupancyGrid grid) {
    if ((long) grid.columns() * grid.rows() > MOST_CELLS) {
      throw new UnreadableException(
          "The grid has more than " + Units.count(MOST_CELLS) + " cells.");
    }
    byte[] values = new byte[grid.columns() * grid.rows()];
    for (int row = 0; row < grid.rows(); row++) {
      for (int column = 0; column < grid.columns(); column++) {
        double occupancy = grid.at(column, row);
        values[row * grid.columns() + column] =
            (byte)
                (occupancy >= 0 && occupancy != 255
                    ? 1 + Math.min(occupancy, MOST_OCCUPANCY)
                    : Shape.UNKNOWN_CELL);
      }
    }
    Cells cells =
        new Cells(
            grid.columns(), grid.rows(), grid.cellWidthMetres(), grid.cellHeightMetres(), values);
    return List.of(new Shape.Placed(new Shape.Grid(cells), grid.origin()));
  }

  private static Shape path(MessageFields message) {
    if (message.has("polygon")) {
      List<Vector> corners =
          message.messages("polygon.points").stream()
              .map(point -> Vector.read(point.message()))
              .toList();
      return new Shape.Line(
          Stream.concat(corners.stream(), corners.stream().limit(1))
              .filter(Vector::isFinite)
              .toList(),
          Shape.NO_COLOUR);
    }
    List<MessageFields> elements = message.messages("poses");
    boolean stamped = !elements.isEmpty() && elements.getFirst().has("pose");
    List<Pose> poses =
        elements.stream()
            .map(element -> Pose.read(stamped ? element.message().get("pose") : element.message()))
            .filter(Pose::isFinite)
            .toList();
    return stamped
        ? new Shape.Line(poses.stream().map(Pose::position).toList(), Shape.NO_COLOUR)
        : new Shape.Arrows(poses);
  }

  private static List<Shape.Placed> reading(MessageFields range) {
    double metres = range.number("range");
    double cone = range.number("field_of_view");
    return Double.isFinite(metres)
        ? unmoved(new Shape.Reading(metres, cone > 0 && cone < 2 * Math.PI ? cone : 0))
        : List.of();
  }

  private static List<Shape.Placed> unmoved(Shape shape) {
    return List.of(new Shape.Placed(shape, Pose.IDENTITY));
  }
}
