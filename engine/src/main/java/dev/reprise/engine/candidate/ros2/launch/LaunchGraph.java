package dev.reprise.engine.candidate.ros2.launch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.workspace.build.CodeFiles;
import dev.reprise.engine.workspace.build.NodeCode;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Describes a launch that has run as a graph: its nodes, with the topics that carried frames. */
final class LaunchGraph {
  private final LaunchRun run;
  private final boolean listsLoadedCode;
  private final Set<String> topics;
  private final List<Graph.Node> nodes = new ArrayList<>();
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final Map<String, NodeCode> code = new TreeMap<>();

  private LaunchGraph(LaunchRun run, boolean listsLoadedCode) {
    this.listsLoadedCode = listsLoadedCode;
    this.run = run;
    topics = run.journal().lanes().stream().map(Journal.Lane::topic).collect(toSet());
  }

  static RunManifest manifest(LaunchRun run, boolean isReplay) throws IOException {
    // A baseline of format 1 lists no libraries, so against it every one would be new.
    LaunchGraph builder =
        new LaunchGraph(run, !isReplay || requireNonNull(run.plan().baseline).formatVersion() > 1);
    for (LaunchedNode node : run.nodes()) {
      builder.add(node);
    }
    Graph plain = new Graph(run.request().launch().stored().file(), "", builder.nodes);
    Map<String, List<String>> producers = plain.producers();
    Graph graph =
        new Graph(
            plain.name(),
            "",
            Graph.CDR,
            builder.nodes,
            producers.keySet().stream()
                .filter(topic -> requireNonNull(producers.get(topic)).size() > 1)
                .toList(),
            Map.of(),
            List.of(),
            Map.of());
    return new RunManifest(
        RunManifest.FORMAT_VERSION,
        new Wiring(graph, builder.declarations, levels(graph, run.journal())),
        Map.of(),
        run.request().seed(),
        run.plan().originNs(),
        List.of(),
        builder.code);
  }

  private void add(LaunchedNode node) throws IOException {
    SortedMap<String, Declaration.Input> inputs = new TreeMap<>();
    SortedMap<String, Declaration.Output> outputs = new TreeMap<>();
    for (Endpoint endpoint : node.endpoints) {
      Endpoint.Flow in = endpoint.input;
      Endpoint.Flow out = endpoint.output;
      if (topics.contains(in.topic())
          && (endpoint.role != Entity.Role.CLIENT || endpoint.sent > 0)) {
        inputs.putIfAbsent(
            in.topic(), input(in.topic(), in.type(), in.definition(), endpoint.measure));
      }
      if (run.journal().lanes().contains(new Journal.Lane(out.topic(), out.type(), node))) {
        outputs.putIfAbsent(
            out.topic(), new Declaration.Output(out.topic(), out.type(), out.definition()));
      }
    }
    // A baseline's input that no node takes any more is still part of the recording.
    for (Journal.Lane lane :
        node.member.isLaunch ? run.journal().lanes() : Set.<Journal.Lane>of()) {
      if (lane.writer() == null
          && run.endpoints(Entity.Role.SUBSCRIPTION)
              .noneMatch(endpoint -> endpoint.topic.equals(lane.topic()))) {
        inputs.put(lane.topic(), input(lane.topic(), lane.type(), "", 0));
      }
    }
    long periodNs =
        node.endpoints.stream()
            .filter(endpoint -> endpoint.role == Entity.Role.TIMER)
            .mapToLong(timer -> timer.measure)
            .min()
            .orElse(-1);
    // A container that only loads components does nothing that a recording shows.
    boolean isIdle = inputs.isEmpty() && outputs.isEmpty() && periodNs < 0;
    if (isIdle || declarations.containsKey(node.id())) {
      return;
    }
    nodes.add(
        new Graph.Node(
            node.id(),
            node.type,
            inputs.keySet().stream().map(topic -> new Graph.Input(topic, topic)).toList(),
            outputs.values().stream()
                .map(output -> new Graph.Output(output.name(), output.type(), output.name()))
                .toList(),
            node.parameters));
    declarations.put(
        node.id(),
        new Declaration(
            List.copyOf(inputs.values()),
            List.copyOf(outputs.values()),
            trigger(inputs.keySet(), periodNs)));
    if (!node.member.isLaunch && Files.isRegularFile(node.member.file)) {
      SortedMap<String, String> files =
          new TreeMap<>(Map.of(node.member.executable, CodeFiles.hash(node.member.file)));
      code.put(node.type, new NodeCode("", files, loadedBy(node), true));
    }
  }

  private SortedMap<String, String> loadedBy(LaunchedNode node) {
    SortedMap<String, String> loaded = new TreeMap<>();
    run.nodes().stream()
        .filter(other -> listsLoadedCode && node.mayRunCodeOf(other))
        .forEach(
            other ->
                other.code.forEach(
                    (name, hash) -> loaded.put(name, HexFormat.of().toHexDigits(hash))));
    return loaded;
  }

  private static Declaration.Input input(String topic, String type, String definition, long depth) {
    return new Declaration.Input(topic, type, definition, (int) depth, false, 0, false);
  }

  private static Declaration.Trigger trigger(Set<String> inputs, long periodNs) {
    if (!inputs.isEmpty()) {
      return new Declaration.Trigger(
          Declaration.Policy.DATA, Long.MAX_VALUE, List.copyOf(inputs), 0);
    }
    return periodNs < 0
        ? new Declaration.Trigger(Declaration.Policy.EXTERNAL, Long.MAX_VALUE, List.of(), 0)
        : new Declaration.Trigger(Declaration.Policy.PERIOD, periodNs, List.of(), 0);
  }

  /**
   * ROS graphs have cycles, so a node comes after those of its writers that published before it
   * did.
   */
  private static Map<String, Integer> levels(Graph graph, Journal journal) {
    Map<String, List<String>> producers = graph.producers();
    Map<String, Integer> levels = new LinkedHashMap<>();
    Stream<String> byFirstOutput =
        journal.lanes().stream()
            .flatMap(lane -> Stream.ofNullable(lane.writer()))
            .map(LaunchedNode::id);
    for (String id : Stream.concat(byFirstOutput, graph.nodeIds().stream()).distinct().toList()) {
      levels.put(
          id,
          graph.node(id).orElseThrow().inputs().stream()
              .flatMap(input -> producers.getOrDefault(input.topic(), List.of()).stream())
              .mapToInt(writer -> levels.getOrDefault(writer, -1) + 1)
              .max()
              .orElse(0));
    }
    return levels;
  }
}
