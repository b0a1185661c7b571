package dev.reprise.engine.live.attach;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.Losses;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.MessageCodec;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.mcap.container.Frame;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a running graph sends to a command that has attached, after its {@link #greeting}. */
sealed interface AttachEvent extends Serializable {
  MessageCodec<AttachEvent> CODEC =
      new MessageCodec<>(AttachEvent.class, Published::new, Mark.END_OF_STEP);

  /** Sent as plain text, so that any other release can read it and stop there. */
  static String greeting() {
    return "reprise " + AttachEvent.class.getPackage().getImplementationVersion();
  }

  record Hello(String graph, long pid, String workspace) implements AttachEvent {}

  /**
   * @param file the capture; empty if there was a problem
   */
  record Captured(String file, String problem) implements AttachEvent {}

  /**
   * @param start null if only frames are recorded
   */
  record Joined(HostEvent.Started started, @Nullable Checkpoint start, @Nullable Revision revision)
      implements AttachEvent {}

  record Published(Frame frame) implements AttachEvent, MessageCodec.FrameMessage {}

  enum Mark implements AttachEvent {
    /** The frames sent so far make up whole steps. */
    END_OF_STEP
  }

  /** All that was lost so far. */
  record Lost(Losses losses) implements AttachEvent {}

  record Ended(@Nullable NodeFailure failure) implements AttachEvent {}
}
