package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.trajectory.TimedPose;
import dev.reprise.engine.inspect.trajectory.Trajectory;
import dev.reprise.engine.meaning.Pose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trajectory in the scene's fixed frame.
 *
 * @param topic whose frames it was read from, under the baseline's name
 * @param trajectory with log times on the baseline's clock. Empty if none of it could be placed
 */
public record Track(Key key, String topic, Layer layer, Trajectory trajectory, Note note) {
  /**
   * @param name the topic, or for the robot's way through the TF tree, "TF" and its frame
   */
  public record Key(Side side, String name) {}

  /** False for poses that name no frame, which may as well be commands or offsets. */
  public boolean hasFrame() {
    return !trajectory.frameId().isEmpty();
  }

  /** The latest pose by a time, moved on towards the next. Null before the first. */
  public @Nullable Pose poseAt(long timeNs) {
    List<TimedPose> poses = trajectory.poses();
    if (!poses.isEmpty() && timeNs >= poses.getLast().logTimeNs()) {
      return poses.getLast().pose();
    }
    TimedPose pose = trajectory.at(TimedPose::logTimeNs, timeNs);
    return pose == null ? null : pose.pose();
  }
}
