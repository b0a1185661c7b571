package dev.reprise.engine.inspect.trajectory;

import dev.reprise.engine.meaning.Pose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory of several growing trajectories. When together they hold too many poses, the
 * longest drops every second one.
 */
public final class PoseBudget {
  /** About 30 MB. */
  public static final int USUAL_POSES = 200_000;

  private final List<Builder> builders = new ArrayList<>();
  private final int mostPoses;
  private int poseCount;

  public PoseBudget(int mostPoses) {
    this.mostPoses = mostPoses;
  }

  public Builder newTrajectory(String childFrameId, boolean stamped) {
    Builder builder = new Builder(childFrameId, stamped);
    builders.add(builder);
    return builder;
  }

  public final class Builder {
    private final String childFrameId;
    private final boolean stamped;
    private List<TimedPose> kept = new ArrayList<>();
    private @Nullable TimedPose latest;
    private int stride = 1;
    private long offered;

    private Builder(String childFrameId, boolean stamped) {
      this.childFrameId = childFrameId;
      this.stamped = stamped;
    }

    public void add(int frameIndex, long logTimeNs, long stampNs, String frameId, Pose pose) {
      // The poses of one frame share one string.
      String shared =
          latest != null && latest.frameId().equals(frameId) ? latest.frameId() : frameId;
      latest = new TimedPose(frameIndex, logTimeNs, stampNs, shared, pose);
      if (offered++ % stride == 0) {
        kept.add(latest);
        if (++poseCount > mostPoses) {
          Collections.max(builders, Comparator.comparingInt(other -> other.kept.size())).thin();
        }
      }
    }

    public Trajectory build() {
      List<TimedPose> poses = new ArrayList<>(kept);
      if (latest != null && !latest.equals(poses.getLast())) {
        poses.add(latest);
      }
      return new Trajectory(poses, childFrameId, stride, stamped);
    }

    private void thin() {
      if (kept.size() > 1) {
        List<TimedPose> fewer = new ArrayList<>();
        for (int i = 0; i < kept.size(); i += 2) {
          fewer.add(kept.get(i));
        }
        poseCount -= kept.size() - fewer.size();
        kept = fewer;
        stride *= 2;
      }
    }
  }
}
