package dev.reprise.engine.runtime;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A read names its frame by index, and a recording that starts mid-run counts from its own start.
 */
public final class ReadNumbering {
  private final Checkpoint start;
  private final List<List<String>> inputTopicsByNode;

  public ReadNumbering(Wiring wiring, Checkpoint start) {
    this.start = start;
    inputTopicsByNode =
        wiring.graph().nodes().stream()
            .map(
                node ->
                    wiring.declaration(node.id()).inputs().stream()
                        .map(input -> node.input(input.name()).topic())
                        .toList())
            .toList();
  }

  /** The frame as such a recording stores it. Only a read of the trace changes. */
  public Frame renumbered(Frame frame) {
    if (!Reserved.isTrace(frame.channel())
        || !(TraceRecord.decode(frame.data()) instanceof TraceRecord.Read read)
        || read.outcome() == TraceRecord.Read.NONE) {
      return frame;
    }
    TraceRecord.Read placed =
        new TraceRecord.Read(
            read.step(),
            start.place(inputTopicsByNode.get(read.node()).get(read.input()), read.sequence()),
            read.popped(),
            read.repeats(),
            read.node(),
            read.input(),
            read.role(),
            read.outcome(),
            read.rank());
    return new Frame(
        frame.channel(),
        frame.sequence(),
        frame.logTimeNs(),
        frame.publishTimeNs(),
        MemorySegment.ofArray(placed.encode()));
  }
}
