package dev.reprise.engine.runtime.scheduler;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Messages that a triggering input never gave to its node.
 *
 * @param overflowed pushed out of a full queue
 * @param unmatched left out of every synchronized set
 */
public record QueueDrops(String nodeId, String input, String topic, long overflowed, long unmatched)
    implements Serializable {

  public String describe() {
    List<String> causes = new ArrayList<>();
    if (overflowed > 0) {
      causes.add(overflowed + " because its queue was full (see depth and blockWhenFull)");
    }
    if (unmatched > 0) {
      causes.add(unmatched + " for want of a partner to sync with");
    }
    return "node '%s' dropped %d frame(s) of %s on input '%s': %s"
        .formatted(nodeId, overflowed + unmatched, topic, input, String.join(", ", causes));
  }
}
