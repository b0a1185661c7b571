package dev.reprise.engine.runtime;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.link.ChannelSpec;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.build.NodeBuilder;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.GraphReader;
import dev.reprise.engine.workspace.graph.ParamOverride;
import dev.reprise.engine.workspace.graph.Ros2Entry;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.mcap.Compression;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.schema.yaml.Suggestions;
import dev.reprise.mcap.schema.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fresh run of one of a workspace's graphs.
 *
 * @param input a recording whose topics feed the graph, on its own clock
 * @param recordTo where to record, if anywhere
 * @param keptTopics of the input, to record even if no node reads them
 */
public record GraphRun(
    Workspace workspace,
    String graphName,
    boolean fast,
    @Nullable Path input,
    @Nullable Path recordTo,
    Compression compression,
    long seed,
    long durationNs,
    long nodeTimeoutNs,
    List<ParamOverride> params,
    List<String> keptTopics) {

  /** With the graph's own parameters. */
  public GraphRun(
      Workspace workspace,
      String graphName,
      boolean fast,
      @Nullable Path input,
      @Nullable Path recordTo,
      Compression compression,
      long seed,
      long durationNs,
      long nodeTimeoutNs) {
    this(
        workspace,
        graphName,
        fast,
        input,
        recordTo,
        compression,
        seed,
        durationNs,
        nodeTimeoutNs,
        List.of(),
        List.of());
  }

  /**
   * @param frames those on the graph's topics, outside inputs included
   * @param recorded whether a recording was written
   */
  public record Result(
      long steps,
      long frames,
      boolean recorded,
      List<String> warnings,
      @Nullable NodeFailure failure) {}

  /** Constructs the nodes and checks them against the graph, without running a step. */
  public static Wiring validate(
      Workspace workspace, String graphName, long nodeTimeoutNs, RunControl control) {
    Graph graph = workspace.graph(graphName);
    GraphReader.requireRosPrefix(YamlNode.read(workspace.graphFile(graphName)), graph);
    var _ = workspace.ros2Entries(graphName);
    RunPlan plan =
        new RunPlan(
            graph,
            build(workspace, graph.nodes(), control),
            List.of(),
            new RunPlan.Validation(),
            0,
            0,
            nodeTimeoutNs,
            RunPlan.Cadence.NEVER);
    try (GraphProcess run = GraphProcess.start(plan, workspace, control)) {
      Frame _ = run.next();
      if (run.failure().isPresent()) {
        throw new RepriseException(ExitCode.NODE_FAILED, run.failure().get().describe());
      }
      return run.started().orElseThrow().manifest().wiring();
    }
  }

  public static Map<String, NodeBuild> build(
      Workspace workspace, List<Graph.Node> nodes, RunControl control) {
    return new NodeBuilder(workspace, control).build(nodes.stream().map(Graph.Node::type).toList());
  }

  public Result run(RunControl control) {
    return run(control, RunExtensions.NONE);
  }

  public Result run(RunControl control, RunExtensions extensions) {
    Graph graph = ParamOverride.apply(params, workspace.graph(graphName));
    GraphReader.requireRosPrefix(YamlNode.read(workspace.graphFile(graphName)), graph);
    if (recordTo != null) {
      OutputFiles.requireAbsent(recordTo);
    }
    List<Ros2Entry> entries = workspace.ros2Entries(graphName);
    if (entries.isEmpty()) {
      return run(graph, control, extensions);
    }
    if (fast || input != null) {
      control.log(
          "WARNING: ros2 entries run on the wall clock only, so these are skipped: "
              + String.join(", ", graph.ros2Entries()));
      return run(graph, control, extensions);
    }
    // Build first, so that a compile error does not start and stop the robot's drivers for nothing.
    var _ = build(workspace, graph.nodes(), control);
    try (Ros2Processes processes = Ros2Processes.launch(entries, workspace, control)) {
      if (extensions.source() != null) {
        extensions.source().expectLateStart();
      }
      Result result =
          run(graph.withRos2Hashes(workspace.ros2Hashes(graphName)), control, extensions);
      return new Result(
          result.steps(),
          result.frames(),
          result.recorded(),
          Stream.concat(result.warnings().stream(), processes.earlyEnds().stream()).toList(),
          result.failure() == null ? processes.firstFailure() : result.failure());
    }
  }

  private Result run(Graph graph, RunControl control, RunExtensions extensions) {
    LiveSource source = extensions.source();
    RunPlan.Clock clock =
        source == null
            ? clock(graph, control)
            : new RunPlan.WallClock(
                source.channels(graph.outsideTopics()).stream()
                    .map(channel -> ChannelSpec.of(channel, null))
                    .toList());
    RunPlan plan =
        new RunPlan(
            graph,
            build(workspace, graph.nodes(), control),
            List.of(),
            clock,
            seed,
            durationNs,
            nodeTimeoutNs,
            extensions.checkpoints());
    try (GraphProcess run = GraphProcess.start(plan, workspace, control)) {
      if (run.started().isEmpty()) {
        return new Result(0, 0, false, List.of(), run.failure().orElseThrow());
      }
      requireSomethingToFire(run.started().get().manifest().wiring(), clock);
      boolean live = run.isLive();
      extensions.listeners().forEach(listener -> run.listen(listener.apply(run)));
      try (RunRecorder recorder =
          recordTo == null ? null : new RunRecorder(run, recordTo, compression, live)) {
        if (live) {
          control.log("running graph '" + graphName + "'; Ctrl+C stops it");
        }
        if (source != null) {
          source.start(run::offer);
        }
        return drain(run, recorder, live ? _ -> {} : progress(run, clock, control));
      }
    }
  }

  /**
   * Reports progress from each step's clock. A run with neither an input nor a duration has none to
   * report.
   */
  private LongConsumer progress(GraphProcess run, RunPlan.Clock clock, RunControl control) {
    long originNs = run.started().orElseThrow().manifest().originNs();
    long lengthNs = durationNs;
    if (clock instanceof RunPlan.InputClock fed) {
      lengthNs = Math.min(lengthNs, fed.endNs() - originNs);
    }
    double wholeNs = (double) lengthNs;
    return lengthNs <= 0 || lengthNs == RunPlan.UNLIMITED
        ? _ -> {}
        : clockNs -> control.progress((double) (clockNs - originNs) / wholeNs);
  }

  private static Result drain(
      GraphProcess run, @Nullable RunRecorder recorder, LongConsumer onStep) {
    FrameCursor frames = recorder == null ? run : recorder;
    long steps = 0;
    long topicFrames = 0;
    for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
      if (!Reserved.isReserved(frame.channel())) {
        topicFrames++;
      } else if (Reserved.isTrace(frame.channel())
          && TraceRecord.decode(frame.data()) instanceof TraceRecord.Boundary) {
        steps++;
        onStep.accept(frame.logTimeNs());
      }
    }
    if (recorder != null) {
      recorder.finish();
    }
    List<String> warnings = run.finished().map(HostEvent.Finished::warnings).orElse(List.of());
    return new Result(steps, topicFrames, recorder != null, warnings, run.failure().orElse(null));
  }

  private RunPlan.Clock clock(Graph graph, RunControl control) {
    if (input != null) {
      try (Recording recording = Recordings.open(input)) {
        recording.info().warnings().forEach(warning -> control.log("WARNING: " + warning));
        requireFeedable(graph, recording);
        return new RunPlan.InputClock(
            input.toAbsolutePath().toString(), recording.info().endNs(), keptTopics);
      }
    }
    if (!graph.outsideTopics().isEmpty()) {
      control.log(
          "WARNING: nothing feeds "
              + String.join(", ", graph.outsideTopics())
              + (graph.ros2Entries().isEmpty() || fast
                  ? ". Name a recording with --input BAG"
                  : ". Topics of ROS 2 come through a foxglove_bridge: --input"
                      + " ws://localhost:8765"));
    }
    return fast ? new RunPlan.VirtualClock() : new RunPlan.WallClock(List.of());
  }

  /** Throws unless the recording has every outside topic of the graph, and none of its outputs. */
  public static void requireFeedable(Graph graph, Recording recording) {
    String damage = recording.info().damage();
    if (damage != null) {
      throw RepriseException.refused(damage);
    }
    SortedSet<String> offered = new TreeSet<>();
    recording.info().channels().stream()
        .filter(channel -> !Reserved.isReserved(channel))
        .forEach(channel -> offered.add(channel.topic()));
    for (Graph.Node node : graph.nodes()) {
      for (Graph.Input port : node.inputs()) {
        List<String> producers = graph.producers().get(port.topic());
        if (producers == null && !offered.contains(port.topic())) {
          throw RepriseException.refused(
              "node '%s' reads %s, which %s does not have%s. `reprise bag info` lists its topics"
                  .formatted(
                      node.id(),
                      port.topic(),
                      recording.path(),
                      Suggestions.didYouMean(port.topic(), offered)));
        }
        if (producers != null && offered.contains(port.topic())) {
          throw RepriseException.refused(
              "%s would be both fed from %s and produced by node '%s'. Give that node's output another topic"
                  .formatted(port.topic(), recording.path(), producers.getFirst()));
        }
      }
    }
    if (graph.outsideTopics().isEmpty()) {
      throw RepriseException.refused(
          "graph '%s' reads no outside topic, so %s would feed nothing. Give an input a source such as %s"
              .formatted(
                  graph.name(), recording.path(), offered.isEmpty() ? "/scan" : offered.first()));
    }
  }

  private static void requireSomethingToFire(Wiring wiring, RunPlan.Clock clock) {
    Set<Declaration.Policy> policies =
        wiring.declarations().values().stream()
            .map(node -> node.trigger().policy())
            .collect(Collectors.toSet());
    boolean fires =
        clock instanceof RunPlan.InputClock
            || (clock instanceof RunPlan.WallClock wall && !wall.inputs().isEmpty())
            || policies.contains(Declaration.Policy.PERIOD)
            || (clock instanceof RunPlan.WallClock
                && policies.contains(Declaration.Policy.EXTERNAL));
    if (!fires) {
      throw RepriseException.refused(
          "nothing in graph '"
              + wiring.graph().name()
              + "' would ever fire: it has no periodic node. "
              + (policies.contains(Declaration.Policy.EXTERNAL)
                  ? "Run it without --fast"
                  : "Feed it with --input BAG"));
    }
  }
}
