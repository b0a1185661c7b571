package dev.reprise.engine.recording.index;

import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.workspace.graph.Graph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which frames each fire read and wrote. It answers from the index alone, and gives nothing where
 * the recording does not say.
 */
public final class FireLinks {
  /**
   * @param input the name of the input, or for a written frame the output
   * @param held whether an earlier fire had already been given this frame
   */
  public record Link(String topic, int frameIndex, String input, boolean held) {}

  public record Fire(String node, int fireIndex) {}

  private final Map<String, TopicFrames> topics;
  private final Map<String, NodeFires> nodes;
  private final TraceNames names;
  private final Map<String, Graph.Node> declared = new HashMap<>();
  private final Map<String, List<String>> producers;

  /** Reprise writes reads, fire and frames in that order. Other traces are joined by step. */
  private final boolean ordered;

  FireLinks(
      Map<String, TopicFrames> topics,
      Map<String, NodeFires> nodes,
      TraceNames names,
      @Nullable Graph graph,
      boolean ordered) {
    this.topics = topics;
    this.nodes = nodes;
    this.names = names;
    this.ordered = ordered;
    producers = graph == null ? Map.of() : graph.producers();
    if (graph != null) {
      graph.nodes().forEach(node -> declared.put(node.id(), node));
    }
  }

  /** At most one frame for each input, in the order of the inputs. */
  public List<Link> reads(String node, int fireIndex) {
    NodeFires fires = nodes.get(node);
    Graph.Node wired = declared.get(node);
    if (fires == null || wired == null || fireIndex < 0 || fireIndex >= fires.size()) {
      return List.of();
    }
    List<String> inputs =
        names.hasRank(fires.rank())
            ? names.ranks().get(fires.rank()).inputs().getOrDefault(node, List.of())
            : List.of();
    List<Link> links = new ArrayList<>();
    for (Graph.Input input : wired.inputs()) {
      TopicFrames frames = topics.get(input.topic());
      int inputIndex = inputs.indexOf(input.name());
      NodeReads.Served served =
          ordered
              ? fires.reads.last(inputIndex, fireIndex, fireIndex, 0)
              : servedByStep(fires, fireIndex, inputIndex);
      if (frames != null && served != null) {
        int frame = frameWith(input.topic(), frames, served.sequence());
        if (frame >= 0) {
          links.add(new Link(input.topic(), frame, input.name(), served.held()));
        }
      }
    }
    return links;
  }

  public List<Link> writes(String node, int fireIndex) {
    NodeFires fires = nodes.get(node);
    Graph.Node wired = declared.get(node);
    if (fires == null || wired == null || fireIndex < 0 || fireIndex >= fires.size()) {
      return List.of();
    }
    Fire fire = new Fire(node, fireIndex);
    long timeNs = fires.timeNs(fireIndex);
    List<Link> links = new ArrayList<>();
    for (Graph.Output output : wired.outputs()) {
      TopicFrames frames = topics.get(output.topic());
      if (frames != null) {
        IntStream.range(frames.firstAtOrAfter(timeNs), frames.firstAfter(timeNs))
            .filter(frame -> fire.equals(writer(output.topic(), frame)))
            .forEach(frame -> links.add(new Link(output.topic(), frame, output.name(), false)));
      }
    }
    return links;
  }

  /** Null for a frame from outside the graph, or one that several fires may have written. */
  public @Nullable Fire writer(String topic, int frameIndex) {
    TopicFrames frames = topics.get(topic);
    if (frames == null || frameIndex < 0 || frameIndex >= frames.size()) {
      return null;
    }
    List<Fire> possible = new ArrayList<>();
    for (String node : producers.getOrDefault(topic, List.of())) {
      NodeFires fires = nodes.get(node);
      int index = fires == null ? -1 : writerAmong(fires, frames, frameIndex);
      if (index >= 0) {
        possible.add(new Fire(node, index));
      }
    }
    return possible.size() == 1 ? possible.getFirst() : null;
  }

  private int writerAmong(NodeFires fires, TopicFrames frames, int frameIndex) {
    long timeNs = frames.timeNs(frameIndex);
    int first = fires.firstAtOrAfter(timeNs);
    int count = fires.firstAfter(timeNs) - first;
    if (ordered) {
      int index =
          Events.of(fires.size(), fires::ordinal)
              .firstAtOrAfter(frames.origin(frameIndex), first, first + count);
      return index < first + count && fires.ordinal(index) == frames.origin(frameIndex)
          ? index
          : -1;
    }
    int[] publishing =
        IntStream.range(first, first + count).filter(index -> !fires.discarded(index)).toArray();
    if (publishing.length == 1) {
      return publishing[0];
    }
    int firstFrame = frames.firstAtOrAfter(timeNs);
    return frames.firstAfter(timeNs) - firstFrame == publishing.length
        ? publishing[frameIndex - firstFrame]
        : -1;
  }

  /** A read is logged when its frame is popped, which may be some steps before the fire. */
  private static NodeReads.@Nullable Served servedByStep(NodeFires fires, int index, int input) {
    NodeReads.Served spread = fires.reads.spreadOver(fires, index, input);
    if (spread != null) {
      return spread;
    }
    long step = fires.step(index);
    int first = fires.firstFromStep(step);
    long fromStep = first == 0 ? 0 : fires.step(first - 1) + 1;
    return fires.reads.last(input, fromStep, step, fires.firstFromStep(step + 1) - 1 - index);
  }

  private int frameWith(String topic, TopicFrames frames, long sequence) {
    if (ordered) {
      return sequence < frames.size() ? (int) sequence : -1;
    }
    // Each publisher counts for itself, so with several a sequence names no one frame.
    if (producers.getOrDefault(topic, List.of()).size() > 1) {
      return -1;
    }
    return frames.withSequence(sequence);
  }
}
