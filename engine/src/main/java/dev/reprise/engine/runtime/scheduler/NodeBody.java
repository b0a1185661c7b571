package dev.reprise.engine.runtime.scheduler;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node does when it fires, in whatever language it is written. */
@FunctionalInterface
public interface NodeBody {
  /**
   * @param inputs in declaration order; null for an optional input that has had nothing yet
   */
  Result fire(long step, long clockNs, long dueNs, List<@Nullable Delivery> inputs);

  /**
   * @param frames what it published, in order
   * @param captureReason empty unless it asked for a capture
   */
  record Result(
      List<Frame> frames, long durationNs, @Nullable NodeFailure failure, String captureReason) {
    public Result(List<Frame> frames, long durationNs, @Nullable NodeFailure failure) {
      this(frames, durationNs, failure, "");
    }
  }
}
