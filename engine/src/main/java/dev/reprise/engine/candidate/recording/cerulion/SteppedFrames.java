package dev.reprise.engine.candidate.recording.cerulion;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.verdict.FrameRef;
import dev.reprise.engine.recording.index.Arrivals;
import dev.reprise.engine.recording.index.FrameIndex;
import dev.reprise.engine.recording.index.Steps;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceOutline;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The frames of a Cerulion recording with a trace laid among them as Reprise lays its own, so that
 * the comparison learns each frame's step, writer and readers. The stored trace cannot serve: it
 * lies apart from the frames, and its reads name them by sequence number.
 */
public final class SteppedFrames implements FrameCursor {
  private final FrameCursor frames;
  private final FrameIndex index;
  private final TraceNames names;
  private final Channel trace;
  private final Map<String, List<String>> producers;
  private final Map<String, Topic> topics = new HashMap<>();
  private final Queue<Frame> ready = new ArrayDeque<>();

  private final class Topic {
    final Steps steps;
    final List<Arrivals> readers;
    int framesGiven;

    Topic(String name) {
      steps = index.steps(index.rankOf(name));
      readers = Arrivals.of(index, names, name);
    }
  }

  /**
   * @param index of these frames, or of the recording that they are a replay of. It has a graph
   * @param producers with several for a topic only if the index knows the writer of each frame
   */
  private SteppedFrames(
      FrameCursor frames, int channels, FrameIndex index, Map<String, List<String>> producers) {
    this.frames = frames;
    this.index = index;
    this.producers = producers;
    names = index.names().withInputsOf(index.graph().orElseThrow());
    trace = new Channel(channels, Reserved.TRACE, "", null, Map.of());
  }

  /** Closing the frames stays with the caller. */
  public static Run run(
      Recording recording,
      Decoders decoders,
      FrameCursor frames,
      FrameIndex index,
      Map<String, List<String>> producers) {
    List<Channel> channels = new ArrayList<>(recording.info().channels());
    SteppedFrames stepped = new SteppedFrames(frames, channels.size(), index, producers);
    channels.add(stepped.trace);
    return new Run(channels, stepped, decoders::forChannel, stepped.names, producers, () -> false);
  }

  @Override
  public @Nullable Frame next() {
    while (ready.isEmpty()) {
      Frame frame = frames.next();
      if (frame == null) {
        return null;
      }
      if (!Reserved.isReserved(frame.channel())) {
        surround(frame);
      }
    }
    return ready.remove();
  }

  @Override
  public void close() {
    frames.close();
  }

  private void surround(Frame frame) {
    String name = frame.channel().topic();
    Topic topic = topics.computeIfAbsent(name, Topic::new);
    int place = topic.framesGiven++;
    long step = topic.steps.stepAt(frame.logTimeNs()).orElse(FrameRef.NO_STEP);
    add(new TraceRecord.Boundary(step, frame.logTimeNs(), 0), frame);
    if (producers.getOrDefault(name, List.of()).size() > 1) {
      String writer = requireNonNull(index.links().writer(name, place)).node();
      int rank = requireNonNull(index.nodes().get(writer)).rank();
      add(
          new TraceRecord.Fire(
              step, 0, 0, names.ranks().get(rank).nodeIds().indexOf(writer), 0, rank, false),
          frame);
    }
    ready.add(frame);
    for (Arrivals reader : topic.readers) {
      TraceOutline.Edge edge = reader.edge();
      reader
          .stepOf(frame)
          .ifPresent(
              readAt ->
                  add(
                      new TraceRecord.Read(
                          readAt,
                          place,
                          1,
                          0,
                          edge.node(),
                          edge.input(),
                          0,
                          TraceRecord.Read.SERVED,
                          edge.rank()),
                      frame));
    }
  }

  private void add(TraceRecord record, Frame beside) {
    ready.add(
        new Frame(
            trace,
            0,
            beside.logTimeNs(),
            beside.logTimeNs(),
            MemorySegment.ofArray(record.encode())));
  }
}
