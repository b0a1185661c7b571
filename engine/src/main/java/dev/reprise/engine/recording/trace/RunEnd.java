package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.container.Recording;
import java.io.Serializable;
import java.util.Optional;

/**
 * The clock at which a run ended, where that is later than its last step. It is stored as {@link
 * #ATTACHMENT}, so component names are format.
 */
public record RunEnd(long clockNs) implements Serializable {
  public static final String ATTACHMENT = "__reprise/end.json";

  /** Empty where the run ended with its last step, or nothing more is known. */
  public static Optional<RunEnd> read(Recording recording) {
    return JsonAttachments.read(recording, ATTACHMENT, RunEnd.class);
  }
}
