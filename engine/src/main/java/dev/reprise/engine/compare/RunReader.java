package dev.reprise.engine.compare;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Frame;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one run, and knows for its current frame the step and the node. */
final class RunReader {
  private final Side side;
  private final Run run;
  private final @Nullable TopicComparison[] topicsByChannel;
  private @Nullable Frame head;
  private long step = FrameRef.NO_STEP;
  private long stepsBegun;
  private @Nullable String lastFired;

  RunReader(Side side, Run run, Map<String, TopicComparison> topics) {
    this.side = side;
    this.run = run;
    topicsByChannel = new @Nullable TopicComparison[run.channels().size()];
    run.channels()
        .forEach(channel -> topicsByChannel[channel.index()] = topics.get(channel.topic()));
  }

  Side side() {
    return side;
  }

  Run run() {
    return run;
  }

  @Nullable Frame head() {
    return head;
  }

  void advance() {
    head = run.frames().next();
  }

  long step() {
    return step;
  }

  long stepsBegun() {
    return stepsBegun;
  }

  /** Null for a topic that is not compared. */
  @Nullable TopicComparison topicOf(Frame frame) {
    return topicsByChannel[frame.channel().index()];
  }

  void follow(TraceRecord record, TraceNames names) {
    if (record instanceof TraceRecord.Boundary) {
      step = record.step();
      stepsBegun += record.rank() == 0 ? 1 : 0;
    } else if (record instanceof TraceRecord.Fire fire) {
      lastFired = names.node(fire.rank(), fire.node());
    }
  }

  FrameRef ref(Frame frame, long index) {
    List<String> writers = run.producers().getOrDefault(frame.channel().topic(), List.of());
    String node = writers.size() > 1 ? lastFired : (writers.isEmpty() ? null : writers.getFirst());
    return new FrameRef(index, step, frame.logTimeNs(), (int) frame.data().byteSize(), node);
  }
}
