package dev.reprise.engine.outcome;

import java.io.Serializable;

/**
 * A node threw, hung or ended its process.
 *
 * @param step the step it was in, or {@link #NO_STEP}
 * @param stackTrace the node's own frames, empty where none could be had
 */
public record NodeFailure(String nodeId, long step, String reason, String stackTrace)
    implements Serializable {
  /** The node was being constructed or closed. */
  public static final long NO_STEP = -1;

  /** The id when the process died while no node was running. */
  public static final String UNKNOWN_NODE = "(unknown)";

  /** Several lines: who, when, why and where. */
  public String describe() {
    return ("node '" + nodeId + "' failed " + when() + ": " + reason + "\n" + stackTrace)
        .stripTrailing();
  }

  public String when() {
    return step == NO_STEP ? "outside any step" : "at step " + step;
  }
}
