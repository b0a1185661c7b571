package dev.reprise.engine.recording.delivery;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.encoding.cdr.UndeclaredTail;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A delivery log in the shape of a recorded run, so that the one comparison and every view apply:
 * threads are its nodes. Closing it closes the log's file.
 */
public final class SteppedRecording implements Recording {
  /** May change an output before it is compared or shown. */
  @FunctionalInterface
  interface Retouch {
    byte[] apply(Channel channel, long index, byte[] data);
  }

  private record Placed(Step step, Step.Item item, Channel channel, int index) {}

  private final Recording source;
  private final DeliveryLog log;
  private final Retouch retouch;
  private final @Nullable ZeroTails zeroTails;
  private final Wiring wiring;
  private final RecordingInfo info;
  private final Channel trace;
  private final List<Placed> placed = new ArrayList<>();
  private final Map<String, List<Placed>> placedByTopic = new HashMap<>();
  private final Map<String, byte[]> attachments = new LinkedHashMap<>();

  private SteppedRecording(Recording source, DeliveryLog log, Retouch retouch) {
    this.source = source;
    this.log = log;
    this.retouch = retouch;
    zeroTails = log.process().middleware().startsWith("rmw_fast") ? new ZeroTails(source) : null;
    ThreadGraph graph = new ThreadGraph(log);
    wiring = graph.wiring(log.process().name());

    List<Channel> channels = new ArrayList<>();
    IdentityHashMap<Step.Lane, Channel> channelsByLane = new IdentityHashMap<>();
    graph
        .lanes()
        .forEach(
            lane -> {
              channels.add(
                  new Channel(
                      channels.size(),
                      graph.topic(lane),
                      lane.encoding(),
                      lane.schema(),
                      UndeclaredTail.FROM_WRITER));
              channelsByLane.put(lane, channels.getLast());
            });
    trace = new Channel(channels.size(), Reserved.TRACE, "", null, Map.of());
    channels.add(trace);

    long[] counts = new long[channels.size()];
    counts[trace.index()] = 2L * log.steps().size();
    for (Step step : log.steps()) {
      for (Step.Item item : step.items()) {
        Channel channel = requireNonNull(channelsByLane.get(item.lane()));
        List<Placed> ofTopic =
            placedByTopic.computeIfAbsent(channel.topic(), _ -> new ArrayList<>());
        ofTopic.add(new Placed(step, item, channel, ofTopic.size()));
        placed.add(ofTopic.getLast());
        counts[channel.index()]++;
      }
    }
    attachments.put(
        Reserved.RUN,
        Json.prettyBytes(
            Json.tree(
                new RunManifest(
                    RunManifest.FORMAT_VERSION, wiring, Map.of(), 0, 0, List.of(), Map.of()))));
    attachments.put(Reserved.traceManifest(0), Json.prettyBytes(TraceNames.of(wiring).manifest()));
    info = describe(channels, counts);
  }

  /** Any other recording stays as it is. */
  public static Recording ifLog(Recording recording) {
    return DeliveryLog.is(recording) ? of(recording) : recording;
  }

  /** Takes the recording over, also when it fails. */
  public static SteppedRecording of(Recording recording) {
    return over(
        recording,
        () -> new SteppedRecording(recording, DeliveryLog.of(recording), (_, _, data) -> data));
  }

  /**
   * @param stamps of the baseline, which must stay open as long as the result
   */
  public static SteppedRecording ofReplay(Recording replayed, WallStamps stamps) {
    return over(
        replayed,
        () -> {
          DeliveryLog log = DeliveryLog.ofReplay(replayed, stamps.baseline().log());
          return new SteppedRecording(
              replayed, log, (channel, index, data) -> stamps.levelled(log, channel, index, data));
        });
  }

  private static SteppedRecording over(Recording recording, Supplier<SteppedRecording> view) {
    try {
      return view.get();
    } catch (RuntimeException failure) {
      recording.close();
      throw failure;
    }
  }

  public DeliveryLog log() {
    return log;
  }

  /** The topics that the process sent on, without the chatter, each with the ROS nodes that did. */
  public Map<String, Set<String>> outputs() {
    Map<String, Set<String>> outputs = new LinkedHashMap<>();
    log.items(true)
        .forEach(
            item ->
                outputs
                    .computeIfAbsent(item.lane().topic(), _ -> new TreeSet<>())
                    .add(item.lane().entity().node()));
    return outputs;
  }

  /** The index among its topic's frames of each that the step has, in order. */
  public IntStream framesIn(long step, String topic) {
    return placedByTopic.getOrDefault(topic, List.of()).stream()
        .filter(frame -> frame.step().number() == step)
        .mapToInt(Placed::index);
  }

  /** With the wall clock of its step as the publish time. */
  Optional<Frame> frame(String topic, long index) {
    List<Placed> ofTopic = placedByTopic.getOrDefault(topic, List.of());
    return index < ofTopic.size()
        ? Optional.of(frame(ofTopic.get((int) index), Frame.NOT_STORED))
        : Optional.empty();
  }

  @Override
  public Path path() {
    return source.path();
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public FrameCursor readAll(FrameOrder order) {
    return new Cursor(_ -> true);
  }

  @Override
  public FrameCursor read(FrameOrder order, Predicate<Channel> wanted) {
    return new Cursor(wanted);
  }

  @Override
  public Frame frameAt(long locator) {
    return frame(placed.get((int) locator), locator);
  }

  @Override
  public Optional<byte[]> attachment(String name) {
    return Optional.ofNullable(attachments.get(name));
  }

  @Override
  public void close() {
    source.close();
  }

  private Frame frame(Placed frame, long locator) {
    byte[] data = frame.item().data().apply(source);
    Step.Lane lane = frame.item().lane();
    if (zeroTails != null) {
      data = zeroTails.trimmed(frame.channel(), data);
    }
    return new Frame(
        frame.channel(),
        frame.index(),
        frame.step().timeNs(),
        frame.step().wallNs(),
        MemorySegment.ofArray(
            lane.isOutput() && !lane.entity().isChatter()
                ? retouch.apply(frame.channel(), frame.index(), data)
                : data),
        locator);
  }

  private RecordingInfo describe(List<Channel> channels, long[] counts) {
    RecordingInfo raw = source.info();
    List<String> warnings = new ArrayList<>(raw.warnings());
    if (!log.incomplete().isEmpty()) {
      warnings.add("the log is incomplete: " + log.incomplete());
    }
    if (log.byCerulion()) {
      warnings.add(
          "Cerulion's log has only the hash of each output, and no times: a millisecond here is one"
              + " record");
    }
    return new RecordingInfo(
        raw.container(),
        raw.files(),
        raw.sizeBytes(),
        raw.profile(),
        raw.library(),
        raw.compressions(),
        channels,
        Arrays.stream(counts).boxed().toList(),
        log.steps().isEmpty() ? 0 : log.steps().getFirst().timeNs(),
        log.steps().isEmpty() ? 0 : log.steps().getLast().timeNs(),
        raw.attachments(),
        raw.metadata(),
        warnings,
        null);
  }

  /**
   * Gives each step as a graph records one: its boundary, inputs and reads, the fire, and outputs.
   */
  private final class Cursor implements FrameCursor {
    private final Predicate<Channel> wanted;
    private final Iterator<Step> steps = log.steps().iterator();
    private final Queue<Frame> ready = new ArrayDeque<>();
    private final TraceNames.Rank names = TraceNames.of(wiring).ranks().getFirst();
    private int nextPlaced;
    private long number = -1;

    Cursor(Predicate<Channel> wanted) {
      this.wanted = wanted;
    }

    @Override
    public @Nullable Frame next() {
      while (ready.isEmpty() && steps.hasNext()) {
        unfold(steps.next());
      }
      return ready.poll();
    }

    @Override
    public void close() {}

    private void unfold(Step step) {
      if (step.number() != number) {
        number = step.number();
        offer(step, new TraceRecord.Boundary(number, step.timeNs(), 0));
      }
      String thread = Step.threadName(step.thread());
      int node = names.nodeIds().indexOf(thread);
      int first = nextPlaced;
      nextPlaced += step.items().size();
      for (int at = first; at < nextPlaced; at++) {
        Placed frame = placed.get(at);
        if (!frame.item().lane().isOutput()) {
          offer(at);
          int input =
              requireNonNull(names.inputs().get(thread))
                  .indexOf(ThreadGraph.port(frame.item().lane()));
          offer(
              step,
              new TraceRecord.Read(
                  number,
                  frame.index(),
                  1,
                  0,
                  node,
                  input,
                  TraceRecord.Read.ROLE_DRAIN,
                  TraceRecord.Read.SERVED,
                  0));
        }
      }
      offer(step, new TraceRecord.Fire(number, step.timeNs(), 0, node, 0, 0, false));
      IntStream.range(first, nextPlaced)
          .filter(at -> placed.get(at).item().lane().isOutput())
          .forEach(this::offer);
    }

    private void offer(int locator) {
      if (wanted.test(placed.get(locator).channel())) {
        ready.add(frameAt(locator));
      }
    }

    private void offer(Step step, TraceRecord record) {
      if (wanted.test(trace)) {
        ready.add(
            new Frame(
                trace,
                0,
                step.timeNs(),
                step.timeNs(),
                MemorySegment.ofArray(record.encode()),
                Frame.NOT_STORED));
      }
    }
  }
}
