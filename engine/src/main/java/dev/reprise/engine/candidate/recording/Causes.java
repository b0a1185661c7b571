package dev.reprise.engine.candidate.recording;

import dev.reprise.engine.candidate.recording.cerulion.SharedSteps;
import dev.reprise.engine.candidate.recording.cerulion.SteppedFrames;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.engine.recording.index.TopicFrames;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.FrameCursor;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What two recordings give the comparison so that it can tell causes from what lies downstream. */
final class Causes {
  private final Source baseline;
  private final Source candidate;
  private final @Nullable Wiring wiring;
  private final @Nullable Graph graph;

  /** The indexes that give each side its steps, where Cerulion wrote the trace. */
  private final Map<Side, FrameIndex> indexes = new EnumMap<>(Side.class);

  private final Map<String, List<String>> producers = new LinkedHashMap<>();
  private final Set<String> crossingClocks = new HashSet<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * @param replay whether the candidate holds no more than frames re-executed on the baseline's
   *     steps
   */
  Causes(Source baseline, Source candidate, boolean tracesCompared, boolean replay) {
    this.baseline = baseline;
    this.candidate = candidate;
    FrameIndex one = baseline.index;
    FrameIndex other = replay ? one : candidate.index;
    if (tracesCompared && baseline.manifest != null && candidate.manifest != null) {
      wiring = candidate.manifest.wiring();
      graph = wiring.graph();
    } else if ((tracesCompared || replay)
        && one != null
        && other != null
        && isWired(one)
        && isWired(other)) {
      graph = other.graph().orElseThrow();
      Map<String, Integer> levels = other.levels();
      graph.nodeIds().forEach(id -> levels.putIfAbsent(id, 0));
      wiring =
          new Wiring(
              graph.withNodes(
                  graph.nodes().stream().map(node -> withinItsRank(node, other)).toList()),
              Map.of(),
              levels);
      if (replay) {
        notes.add(
            candidate.name()
                + " holds no trace, so its frames are placed on the steps and reads of the"
                + " recording");
      }
      indexes.putAll(Map.of(Side.BASELINE, one, Side.CANDIDATE, other));
      graph
          .producers()
          .forEach(
              (topic, writers) -> {
                if (writers.size() == 1
                    || (!replay && knowsWriters(one, topic) && knowsWriters(other, topic))) {
                  producers.put(topic, writers);
                } else {
                  notes.add(
                      "it is not known which node wrote each frame of "
                          + topic
                          + ", so a difference there may be a cause or downstream");
                }
              });
    } else {
      wiring = null;
      graph = null;
      if (tracesCompared) {
        notes.add(
            "the graph of both runs is not known, so causes cannot be told from what is"
                + " downstream");
      }
    }
  }

  /** The candidate's. */
  @Nullable Graph graph() {
    return graph;
  }

  /**
   * Whether a node reads the topic whose steps are not its writer's. The step at which a frame is
   * missing says nothing to that node, so only the frames that it reads can put it downstream.
   */
  boolean crossesClocks(String topic) {
    return crossingClocks.contains(topic);
  }

  /** For a Cerulion recording it lacks declarations, and the inputs that {@link #crossesClocks}. */
  @Nullable Wiring wiring() {
    return wiring;
  }

  List<String> notes() {
    return notes;
  }

  /** How many steps the frames of a replay are placed on; 0 if they are not. */
  long baselineSteps() {
    FrameIndex index = indexes.get(Side.BASELINE);
    return index == null
        ? 0
        : SharedSteps.of(index, index).map(all -> all.count(index.isFreeRun())).orElse(0L);
  }

  Run run(Side side, FrameCursor frames) {
    Source source = side == Side.BASELINE ? baseline : candidate;
    FrameIndex index = indexes.get(side);
    return index == null
        ? source.run(frames)
        : SteppedFrames.run(source.recording, source.decoders, frames, index, producers);
  }

  private Graph.Node withinItsRank(Graph.Node node, FrameIndex index) {
    NodeFires fires = index.nodes().get(node.id());
    List<Graph.Input> inputs = new ArrayList<>();
    for (Graph.Input input : node.inputs()) {
      if (fires != null && index.isFreeRun() && index.rankOf(input.topic()) != fires.rank()) {
        crossingClocks.add(input.topic());
      } else {
        inputs.add(input);
      }
    }
    return new Graph.Node(node.id(), node.type(), inputs, node.outputs(), node.params());
  }

  private static boolean isWired(FrameIndex index) {
    return index.graph().isPresent()
        && index.nodes().values().stream().allMatch(fires -> index.names().hasRank(fires.rank()));
  }

  private static boolean knowsWriters(FrameIndex index, String topic) {
    TopicFrames frames = index.topics().get(topic);
    return frames == null
        || IntStream.range(0, frames.size())
            .allMatch(frame -> index.links().writer(topic, frame) != null);
  }
}
