package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.inspect.trajectory.PoseBudget;
import dev.reprise.engine.inspect.trajectory.PoseField;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.meaning.MessageFields;
import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Quaternion;
import dev.reprise.engine.meaning.Times;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects a TF tree from messages, in bounded memory. It drops the transforms that tf2 drops. */
final class TransformReader {
  static final int MOST_FRAMES = 2000;

  /** How far tf2 lets the squared length of a rotation be from 1. */
  private static final double ROTATION_TOLERANCE = 10e-3;

  private final PoseBudget budget = new PoseBudget(PoseBudget.USUAL_POSES);
  private final Map<String, TimedPose> fixed = new HashMap<>();
  private final Map<String, PoseBudget.Builder> moving = new HashMap<>();
  private long invalidCount;
  private boolean full;

  static boolean isStatic(String topic) {
    return topic.endsWith("_static");
  }

  void add(Frame frame, Decoding decoding) {
    MessageFields message;
    try {
      message = new MessageFields(decoding.decode(frame.data()).fields());
    } catch (DecodeException unreadable) {
      invalidCount++;
      return;
    }
    boolean isStatic = isStatic(frame.channel().topic());
    for (MessageFields transform :
        message.has("child_frame_id") ? List.of(message) : message.messages("transforms")) {
      add(transform, isStatic, frame.logTimeNs());
    }
  }

  /** How many transforms had no frame, one frame twice, or no valid pose. */
  long invalidCount() {
    return invalidCount;
  }

  /** Whether frames were left out, since there were more than {@link #MOST_FRAMES}. */
  boolean isFull() {
    return full;
  }

  TransformTree tree(@Nullable TransformTree behind) {
    Map<String, Trajectory> links = new HashMap<>();
    moving.forEach((child, link) -> links.put(child, link.build().sortedByStamp()));
    return new TransformTree(Map.copyOf(fixed), links, behind);
  }

  private void add(MessageFields transform, boolean isStatic, long logTimeNs) {
    String parent = PoseField.frameIdOf(transform);
    String child = PoseField.childFrameIdOf(transform);
    Pose pose =
        Pose.read(
            transform.has("transform")
                ? transform.message().get("transform")
                : transform.message());
    Quaternion turn = pose.orientation();
    double squared =
        turn.x() * turn.x() + turn.y() * turn.y() + turn.z() * turn.z() + turn.w() * turn.w();
    if (parent.isEmpty()
        || child.isEmpty()
        || parent.equals(child)
        || !pose.isFinite()
        || Math.abs(squared - 1) >= ROTATION_TOLERANCE) {
      invalidCount++;
    } else if (fixed.size() + moving.size() >= MOST_FRAMES
        && !fixed.containsKey(child)
        && !moving.containsKey(child)) {
      full = true;
    } else if (isStatic || Times.stampNs(transform.message()).isEmpty()) {
      // Foxglove's transforms may have no stamp, and then hold for good.
      fixed.put(child, new TimedPose(-1, logTimeNs, 0, parent, pose));
    } else {
      moving
          .computeIfAbsent(child, _ -> budget.newTrajectory(child, true))
          .add(-1, logTimeNs, Times.stampNs(transform.message()).orElseThrow(), parent, pose);
    }
  }
}
