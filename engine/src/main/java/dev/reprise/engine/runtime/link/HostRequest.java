package dev.reprise.engine.runtime.link;

import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.mcap.container.Frame;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the parent sends to the child JVM. Each run begins with {@link Start}. */
public sealed interface HostRequest extends Serializable {
  MessageCodec<HostRequest> CODEC = new MessageCodec<>(HostRequest.class, Input::new, null);

  /**
   * @param keep whether to wait for another run, if this one leaves no state behind
   */
  record Start(RunPlan plan, boolean keep, Breakpoint.@Nullable InStep breakpoint)
      implements HostRequest {}

  /** A frame from outside a live graph. */
  record Input(Frame frame) implements HostRequest, MessageCodec.FrameMessage {}

  enum Command implements HostRequest {
    STOP,
    CHECKPOINT,
    /** Asks for {@link HostEvent.Idle#BETWEEN_STEPS} soon, even if no step is due. */
    REPORT_IDLE
  }
}
