package dev.reprise.engine.compare.match;

import dev.reprise.mcap.encoding.value.Value;
import java.util.List;

/** What changes in every message when a node moves between ROS 1 and ROS 2, and means nothing. */
public final class RosPort {
  /** The counter in a ROS 1 header, which ROS 2 dropped. */
  public static final String COUNTER = "seq";

  private static final List<String> ROS1_HEADER = List.of(COUNTER, "stamp", "frame_id");
  private static final List<String> ROS2_HEADER = ROS1_HEADER.subList(1, ROS1_HEADER.size());
  private static final List<String> ROS1_TIME = List.of("sec", "nsec");
  private static final List<String> ROS2_TIME = List.of("sec", "nanosec");

  private RosPort() {}

  /** Whether these are the fields of a time in the two versions, in either order. */
  public static boolean areTimes(List<String> one, List<String> other) {
    return (one.equals(ROS1_TIME) && other.equals(ROS2_TIME))
        || (one.equals(ROS2_TIME) && other.equals(ROS1_TIME));
  }

  /** Whether these are the fields of a header in the two versions, in either order. */
  public static boolean areHeaders(List<String> one, List<String> other) {
    return (one.equals(ROS1_HEADER) && other.equals(ROS2_HEADER))
        || (one.equals(ROS2_HEADER) && other.equals(ROS1_HEADER));
  }

  /** A header of either version, as ROS 2 has it. */
  public static Value.Struct withoutCounter(Value.Struct header) {
    List<Value> values = header.values();
    return new Value.Struct(
        ROS2_HEADER,
        values.subList(values.size() - ROS2_HEADER.size(), values.size()),
        header.offset(),
        header.length());
  }
}
