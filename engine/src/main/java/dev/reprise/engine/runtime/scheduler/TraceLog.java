package dev.reprise.engine.runtime.scheduler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns what happens in a step into the frames that a recording holds, in the order it happens. */
public final class TraceLog {
  private final Channel trace;
  private final @Nullable Channel signals;
  private final Consumer<Frame> sink;
  private long step = -1;
  private long clockNs;
  private long records;
  private long fires;

  /**
   * @param channels those of the run: the trace's, and the signals' if a node has such a trigger
   */
  public TraceLog(List<Channel> channels, Consumer<Frame> sink) {
    trace = channels.stream().filter(Reserved::isTrace).findFirst().orElseThrow();
    signals =
        channels.stream()
            .filter(channel -> channel.topic().equals(Reserved.SIGNALS))
            .findFirst()
            .orElse(null);
    this.sink = sink;
  }

  /** The reads of one input of one node. */
  @FunctionalInterface
  interface Edge {
    void read(int outcome, int role, long position, int popped);
  }

  Edge edge(int node, int input) {
    return (outcome, role, position, popped) ->
        record(new TraceRecord.Read(step, position, popped, 0, node, input, role, outcome, 0));
  }

  void resumeAt(long nextStep) {
    step = nextStep - 1;
  }

  /** Starts the next step, and returns its number. */
  long begin(long stepClockNs) {
    clockNs = stepClockNs;
    record(new TraceRecord.Boundary(++step, clockNs, 0));
    return step;
  }

  /** How many fires this run has logged. */
  long fires() {
    return fires;
  }

  void record(TraceRecord record) {
    fires += record instanceof TraceRecord.Fire ? 1 : 0;
    reserved(trace, records++, record.encode());
  }

  void signal(String nodeId) {
    reserved(requireNonNull(signals), 0, nodeId.getBytes(UTF_8));
  }

  void frame(Frame frame) {
    sink.accept(frame);
  }

  private void reserved(Channel channel, long sequence, byte[] data) {
    sink.accept(
        new Frame(channel, sequence & 0xFFFF_FFFFL, clockNs, clockNs, MemorySegment.ofArray(data)));
  }
}
