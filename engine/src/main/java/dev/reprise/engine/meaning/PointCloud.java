package dev.reprise.engine.meaning;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A {@link Meaning#CLOUD}: sensor_msgs/PointCloud2, or foxglove.PointCloud. */
public record PointCloud(PackedData data, List<MessageFields> descriptions, boolean ros) {
  /** The fields of the message that only say how many points it has. */
  public static final Set<String> COUNT_FIELDS = Set.of("width", "height", "row_step");

  public static final List<String> COORDINATES = List.of("x", "y", "z");

  /** PCL's name for a field that only fills a gap. */
  private static final String FILLER = "_";

  /**
   * @throws UnreadableException if the data is not as long as the other fields say
   */
  public static PointCloud read(MessageFields cloud) {
    boolean ros = cloud.has("point_step");
    MemorySegment bytes = cloud.bytes(Meaning.DATA);
    long pointBytes = cloud.whole(ros ? "point_step" : "point_stride");
    long columns = ros ? cloud.whole("width") : bytes.byteSize() / Math.max(1, pointBytes);
    long rows = ros ? cloud.whole("height") : 1;
    return new PointCloud(
        PackedData.of(cloud, bytes, rows, columns, pointBytes, cloud.whole("row_step"), "points"),
        cloud.messages("fields"),
        ros);
  }

  public int size() {
    return data.elements();
  }

  /**
   * @throws UnreadableException if one is no number within a point
   */
  public List<PackedField> fields() {
    return descriptions.stream()
        .filter(field -> !field.text("name").equals(FILLER))
        .map(field -> data.field(field, ros))
        .toList();
  }

  /**
   * @throws UnreadableException if it is no number within a point
   */
  public Optional<PackedField> field(String name) {
    return descriptions.stream()
        .filter(field -> field.text("name").equals(name))
        .findFirst()
        .map(field -> data.field(field, ros));
  }

  /**
   * The x, y and z of each point in turn. A cloud with no z lies at 0.
   *
   * @throws UnreadableException if it has points, and they have no x and y
   */
  public double[] coordinates() {
    if (size() > 0 && (field("x").isEmpty() || field("y").isEmpty())) {
      throw new UnreadableException("The cloud has no x and y fields.");
    }
    double[] xyz = new double[Math.multiplyExact(3, size())];
    for (int axis = 0; axis < 3; axis++) {
      PackedField field = field(COORDINATES.get(axis)).orElse(null);
      for (int i = 0; field != null && i < size(); i++) {
        xyz[3 * i + axis] = field.at(i * field.perElement());
      }
    }
    return xyz;
  }
}
