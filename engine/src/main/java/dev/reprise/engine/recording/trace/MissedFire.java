package dev.reprise.engine.recording.trace;

import dev.reprise.mcap.container.Recording;
import java.io.Serializable;
import java.util.List;

/**
 * A fire that a replay could not give a node, because the recording has no step at that time. A
 * replayed run stores these as {@link #ATTACHMENT}, so component names are format.
 *
 * @param step the recorded one that comes next, or the last if none does
 * @param position how many fires came before it
 */
public record MissedFire(String nodeId, int level, long timeNs, long step, long position)
    implements Serializable {
  public static final String ATTACHMENT = "__reprise/missed_fires.json";

  /** What the attachment holds. */
  public record Stored(List<MissedFire> fires) {}

  public static List<MissedFire> read(Recording recording) {
    return JsonAttachments.read(recording, ATTACHMENT, Stored.class)
        .map(Stored::fires)
        .orElse(List.of());
  }
}
