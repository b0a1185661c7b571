package dev.reprise.engine.inspect.scene;

import dev.reprise.engine.meaning.Pose;
import org.jspecify.annotations.Nullable;

/** Where one coordinate frame is in another, or why that is not known. */
public sealed interface Lookup {
  record Found(Pose pose) implements Lookup {}

  /** No chain of transforms joins the two frames. */
  record Unconnected() implements Lookup {}

  /**
   * The chain has a link with no transform on both sides of the time, which tf2 calls
   * extrapolation.
   *
   * @param byNs how far the time is after the link's last transform; negative if before its first
   */
  record OutOfRange(String parent, String child, long byNs) implements Lookup {}

  default @Nullable Pose poseOrNull() {
    return this instanceof Found(Pose pose) ? pose : null;
  }
}
