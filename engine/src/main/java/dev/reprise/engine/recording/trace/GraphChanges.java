package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Fingerprints;
import dev.reprise.engine.recording.trace.Change.Kind;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.schema.TypeNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What differs between the graph that was recorded and the one that runs today. */
public final class GraphChanges {
  private final List<Change> found = new ArrayList<>();

  private GraphChanges() {}

  public static List<Change> between(RunManifest then, RunManifest now) {
    GraphChanges changes = new GraphChanges();
    changes.note(
        null, Kind.WIRING, "the graph's encoding", then.graph().encoding(), now.graph().encoding());
    changes.note(
        null, Kind.WIRING, "the graph's prefix", then.graph().prefix(), now.graph().prefix());
    for (String id : union(then.graph().nodeIds(), now.graph().nodeIds())) {
      Graph.Node before = then.graph().node(id).orElse(null);
      Graph.Node after = now.graph().node(id).orElse(null);
      if (before == null || after == null) {
        changes.found.add(Change.of(id, before == null ? Kind.NODE_ADDED : Kind.NODE_REMOVED, ""));
      } else if (!now.copiedNodes().contains(id)) {
        changes.node(then, before, now, after);
      }
    }
    if (Set.copyOf(then.graph().nodeIds()).equals(Set.copyOf(now.graph().nodeIds()))) {
      changes.note(
          null,
          Kind.WIRING,
          "the order of the nodes",
          then.graph().nodeIds(),
          now.graph().nodeIds());
    }
    return changes.found;
  }

  /** For two of Cerulion's recordings, which say nothing of their nodes' code. */
  public static List<Change> between(
      Recording then, Graph thenGraph, Recording now, Graph nowGraph) {
    GraphChanges changes = new GraphChanges();
    RecorderStamp before = RecorderStamp.read(then);
    RecorderStamp after = RecorderStamp.read(now);
    changes.note(
        null,
        Kind.ENVIRONMENT,
        "Cerulion's version",
        before.cerulionVersion(),
        after.cerulionVersion());
    changes.note(
        null, Kind.ENVIRONMENT, "the coordination", before.coordination(), after.coordination());
    union(thenGraph.nodeIds(), nowGraph.nodeIds())
        .forEach(id -> changes.each(id, "", wires(thenGraph, id), wires(nowGraph, id)));
    environment(then)
        .ifPresent(old -> environment(now).ifPresent(current -> changes.variables(old, current)));
    return changes.found;
  }

  /** By name alone, since a value may be a secret. */
  private void variables(ObjectNode before, ObjectNode after) {
    Stream.concat(before.propertyStream(), after.propertyStream())
        .map(Map.Entry::getKey)
        .distinct()
        .filter(name -> !before.path(name).equals(after.path(name)))
        .forEach(
            name ->
                found.add(
                    Change.of(
                        null, Kind.ENVIRONMENT, "the environment variable " + name + " differs")));
  }

  private static Optional<ObjectNode> environment(Recording recording) {
    return recording.attachment(Reserved.ENVIRONMENT).flatMap(Json::parseObject);
  }

  private static Map<String, String> wires(Graph graph, String id) {
    Map<String, String> wires = new LinkedHashMap<>();
    graph
        .node(id)
        .ifPresent(
            node -> {
              wires.put("type", node.type());
              node.inputs().forEach(input -> wires.put("input " + input.name(), input.topic()));
              outputs(node).forEach((output, text) -> wires.put("output " + output, text));
            });
    return wires;
  }

  private void node(RunManifest then, Graph.Node before, RunManifest now, Graph.Node after) {
    String node = after.id();
    note(node, Kind.WIRING, "type", before.type(), after.type());
    found.addAll(CodeChanges.between(then, before, now, after));
    union(before.params().keySet(), after.params().keySet())
        .forEach(
            name -> parameter(node, name, before.params().get(name), after.params().get(name)));
    Declaration old = then.wiring().declaration(before.id());
    Declaration current = now.wiring().declaration(after.id());
    note(node, Kind.WIRING, "trigger", old.trigger().describe(), current.trigger().describe());
    note(
        node,
        Kind.WIRING,
        "level",
        then.wiring().level(before.id()),
        now.wiring().level(after.id()));
    each(node, "input ", inputs(before, old), inputs(after, current));
    each(node, "output ", outputs(before), outputs(after));
  }

  private void parameter(
      String node, String name, @Nullable Object before, @Nullable Object after) {
    if (!stored(name, before).equals(stored(name, after))) {
      found.add(
          Change.ofValue(
              node,
              Kind.PARAMETER,
              new Change.Values(name, shown(name, before), shown(name, after))));
    }
  }

  private static String stored(String name, @Nullable Object value) {
    return String.valueOf(value == null ? null : Fingerprints.stored(name, value));
  }

  private static String shown(String name, @Nullable Object value) {
    return value == null ? "(not set)" : Fingerprints.shown(name, value);
  }

  private void each(String node, String prefix, Map<String, ?> before, Map<String, ?> after) {
    union(before.keySet(), after.keySet())
        .forEach(name -> note(node, Kind.WIRING, prefix + name, before.get(name), after.get(name)));
  }

  private void note(
      @Nullable String node,
      Kind kind,
      String what,
      @Nullable Object before,
      @Nullable Object after) {
    String was = Objects.toString(before, "(not set)");
    String is = Objects.toString(after, "(not set)");
    if (!was.equals(is)) {
      found.add(Change.ofValue(node, kind, new Change.Values(what, was, is)));
    }
  }

  private static Map<String, String> inputs(Graph.Node node, Declaration declared) {
    Map<String, String> inputs = new LinkedHashMap<>();
    for (Declaration.Input input : declared.inputs()) {
      inputs.put(
          input.name(),
          node.input(input.name()).topic()
              + " at depth "
              + input.depth()
              + (input.block() ? ", blocking" : "")
              + (input.optional() ? ", optional" : "")
              + (input.sampleNs() > 0 ? ", sampled every " + input.sampleNs() + " ns" : ""));
    }
    return inputs;
  }

  private static Map<String, String> outputs(Graph.Node node) {
    Map<String, String> outputs = new LinkedHashMap<>();
    node.outputs()
        .forEach(
            output ->
                outputs.put(
                    output.name(), TypeNames.canonical(output.schema()) + " on " + output.topic()));
    return outputs;
  }

  private static List<String> union(Collection<String> one, Collection<String> other) {
    return Stream.concat(one.stream(), other.stream()).distinct().toList();
  }
}
