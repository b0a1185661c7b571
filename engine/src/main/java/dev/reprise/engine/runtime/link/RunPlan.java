package dev.reprise.engine.runtime.link;

import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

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
    long nodeTimeoutNs,
    Cadence checkpoints)
    implements Serializable {
  /**
   * A checkpoint is taken after this much of the clock, or this many bytes of frames; with no time,
   * only on request.
   *
   * @param beforeStep a step before which one is taken in any case; negative for none
   */
  public record Cadence(long everyNs, long everyBytes, long beforeStep) implements Serializable {
    public static final Cadence NEVER = new Cadence(0, 0, -1);
  }

  public static final long UNLIMITED = Long.MAX_VALUE;
  public static final long DEFAULT_NODE_TIMEOUT_NS = TimeUnit.SECONDS.toNanos(10);

  public List<String> keptTopics() {
    return clock instanceof InputClock input ? input.keptTopics() : List.of();
  }

  public List<Channel> liveInputs() {
    return clock instanceof WallClock wall ? ChannelSpec.channels(wall.inputs()) : List.of();
  }

  /** Where steps come from. Paths are absolute. */
  public sealed interface Clock extends Serializable {}

  /** No step: the nodes are only constructed and checked against the graph. */
  public record Validation() implements Clock {}

  /**
   * @param inputs the channels on which the parent sends outside frames
   */
  public record WallClock(List<ChannelSpec> inputs) implements Clock {}

  public record VirtualClock() implements Clock {}

  /**
   * The log times of any recording, whose topics feed the graph.
   *
   * @param keptTopics those that the run carries even if no node reads them
   */
  public record InputClock(String recording, long endNs, List<String> keptTopics)
      implements Clock {}

  /**
   * The steps of a replay-grade recording. Its names and end come ready read, since loading a JSON
   * parser would take the child a tenth of a second.
   *
   * @param end null if the run ended with its last step
   * @param retimed whether only those with an input or a signal are kept, and today's triggers
   *     decide the rest
   */
  public record RecordedClock(
      String recording,
      RunManifest manifest,
      TraceNames names,
      @Nullable RunEnd end,
      boolean retimed)
      implements Clock {}
}
