package dev.reprise.engine.recording.index;

import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceOutline;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * The step at which each frame of a topic reached one input, in a trace of Cerulion's. It must be
 * asked about frames in their order.
 */
public final class Arrivals {
  private final TraceOutline.Edge edge;
  private final NodeReads reads;
  private final Steps steps;

  /**
   * Whether the trace logs this input's reads. If not, each frame is taken to arrive as early as
   * the levels allow.
   */
  private final boolean logged;

  private final boolean sameStep;
  private int row;

  private Arrivals(FrameIndex index, String topic, NodeFires reader, TraceOutline.Edge edge) {
    this.edge = edge;
    reads = reader.reads;
    steps = index.steps(reader.rank());
    List<String> writers = index.graph().orElseThrow().producers().getOrDefault(topic, List.of());
    TopicFrames frames = index.topics().get(topic);
    logged =
        index.outline().reads() > 0
            && !index.outline().edgesWithHoles().contains(edge)
            && writers.size() <= 1
            && frames != null
            && frames.isNumbered();
    sameStep =
        writers.stream()
            .map(index.nodes()::get)
            .allMatch(writer -> writer != null && writer.level() < reader.level());
  }

  /**
   * One for each input that reads the topic.
   *
   * @param names the inputs' numbers, which the trace's manifests lack where there is no read log
   */
  public static List<Arrivals> of(FrameIndex index, TraceNames names, String topic) {
    List<Arrivals> all = new ArrayList<>();
    for (Graph.Node node : index.graph().map(Graph::nodes).orElse(List.of())) {
      NodeFires fires = index.nodes().get(node.id());
      for (Graph.Input input : node.inputs()) {
        if (fires != null && names.hasRank(fires.rank()) && input.topic().equals(topic)) {
          TraceNames.Rank rank = names.ranks().get(fires.rank());
          int inputIndex = rank.inputs().getOrDefault(node.id(), List.of()).indexOf(input.name());
          if (inputIndex >= 0) {
            all.add(
                new Arrivals(
                    index,
                    topic,
                    fires,
                    new TraceOutline.Edge(
                        fires.rank(), rank.nodeIds().indexOf(node.id()), inputIndex)));
          }
        }
      }
    }
    return all;
  }

  public TraceOutline.Edge edge() {
    return edge;
  }

  /** Empty for a frame that the node never got. */
  public OptionalLong stepOf(Frame frame) {
    if (!logged) {
      int index =
          sameStep ? steps.firstAtOrAfter(frame.logTimeNs()) : steps.firstAfter(frame.logTimeNs());
      return index < steps.size() ? OptionalLong.of(steps.step(index)) : OptionalLong.empty();
    }
    while (row < reads.rows.size()
        && (reads.input(row) != edge.input() || reads.newestSequence(row) < frame.sequence())) {
      row++;
    }
    return row < reads.rows.size() && reads.oldestSequence(row) <= frame.sequence()
        ? OptionalLong.of(reads.key(row))
        : OptionalLong.empty();
  }
}
