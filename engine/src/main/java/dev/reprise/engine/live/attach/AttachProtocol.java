package dev.reprise.engine.live.attach;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.Losses;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.workspace.git.Revision;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a running graph and those who join it say to each other, after the graph's {@link
 * #greeting}.
 */
sealed interface AttachProtocol extends Serializable {
  /** Sent as plain text, so that any other release can read it and stop there. */
  static String greeting() {
    return "reprise " + AttachProtocol.class.getPackage().getImplementationVersion();
  }

  record Hello(String graph, long pid, String workspace) implements AttachProtocol {}

  enum AttachRequest implements AttachProtocol {
    CAPTURE,
    RECORD_FRAMES,
    RECORD_RUN,
    /** Ends a recording. */
    LEAVE
  }

  /**
   * @param file the capture, or empty with the problem
   */
  record Captured(String file, String problem) implements AttachProtocol {}

  /**
   * @param start null for frames only
   */
  record Joined(HostEvent.Started started, @Nullable Checkpoint start, @Nullable Revision revision)
      implements AttachProtocol {}

  /** The frames since the last of these are whole steps. */
  enum Mark implements AttachProtocol {
    WHOLE
  }

  /** All that was lost so far. */
  record Lost(Losses losses) implements AttachProtocol {}

  record Ended(@Nullable NodeFailure failure) implements AttachProtocol {}
}
