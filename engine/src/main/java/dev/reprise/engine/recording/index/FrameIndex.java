package dev.reprise.engine.recording.index;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.SteppedRecording;
import dev.reprise.engine.recording.trace.RecordedGraph;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceOutline;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.yaml.YamlException;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The times of everything in one recording. Once built, any thread may read it; nothing may be
 * reading it while it is closed.
 */
public final class FrameIndex implements AutoCloseable {
  private static final int FRAMES_PER_REPORT = 1 << 12;

  private final Map<String, TopicFrames> topics = new TreeMap<>();
  private final Map<String, NodeFires> nodes = new LinkedHashMap<>();
  private final Steps steps = new Steps();

  /** The steps of each rank after the first, in a free-running trace. */
  private final Map<Integer, Steps> laterRankSteps = new HashMap<>();

  private final boolean freeRun;
  private final TraceOutline outline = new TraceOutline();
  private @Nullable String damage;

  private final @Nullable Wiring wiring;
  private final @Nullable Graph graph;
  private final Map<String, RecorderHealth.Loss> losses;
  private final Map<String, List<String>> producers;
  private final TraceNames names;
  private final FireLinks links;
  private final Vocabulary words;
  private long fireCount;

  private FrameIndex(Recording recording) {
    words = Vocabulary.of(recording.info());
    names = readNames(recording);
    wiring = ifReadable(() -> RunManifest.read(recording).map(RunManifest::wiring)).orElse(null);
    graph =
        wiring != null
            ? wiring.graph()
            : ifReadable(() -> RecordedGraph.read(recording)).orElse(null);
    producers = graph == null ? Map.of() : graph.producers();
    losses =
        ifReadable(() -> Optional.of(RecorderHealth.read(recording).losses())).orElse(Map.of());
    freeRun =
        ifReadable(() -> Optional.of(RecorderStamp.read(recording).isFreeRun())).orElse(false);
    links = new FireLinks(topics, nodes, names, graph, wiring != null);
  }

  /**
   * Reads the recording once. Damage ends the pass and keeps what came before.
   *
   * @throws CancellationException if the control is cancelled
   */
  public static FrameIndex of(Recording recording, RunControl control) {
    FrameIndex index = new FrameIndex(recording);
    try {
      index.read(recording, control);
      index.addThreads(recording);
      index.steps.rows.sort();
      index.laterRankSteps.values().forEach(steps -> steps.rows.sort());
      index.nodes.values().forEach(fires -> fires.placeOn(index.steps(fires.rank())));
      Set<String> lossy = index.wiring == null ? index.losses.keySet() : Set.of();
      index.topics.forEach((name, frames) -> frames.findGaps(lossy.contains(name)));
      return index;
    } catch (RuntimeException | Error failure) {
      index.close();
      throw failure;
    }
  }

  /** Starts the off-heap library, which otherwise slows the first index. Any thread may call it. */
  public static void warmUp() {
    try (LongRows rows = new LongRows(1)) {
      rows.add(0);
    }
  }

  /** The topics by name, including those with no frames, and without the reserved channels. */
  public Map<String, TopicFrames> topics() {
    return Collections.unmodifiableMap(topics);
  }

  /** In the order of the trace's manifests. */
  public Map<String, NodeFires> nodes() {
    return Collections.unmodifiableMap(nodes);
  }

  /** The steps of rank 0. */
  public Steps steps() {
    return steps;
  }

  /**
   * The steps that a rank's nodes run on: its own under free-run, and otherwise those of rank 0.
   */
  public Steps steps(int rank) {
    return laterRankSteps.getOrDefault(rank, steps);
  }

  /** Whether several ranks each have steps and a clock of their own. */
  public boolean isFreeRun() {
    return !laterRankSteps.isEmpty();
  }

  /** The rank that writes a topic; 0 where that is not known. */
  public int rankOf(String topic) {
    return producers.getOrDefault(topic, List.of()).stream()
        .flatMap(node -> Stream.ofNullable(nodes.get(node)))
        .mapToInt(NodeFires::rank)
        .findFirst()
        .orElse(0);
  }

  /** By node id, for each node of which the recording tells it. */
  public Map<String, Integer> levels() {
    if (wiring != null) {
      return new HashMap<>(wiring.levels());
    }
    Map<String, Integer> levels =
        new HashMap<>(graph == null ? Map.of() : graph.levelAssignments());
    nodes.forEach(
        (id, fires) -> {
          if (fires.size() > 0) {
            levels.put(id, fires.level());
          }
        });
    return levels;
  }

  public Vocabulary words() {
    return words;
  }

  public TraceNames names() {
    return names;
  }

  public TraceOutline outline() {
    return outline;
  }

  public FireLinks links() {
    return links;
  }

  /** Empty where the recording has no graph, or one that cannot be read. */
  public Optional<Graph> graph() {
    return Optional.ofNullable(graph);
  }

  /** Only Reprise's own recordings have one. */
  public Optional<Wiring> wiring() {
    return Optional.ofNullable(wiring);
  }

  /** What the recorder says it lost, by topic. */
  public Map<String, RecorderHealth.Loss> losses() {
    return Collections.unmodifiableMap(losses);
  }

  /** Why the index ends early, if it does. */
  public Optional<String> damage() {
    return Optional.ofNullable(damage);
  }

  @Override
  public void close() {
    topics.values().forEach(frames -> frames.rows.close());
    nodes.values().forEach(NodeFires::close);
    steps.rows.close();
    laterRankSteps.values().forEach(later -> later.rows.close());
  }

  private void read(Recording recording, RunControl control) {
    List<Channel> channels = recording.info().channels();
    @Nullable TopicFrames[] topicsByChannel = new @Nullable TopicFrames[channels.size()];
    for (Channel channel : channels) {
      if (!Reserved.isReserved(channel)) {
        topicsByChannel[channel.index()] =
            topics.computeIfAbsent(channel.topic(), _ -> new TopicFrames());
      }
    }
    for (int rank = 0; rank < names.ranks().size(); rank++) {
      for (int node = 0; node < names.ranks().get(rank).nodeIds().size(); node++) {
        fires(rank, node);
      }
    }
    double frameCount = Math.max(1, recording.info().frameCount());
    long framesRead = 0;
    try (FrameCursor frames = recording.readAll(FrameOrder.LOG_TIME)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        control.checkNotCancelled();
        if (framesRead++ % FRAMES_PER_REPORT == 0) {
          control.progress(Math.min(1, framesRead / frameCount));
        }
        TopicFrames topic = topicsByChannel[frame.channel().index()];
        if (topic != null) {
          topic.add(
              capped(frame.logTimeNs()),
              frame.locator(),
              wiring != null ? fireCount - 1 : frame.sequence());
        } else if (Reserved.isTrace(frame.channel())) {
          add(TraceRecord.decode(frame.data()));
        }
      }
    } catch (RecordingException failure) {
      damage = failure.getMessage();
    }
  }

  /**
   * A delivery log that was opened as a plain file has no trace. It gets its steps and threads, and
   * no links, since its frames keep the topics and the order that a diff sees.
   */
  private void addThreads(Recording recording) {
    if (!nodes.isEmpty()
        || damage != null
        || !recording.info().library().equals(Vocabulary.REPRISE_LOG_LIBRARY)) {
      return;
    }
    try (Recording log = SteppedRecording.of(Recordings.open(recording.path()));
        FrameCursor trace = log.read(FrameOrder.LOG_TIME, Reserved::isTrace)) {
      List<String> threads = TraceNames.read(log).ranks().getFirst().nodeIds();
      threads.forEach(thread -> nodes.put(thread, new NodeFires(words, 0, 0)));
      for (Frame frame = trace.next(); frame != null; frame = trace.next()) {
        TraceRecord record = TraceRecord.decode(frame.data());
        if (record instanceof TraceRecord.Boundary boundary) {
          steps.add(capped(boundary.clockNs()), boundary.step());
        } else if (record instanceof TraceRecord.Fire fire) {
          requireNonNull(nodes.get(threads.get(fire.node())))
              .add(capped(fire.timeNs()), fireCount++, 0, fire);
        }
      }
    } catch (RepriseException noLog) {
      // Its messages can still be compared and shown.
    }
  }

  private TraceNames readNames(Recording recording) {
    try {
      return TraceNames.read(recording);
    } catch (RecordingException failure) {
      damage = failure.getMessage();
      return new TraceNames(List.of());
    }
  }

  private void add(TraceRecord record) {
    outline.add(record);
    if (record instanceof TraceRecord.Boundary boundary) {
      // In lockstep every rank repeats the boundaries of rank 0.
      if (boundary.rank() == 0) {
        steps.add(capped(boundary.clockNs()), boundary.step());
      } else if (freeRun && names.hasRank(boundary.rank())) {
        laterRankSteps
            .computeIfAbsent(boundary.rank(), _ -> new Steps())
            .add(capped(boundary.clockNs()), boundary.step());
      }
    } else if (record instanceof TraceRecord.Fire fire) {
      fires(fire.rank(), fire.node())
          .add(capped(fire.timeNs()), fireCount++, capped(fire.durationNs()), fire);
    } else if (record instanceof TraceRecord.Read read && names.hasNode(read.rank(), read.node())) {
      NodeFires fires = fires(read.rank(), read.node());
      fires.reads.add(wiring != null ? fires.size() : read.step(), read);
    }
  }

  private NodeFires fires(int rank, int node) {
    return nodes.computeIfAbsent(
        names.node(rank, node),
        id -> new NodeFires(words, rank, wiring == null ? 0 : wiring.levels().getOrDefault(id, 0)));
  }

  /**
   * The frames are worth showing without the attachment; ReplayGrade says what is wrong with it.
   */
  private static <T> Optional<T> ifReadable(Supplier<Optional<T>> attachment) {
    try {
      return attachment.get();
    } catch (RepriseException | RecordingException | YamlException unusable) {
      return Optional.empty();
    }
  }

  private static long capped(long unsignedNs) {
    return unsignedNs < 0 ? Long.MAX_VALUE : unsignedNs;
  }
}
