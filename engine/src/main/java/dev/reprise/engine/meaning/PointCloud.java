package dev.reprise.engine.meaning;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Meaning#CLOUD}: sensor_msgs/PointCloud2, or foxglove.PointCloud. */
public record PointCloud(PackedData data, List<MessageFields> descriptions, boolean ros) {
  /** The fields of the message that only say how many points it has. */
  public static final Set<String> COUNT_FIELDS = Set.of("width", "height", "row_step");

  public static final List<String> COORDINATES = List.of("x", "y", "z");

  /** PCL's name for a field that only fills a gap. */
  private static final String FILLER = "_";

  /** Where the points lie. A coordinate that the cloud does not have is 0. */
  public record Positions(
      int size, @Nullable PackedField x, @Nullable PackedField y, @Nullable PackedField z) {
    public Vector get(int point) {
      return new Vector(at(x, point), at(y, point), at(z, point));
    }

    private static double at(@Nullable PackedField field, int point) {
      return field == null ? 0 : field.at(point * field.perElement());
    }
  }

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
   * @throws UnreadableException if it has points, and they have no x and y
   */
  public Positions positions() {
    if (size() > 0 && (field("x").isEmpty() || field("y").isEmpty())) {
      throw new UnreadableException("The cloud has no x and y fields.");
    }
    return new Positions(
        size(), field("x").orElse(null), field("y").orElse(null), field("z").orElse(null));
  }
}
