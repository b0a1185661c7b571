package dev.reprise.engine.candidate.graph;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.compare.Comparison;
import dev.reprise.engine.compare.ComparisonPlan;
import dev.reprise.engine.compare.Run;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.match.Matching;
import dev.reprise.engine.compare.match.StreamMatch;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.GraphChanges;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.ReplayedNode;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Judges the file that {@code --record-out} wrote as its resim was judged, and runs no node. */
public final class StoredReplay implements ComparisonSource {
  private final Recording baseline;
  private final Recording replayed;
  private final boolean bounded;
  private final boolean bothReplays;
  private final RunControl control;
  private List<ParamOverride> overrides = List.of();

  private StoredReplay(
      Recording baseline,
      Recording replayed,
      boolean bounded,
      boolean bothReplays,
      RunControl control) {
    this.bothReplays = bothReplays;
    this.baseline = baseline;
    this.replayed = replayed;
    this.bounded = bounded;
    this.control = control;
  }

  /**
   * @param replayed one of which {@link #isAt} is true
   * @param bounded whether {@code --duration} limited the resim, so that the baseline is cut there
   */
  public static StoredReplay open(
      Path baseline, Path replayed, boolean bounded, RunControl control) {
    return open(baseline, replayed, bounded, false, control);
  }

  /** Two replays of one recording. Both began in the same state, so every difference counts. */
  public static StoredReplay between(Path first, Path later, RunControl control) {
    return open(first, later, false, true, control);
  }

  private static StoredReplay open(
      Path baseline, Path replayed, boolean bounded, boolean bothReplays, RunControl control) {
    Recording first = Recordings.open(baseline);
    try {
      return new StoredReplay(first, Recordings.open(replayed), bounded, bothReplays, control);
    } catch (RuntimeException failure) {
      first.close();
      throw failure;
    }
  }

  /** Whether Reprise wrote the file, and so it holds the trace and the graph that this needs. */
  public static boolean isAt(Path replayed) {
    try (Recording recording = Recordings.open(replayed)) {
      return RunManifest.read(recording).isPresent();
    }
  }

  /** Notes the parameters that the replay was given. Returns this. */
  public StoredReplay madeWith(List<ParamOverride> given) {
    overrides = given;
    return this;
  }

  @Override
  public Strictness strictness() {
    return Strictness.EXACT;
  }

  @Override
  public Map<String, TopicType> topicTypes() {
    Map<String, TopicType> topics = topicTypes(replayed);
    topics.putAll(topicTypes(baseline));
    return topics;
  }

  private static Map<String, TopicType> topicTypes(Recording recording) {
    return TopicType.ofRecording(recording, Decoders.of(recording, TypeCatalog.builtIn()));
  }

  @Override
  public Measured measure(Probes probes, Consumer<Observation> sink) {
    RunManifest then =
        bothReplays ? RunManifest.read(baseline).orElseThrow() : Preflight.replayable(baseline);
    RunManifest now = RunManifest.read(replayed).orElseThrow();
    List<NodeFailure> failures = RecordedFailure.read(replayed).stream().toList();
    Selection selection = new Selection(now.graph(), now.copiedNodes());
    ReplayedTrace traces =
        new ReplayedTrace(baseline, then.graph(), TraceNames.read(replayed), startedAfresh());
    try (BaselineFrames recordedFrames = new BaselineFrames(baseline, durationNs(), control);
        FrameCursor replayedFrames = new WatchedFrames(replayed, control, false)) {
      Comparison.Result result =
          Comparison.run(
              side(baseline, recordedFrames, then.graph(), false),
              side(replayed, replayedFrames, now.graph(), !failures.isEmpty()),
              ComparisonPlan.exact(selection.comparedTopics(then.graph()), now.graph())
                  .withMeasuring(measuring()),
              probes,
              sink,
              traces::add);
      boolean whole = recordedFrames.isWhole() && failures.isEmpty();
      List<String> notes = new ArrayList<>();
      if (!whole) {
        notes.add(
            "the replay began "
                + result.steps()
                + " of "
                + recordedFrames.steps()
                + " step(s); the rest was not compared");
      }
      if (!now.copiedNodes().isEmpty()) {
        notes.add("not re-executed, and not compared: " + String.join(", ", now.copiedNodes()));
      }
      List<Change> changes = GraphChanges.between(then, now);
      List<String> warnings = new ArrayList<>(baseline.info().warnings());
      if (failures.isEmpty()) {
        warnings.addAll(ReplayedNode.warnings(ReplayedNode.of(now, changes, traces.fired())));
      }
      return new Measured(
          new GraphSubject(
              new Subject.Common(
                  baseline.path().toString(),
                  RecorderStamp.read(baseline),
                  RecorderHealth.read(baseline),
                  failures,
                  changes,
                  warnings,
                  notes,
                  RanCode.NONE,
                  overrides),
              bounded,
              0,
              List.of()),
          traces.totals(result, MissedFire.read(replayed), whole),
          now.wiring(),
          MeasureOptions.EVERY_BYTE,
          traces.lostState());
    }
  }

  /** Where a topic has a channel for each of its nodes in both runs, their frames pair apart. */
  private MeasureOptions measuring() {
    Map<String, Set<String>> now = writersByTopic(replayed);
    Map<String, Matching> matchings = new HashMap<>();
    writersByTopic(baseline)
        .forEach(
            (topic, writers) -> {
              if (writers.size() > 1 && now.containsKey(topic)) {
                matchings.put(topic, new Matching(Map.of(), new StreamMatch.ByWriter(), false));
              }
            });
    return new MeasureOptions(true, true, matchings);
  }

  private static Map<String, Set<String>> writersByTopic(Recording run) {
    return run.info().channels().stream()
        .filter(channel -> channel.metadata().containsKey(StreamMatch.ByWriter.NODE_KEY))
        .collect(
            groupingBy(
                Channel::topic,
                mapping(
                    channel -> channel.metadata().get(StreamMatch.ByWriter.NODE_KEY), toSet())));
  }

  /** A run that Reprise recorded, as one side of a comparison. */
  static Run side(Recording stored, FrameCursor frames, Graph graph, boolean cutShort) {
    return new Run(
        stored.info().channels(),
        frames,
        Decoders.of(stored, TypeCatalog.builtIn())::forChannel,
        TraceNames.read(stored),
        graph.producers(),
        () -> cutShort);
  }

  /** The replayed nodes that had no saved state, or no way to take it. */
  private List<String> startedAfresh() {
    Checkpoint then = Checkpoint.read(baseline).orElse(null);
    Checkpoint now = Checkpoint.read(replayed).orElse(null);
    return bothReplays || then == null || now == null
        ? List.of()
        : now.nodes().keySet().stream()
            .filter(id -> !then.hasStateOf(id) || !now.hasStateOf(id))
            .toList();
  }

  /** The least duration that takes in every replayed step. */
  private long durationNs() {
    if (!bounded) {
      return RecorderHealth.read(baseline).wholeForNs(baseline.info());
    }
    LongSummaryStatistics clocksNs = new LongSummaryStatistics();
    try (FrameCursor trace = replayed.read(FrameOrder.FILE, Reserved::isTrace)) {
      for (Frame frame = trace.next(); frame != null; frame = trace.next()) {
        if (TraceRecord.decode(frame.data()) instanceof TraceRecord.Boundary boundary) {
          clocksNs.accept(boundary.clockNs());
        }
      }
    }
    return clocksNs.getCount() == 0 ? 0 : clocksNs.getMax() - clocksNs.getMin() + 1;
  }

  @Override
  public void close() {
    baseline.close();
    replayed.close();
  }
}
