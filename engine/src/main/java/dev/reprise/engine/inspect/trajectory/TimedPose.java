package dev.reprise.engine.inspect.trajectory;

import dev.reprise.engine.meaning.Pose;
import dev.reprise.engine.meaning.Vector;

/**
 * One pose of a trajectory.
 *
 * @param frameIndex of its message among the topic's frames
 * @param stampNs the log time, where the message has no stamp
 * @param frameId the coordinate frame that the pose is given in; empty if it names none
 */
public record TimedPose(int frameIndex, long logTimeNs, long stampNs, String frameId, Pose pose) {
  public Vector position() {
    return pose.position();
  }

  public TimedPose with(Pose moved) {
    return new TimedPose(frameIndex, logTimeNs, stampNs, frameId, moved);
  }
}
