package dev.reprise.engine.base;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.text.LocalPaths;
import dev.reprise.engine.base.text.Secrets;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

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
    return Stream.concat(
            Stream.of("node '" + nodeId + "' failed " + when() + ": " + headline()),
            details().stream())
        .collect(joining("\n"));
  }

  /** The first line of the reason. */
  public String headline() {
    return reason.lines().findFirst().orElse("");
  }

  /** The rest of the reason, and the stack. The node wrote them, so each line has its name. */
  public List<String> details() {
    return Stream.concat(reason.lines().skip(1), stackTrace.lines())
        .map(line -> "[" + nodeId + "] " + line)
        .toList();
  }

  /** Without secrets and absolute paths. */
  public NodeFailure masked(Secrets secrets) {
    LocalPaths paths = LocalPaths.fromHere();
    return new NodeFailure(
        nodeId,
        step,
        paths.inText(secrets.mask(reason), _ -> false),
        paths.inText(secrets.mask(stackTrace), _ -> false));
  }

  public String when() {
    return step == NO_STEP ? "outside any step" : "at step " + step;
  }
}
