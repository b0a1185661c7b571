package dev.reprise.engine.inspect.trajectory;

import dev.reprise.engine.recording.index.Events;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The finite poses of a topic, or of one link of the TF tree.
 *
 * @param childFrameId the coordinate frame whose poses these are; empty if the messages name none
 * @param stride 1 if every pose was kept; 4 if only every fourth and the last were
 * @param stamped whether the messages have stamps of their own
 */
public record Trajectory(List<TimedPose> poses, String childFrameId, int stride, boolean stamped) {
  /** The coordinate frame of the first pose. */
  public String frameId() {
    return poses.isEmpty() ? "" : poses.getFirst().frameId();
  }

  public Trajectory with(List<TimedPose> others) {
    return new Trajectory(others, childFrameId, stride, stamped);
  }

  /** Equal stamps keep their order. */
  public Trajectory sortedByStamp() {
    return with(poses.stream().sorted(Comparator.comparingLong(TimedPose::stampNs)).toList());
  }

  /**
   * The index of the last pose whose key is no greater, or -1.
   *
   * @param key one that the poses are sorted by
   */
  public int lastBy(ToLongFunction<TimedPose> key, long value) {
    return Events.of(poses.size(), index -> key.applyAsLong(poses.get(index))).firstAfter(value)
        - 1;
  }

  /**
   * The pose at a time, interpolated as tf2 does it: null outside the trajectory, and the older
   * pose between two that are in different frames. All but the pose is that of the older.
   *
   * @param key one that the poses are sorted by
   */
  public @Nullable TimedPose at(ToLongFunction<TimedPose> key, long value) {
    int index = lastBy(key, value);
    if (index < 0) {
      return null;
    }
    TimedPose older = poses.get(index);
    long since = value - key.applyAsLong(older);
    if (since == 0 || index == poses.size() - 1) {
      return since == 0 ? older : null;
    }
    TimedPose newer = poses.get(index + 1);
    double share = (double) since / (double) (key.applyAsLong(newer) - key.applyAsLong(older));
    return older.frameId().equals(newer.frameId())
        ? older.with(older.pose().towards(newer.pose(), share))
        : older;
  }
}
