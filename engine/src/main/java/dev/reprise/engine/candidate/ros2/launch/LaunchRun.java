package dev.reprise.engine.candidate.ros2.launch;

import static java.util.stream.Collectors.toCollection;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.candidate.ros2.Isolation;
import dev.reprise.engine.candidate.ros2.LaunchFile;
import dev.reprise.engine.candidate.ros2.RosOverrides;
import dev.reprise.engine.candidate.ros2.TapDebugging;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.workspace.graph.ParamOverride;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A launch that has run to the end of its inputs, or to a failure. None of its processes is left.
 *
 * @param withheldFrames the child frames that were taken out of the bag's transforms
 */
record LaunchRun(
    LaunchRequest request,
    FeedPlan plan,
    Journal journal,
    List<LaunchedNode> nodes,
    Skipped skipped,
    SortedSet<String> withheldFrames,
    @Nullable LaunchFailure failure) {
  /**
   * @param command starts `ros2 launch` with the tap
   * @param scratch must last as long as the result
   */
  static LaunchRun of(
      ProcessBuilder command,
      LaunchRequest request,
      FeedPlan plan,
      Path scratch,
      RunControl control)
      throws IOException {
    while (true) {
      // A socket's path must be short.
      Path folder = Files.createDirectory(scratch.resolve("run"));
      try {
        return attempt(command, request, plan, folder, control);
      } catch (FeedPlan.StartAgain again) {
        control.log("starting the launch again, because " + again.getMessage());
        OutputFiles.deleteTree(folder);
      }
    }
  }

  Stream<Endpoint> endpoints(Entity.Role role) {
    return nodes.stream()
        .flatMap(node -> node.endpoints.stream())
        .filter(endpoint -> endpoint.role == role && endpoint.isRecorded());
  }

  /** The topics that a node subscribes to, and that neither a node nor the bag gave it. */
  SortedSet<String> lacked() {
    SortedSet<String> lacked =
        endpoints(Entity.Role.SUBSCRIPTION)
            .map(endpoint -> endpoint.topic)
            .collect(toCollection(TreeSet::new));
    endpoints(Entity.Role.PUBLISHER).forEach(publisher -> lacked.remove(publisher.topic));
    lacked.removeAll(plan.topics.names());
    if (!plan.bagTopics().contains(Entity.CLOCK)) {
      lacked.remove(Entity.CLOCK);
    }
    return lacked;
  }

  LaunchRecord describe() {
    LaunchRecord baseline = plan.baseline;
    SortedSet<String> withheld = new TreeSet<>(plan.published);
    withheld.addAll(baseline == null ? Set.of() : baseline.withheld());
    SortedMap<String, Long> offered = new TreeMap<>();
    for (String topic : journal.inputsByTopic().keySet()) {
      Qos known =
          baseline != null
              ? baseline.offered(topic)
              : endpoints(Entity.Role.SUBSCRIPTION)
                  .filter(endpoint -> endpoint.topic.equals(topic))
                  .map(endpoint -> endpoint.qos)
                  .reduce(plan.topics.offered(topic), Qos::or);
      offered.put(topic, known.bits());
    }
    LaunchFile stored = request.launch().stored();
    return new LaunchRecord(
        LaunchRecord.FORMAT_VERSION,
        stored,
        stored.equals(request.launch()) && stored.namesNoProgram(),
        request.skipped(),
        request.seed(),
        System.getenv().getOrDefault("ROS_DISTRO", ""),
        plan.originNs(),
        plan.inputStartNs(),
        plan.endNs(),
        new TreeSet<>(plan.bagTopics()),
        withheld,
        offered,
        plan.bagTypes(),
        stored.paths().anyMatch(path -> path.startsWith("/"))
            ? Path.of("").toAbsolutePath().toString()
            : "",
        stored.paths().filter(path -> Files.isRegularFile(Path.of(path))).toList());
  }

  private static LaunchRun attempt(
      ProcessBuilder given, LaunchRequest request, FeedPlan plan, Path folder, RunControl control)
      throws IOException {
    Duration timeout = Duration.ofNanos(request.timeoutNs());
    Path socket = folder.resolve("link");
    ProcessBuilder command = Isolation.apply(given, request.options(), folder, true);
    command.environment().putAll(variables(request, socket, folder));
    RosOverrides overrides = new RosOverrides(request.params());
    if (!request.params().isEmpty()) {
      Path file = Files.writeString(folder.resolve("overrides.yaml"), overrides.toYaml());
      command.environment().put("REPRISE_TAP_PARAMETERS", file.toString());
    }
    Secrets secrets =
        Secrets.of(
            List.of(
                given.command(), request.params().stream().map(ParamOverride::values).toList()));
    OutputTail output = new OutputTail();
    Skipped skipped = new Skipped(request.skipped());
    TapDebugging debugging = new TapDebugging(command, folder, control);
    try (Journal journal = new Journal(folder.resolve("journal"));
        Arrivals arrivals = new Arrivals(socket, timeout, control);
        TetheredProcess child = new TetheredProcess(command)) {
      child.relayLines(
          line -> {
            output.accept(secrets.mask(line));
            control.log(NodeOutput.label("launch") + secrets.mask(line));
          });
      Member launch = arrivals.awaitLaunch(child.process());
      if (launch == null) {
        Isolation.refuseIfUnconfined(folder);
        throw notStarted(child, output);
      }
      Coordinator coordinator =
          new Coordinator(
              launch,
              arrivals,
              plan,
              journal,
              skipped,
              request.seed(),
              timeout,
              debugging,
              control);
      List<LaunchedNode> nodes = coordinator.traffic.nodes.all();
      coordinator.traffic.overrideComponents(overrides);
      LaunchFailure failure = null;
      try {
        coordinator.run();
        Parameters.requireTaken(overrides, nodes);
      } catch (LaunchFailure failed) {
        failure = failed;
      } catch (Coordinator.LaunchEnded ended) {
        if (nodes.size() == 1) {
          throw notStarted(child, output);
        }
        failure =
            new LaunchFailure(Member.LAUNCH, "`ros2 launch` shut down before the end of the bag");
      } finally {
        child.kill();
        child.awaitOutput();
      }
      return new LaunchRun(
          request, plan, journal, nodes, skipped, coordinator.feed.withheldFrames, failure);
    }
  }

  private static Map<String, String> variables(LaunchRequest request, Path socket, Path folder) {
    return Map.of(
        "REPRISE_TAP_COORDINATOR", socket.toString(),
        "REPRISE_TAP_SKIPPED", String.join("\n", request.skipped()),
        // Names made from seeded randomness and the bag's clock would be those of the last run.
        "TMPDIR", folder.toString(),
        "ROS_LOG_DIR", folder.toString(),
        // A program that is in no package joins only after Python has drawn this.
        "PYTHONHASHSEED", System.getenv().getOrDefault("PYTHONHASHSEED", "0"));
  }

  private static RepriseException notStarted(TetheredProcess child, OutputTail output) {
    child.awaitEnd(Duration.ofSeconds(2));
    child.kill();
    child.awaitOutput();
    List<String> lines = output.lines().stream().filter(line -> !line.isBlank()).toList();
    return RepriseException.refused(
        "`ros2 launch` ended before it had started any node"
            + (lines.isEmpty() ? "" : ": " + lines.getLast()));
  }
}
