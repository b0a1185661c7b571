package dev.reprise.engine.candidate.graph;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.compare.judge.ComparisonSource;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.compare.measure.FieldTree;
import dev.reprise.engine.compare.measure.MeasureOptions;
import dev.reprise.engine.compare.measure.Measured;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.measure.Probes;
import dev.reprise.engine.compare.measure.TopicType;
import dev.reprise.engine.compare.measure.Totals;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.ReplayedNode;
import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.runtime.CheckpointCatcher;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.NodeJvms;
import dev.reprise.engine.runtime.RunRecorder;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuilder;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.schema.TypeCatalog;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs today's nodes on a recording's clock and inputs, and judges what they do against it. */
public final class Resim implements ComparisonSource {
  /** What the nodes are run for. */
  enum Purpose {
    VERIFY,
    /** A new baseline on the recorded steps. Types may have changed. */
    ACCEPT,
    /** The same on the steps that today's triggers give. */
    ACCEPT_RETIMED
  }

  private final ResimRequest request;
  private final RunControl control;
  private final Purpose purpose;
  private final Recording recording;
  private final RunManifest recorded;
  private final Workspace workspace;
  private final Selection selection;
  private final Decoders decoders;
  private final ResimNotes notes;
  private final long durationNs;
  private boolean strictState;
  private @Nullable CheckpointCatcher catcher;
  private boolean typesMayDiffer;

  private NodeJvms jvms = NodeJvms.fresh();
  private @Nullable Consumer<FinishedReplay> suite;
  private @Nullable FinishedReplay finished;

  private Resim(ResimRequest request, RunControl control, Purpose purpose, Recording recording) {
    this.request = request;
    this.control = control;
    this.purpose = purpose;
    this.recording = recording;
    recorded = Preflight.replayable(recording);
    decoders = Decoders.of(recording, TypeCatalog.builtIn());
    durationNs =
        Math.min(request.durationNs(), RecorderHealth.read(recording).wholeForNs(recording.info()));
    workspace = Workspace.resolve(request.workspace());
    Graph today = ParamOverride.apply(request.params(), workspace.graph(recorded.graph().name()));
    if (!recorded.graph().ros2Hashes().isEmpty()) {
      today = today.withRos2Hashes(workspace.ros2Hashes(today.name()));
    }
    if (purpose == Purpose.VERIFY && request.nodes().isEmpty()) {
      Preflight.requireSameRos2Entries(recording, recorded.graph(), today);
    }
    selection = Selection.of(today, recorded, request.nodes());
    selection.requireExecuted(request.params());
    Preflight.requireInputs(recording, recorded, selection.graph());
    notes = new ResimNotes(request, recording, recorded, selection);
  }

  /**
   * A divergence or a node's failure is a result; {@link ResimRequest#recordOut} is written for
   * every run that reached its first step.
   *
   * @throws RepriseException or another exception that {@link RepriseException#from} explains
   */
  public static Verdict verify(ResimRequest request, RunControl control) {
    try (Resim resim = open(request, control)) {
      return resim.judge(Tolerances.NONE);
    }
  }

  /** As {@link #verify}, but types may have changed, and only a sound baseline is written. */
  public static Verdict accept(ResimRequest request, RunControl control) {
    return Acceptance.accept(request, control);
  }

  /** Makes every check that needs no node. It can be measured once. */
  public static Resim open(ResimRequest request, RunControl control) {
    return open(request, control, Purpose.VERIFY);
  }

  static Resim open(ResimRequest request, RunControl control, Purpose purpose) {
    if (request.recordOut() != null) {
      OutputFiles.requireAbsent(request.recordOut());
    }
    Recording recording = Recordings.open(request.recording());
    try {
      return new Resim(request, control, purpose, recording);
    } catch (RuntimeException failure) {
      recording.close();
      throw failure;
    }
  }

  /** Runs the nodes in one of these JVMs. */
  public Resim in(NodeJvms waiting) {
    jvms = waiting;
    return this;
  }

  /** Makes it a refusal that a node starts afresh in the middle of a run. */
  public Resim withStrictState(boolean strict) {
    strictState = strict;
    return this;
  }

  /** Has the nodes save their state for this catcher, unless it is null. */
  public Resim catching(@Nullable CheckpointCatcher wanted) {
    catcher = wanted;
    return this;
  }

  /**
   * Makes an output's changed type a difference to report, where no new baseline can be asked for.
   */
  public Resim withOtherTypes() {
    typesMayDiffer = true;
    return this;
  }

  /**
   * Hands the replay to a suite once it is measured, unless that is null. The suite then names the
   * changed nodes that never fired, since another of its recordings may fire them.
   */
  public Resim reportingTo(@Nullable Consumer<FinishedReplay> listener) {
    suite = listener;
    return this;
  }

  RunManifest recorded() {
    return recorded;
  }

  @Override
  public Strictness strictness() {
    return Strictness.EXACT;
  }

  /** The recorded topics, and those that only today's graph has. */
  @Override
  public Map<String, TopicType> topicTypes() {
    Map<String, TopicType> topics = TopicType.ofRecording(recording, decoders);
    TypeCatalog types = Workspace.types(workspace);
    for (Graph.Node node : selection.executedNodes()) {
      for (Graph.Output output : node.outputs()) {
        if (!topics.containsKey(output.topic())) {
          FieldTree fields = FieldTree.of(types.resolve(output.schema()), false);
          topics.put(output.topic(), new TopicType(List.of(fields), "", false));
        }
      }
    }
    return topics;
  }

  @Override
  public void close() {
    recording.close();
  }

  @Override
  public Measured measure(Probes probes, Consumer<Observation> sink) {
    Measured result = run(probes, sink, measured -> measured, _ -> true);
    if (suite != null && finished != null) {
      suite.accept(finished);
    }
    return result;
  }

  /**
   * @param keep whether {@link ResimRequest#recordOut} is written, given the result
   */
  <T> T run(
      Probes probes,
      Consumer<Observation> sink,
      Function<Measured, T> conclude,
      Predicate<T> keep) {
    RunPlan plan =
        new RunPlan(
            selection.graph(),
            new NodeBuilder(workspace, control)
                .build(
                    selection.executedNodes().stream().map(Graph.Node::type).toList(),
                    recorded.code()),
            selection.copiedNodes(),
            new RunPlan.RecordedClock(
                request.recording().toAbsolutePath().toString(),
                recorded,
                TraceNames.read(recording),
                RunEnd.read(recording).orElse(null),
                purpose == Purpose.ACCEPT_RETIMED),
            recorded.seed(),
            durationNs,
            request.nodeTimeoutNs(),
            catcher == null ? RunPlan.Cadence.NEVER : catcher.cadence());
    try (GraphProcess process = GraphProcess.start(jvms, plan, workspace, control)) {
      HostEvent.Started started = process.started().orElse(null);
      if (started == null) {
        return conclude.apply(
            new Measured(
                notes.subject(process, List.of(), List.of()),
                Totals.NOTHING,
                null,
                MeasureOptions.EVERY_BYTE));
      }
      HostEvent.Resumed resumed = started.resumed();
      if (catcher != null) {
        catcher.follow(process);
      }
      if (strictState && resumed != null && !resumed.notRestored().isEmpty()) {
        throw RepriseException.refused("--strict-state: " + ResimNotes.notRestored(resumed));
      }
      Preflight.requireSignals(recording, recorded, started.manifest().wiring());
      List<String> topics = selection.comparedTopics(recorded.graph());
      if (purpose == Purpose.VERIFY && !typesMayDiffer) {
        Preflight.requireSameTypes(recording, decoders, started.channels(), topics);
      }
      Path recordOut = request.recordOut();
      try (RunRecorder recorder =
          recordOut == null ? null : new RunRecorder(process, recordOut, compression(), false)) {
        if (recorder != null && purpose == Purpose.VERIFY) {
          recorder.markAsReplay(requireNonNull(recordOut));
        }
        T result =
            conclude.apply(
                compare(process, recorder == null ? process : recorder, topics, probes, sink));
        if (recorder != null && keep.test(result)) {
          recorder.finish();
        }
        return result;
      }
    }
  }

  private Measured compare(
      GraphProcess process,
      FrameCursor replayed,
      List<String> topics,
      Probes probes,
      Consumer<Observation> sink) {
    RunningComparison comparison =
        new RunningComparison(
            recording, recorded.graph(), process, purpose == Purpose.ACCEPT_RETIMED);
    Totals totals;
    List<String> ending;
    try (BaselineFrames frames = new BaselineFrames(recording, durationNs, control)) {
      totals = comparison.run(frames, replayed, topics, probes, sink);
      ending =
          comparison.ending(
              frames,
              totals,
              durationNs == request.durationNs() ? "--duration" : "the recorder's first loss");
    }
    return new Measured(
        notes.subject(process, ending, untested(process, comparison.traces())),
        totals,
        process.started().orElseThrow().manifest().wiring(),
        MeasureOptions.EVERY_BYTE,
        comparison.traces().lostState());
  }

  private List<String> untested(GraphProcess process, ReplayedTrace traces) {
    if (process.failure().isPresent()) {
      return List.of();
    }
    List<ReplayedNode> nodes = notes.nodes(process, traces.fired());
    finished =
        new FinishedReplay(
            process.plan(), Revision.read(recording).orElse(null), nodes, process.code());
    return suite == null ? ReplayedNode.warnings(nodes) : List.of();
  }

  /** A new recording is compressed as the one it comes from. */
  private Compression compression() {
    return Arrays.stream(Compression.values())
        .filter(
            codec ->
                recording.info().compressions().contains(codec.name().toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElse(Compression.NONE);
  }
}
