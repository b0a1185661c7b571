package dev.reprise.engine.link;

import dev.reprise.engine.build.NodeBuild;
import dev.reprise.engine.graph.Graph;
import dev.reprise.engine.trace.RunManifest;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What the child is to run.
 *
 * @param builds by node type
 * @param copiedNodes the nodes of a replay that are taken from the recording
 */
public record RunPlan(
    Graph graph,
    Map<String, NodeBuild> builds,
    List<String> copiedNodes,
    Clock clock,
    long seed,
    long durationNs,
    long nodeTimeoutNs)
    implements Serializable {
  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final long DEFAULT_NODE_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);

  /** Where steps come from. Paths are absolute. */
  public sealed interface Clock extends Serializable {}

  /** No step: the nodes are only constructed and checked against the graph. */
  public record Validation() implements Clock {}

  public record WallClock() implements Clock {}

  public record VirtualClock() implements Clock {}

  /** The log times of any recording, whose topics feed the graph. */
  public record InputClock(String recording, long endNs) implements Clock {}

  /** The steps of a replay-grade recording. */
  public record RecordedClock(String recording, RunManifest manifest) implements Clock {}
}
