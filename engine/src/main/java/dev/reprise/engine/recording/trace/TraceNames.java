package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Recording;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The names behind the trace's node and input indexes, for each rank. */
public record TraceNames(List<Rank> ranks) implements Serializable {
  public record Rank(List<String> nodeIds, Map<String, List<String>> inputs)
      implements Serializable {}

  public static TraceNames of(Wiring wiring) {
    Map<String, List<String>> inputs = new LinkedHashMap<>();
    for (String id : wiring.graph().nodeIds()) {
      inputs.put(
          id, wiring.declaration(id).inputs().stream().map(Declaration.Input::name).toList());
    }
    return new TraceNames(List.of(new Rank(wiring.graph().nodeIds(), inputs)));
  }

  /** The manifests from rank 0 up to the first that is missing or unreadable. */
  public static TraceNames read(Recording recording) {
    List<Rank> ranks = new ArrayList<>();
    while (true) {
      Optional<ObjectNode> manifest =
          Json.attachment(recording, Reserved.traceManifest(ranks.size()));
      if (manifest.isEmpty()) {
        return new TraceNames(ranks);
      }
      Map<String, List<String>> inputs = new LinkedHashMap<>();
      manifest
          .get()
          .path("inputs")
          .properties()
          .forEach(node -> inputs.put(node.getKey(), Json.texts(node.getValue())));
      ranks.add(new Rank(Json.texts(manifest.get().path("node_ids")), inputs));
    }
  }

  /** The manifest of rank 0, as it is stored. */
  public ObjectNode manifest() {
    ObjectNode manifest = Json.object().put("rank", 0).put("generation", 0);
    manifest.set("node_ids", Json.tree(ranks.getFirst().nodeIds()));
    manifest.set("inputs", Json.tree(ranks.getFirst().inputs()));
    manifest.putObject("publishers");
    manifest.putObject("read_log_capacities");
    return manifest.put("read_log_capacity", 0);
  }

  public boolean hasRank(int rank) {
    return rank >= 0 && rank < ranks.size();
  }

  public boolean hasNode(int rank, int node) {
    return hasRank(rank) && node >= 0 && node < ranks.get(rank).nodeIds().size();
  }

  /** The id, or the bare index where no manifest names it. */
  public String node(int rank, int node) {
    return hasNode(rank, node)
        ? ranks.get(rank).nodeIds().get(node)
        : "#" + Integer.toUnsignedString(node);
  }

  public String input(TraceRecord.Read read) {
    return input(TraceOutline.Edge.of(read));
  }

  /** As {@code node/input}. */
  public String describe(TraceOutline.Edge edge) {
    return node(edge.rank(), edge.node()) + "/" + input(edge);
  }

  /**
   * Adds input names from the graph for nodes whose manifest lists none, as in recordings with no
   * read log.
   */
  public TraceNames withInputsOf(Graph graph) {
    List<Rank> completed = new ArrayList<>();
    for (Rank rank : ranks) {
      Map<String, List<String>> inputs = new LinkedHashMap<>(rank.inputs());
      graph
          .nodes()
          .forEach(
              node ->
                  inputs.putIfAbsent(
                      node.id(), node.inputs().stream().map(Graph.Input::name).toList()));
      completed.add(new Rank(rank.nodeIds(), inputs));
    }
    return new TraceNames(completed);
  }

  private String input(TraceOutline.Edge edge) {
    List<String> names =
        hasRank(edge.rank())
            ? ranks
                .get(edge.rank())
                .inputs()
                .getOrDefault(node(edge.rank(), edge.node()), List.of())
            : List.of();
    return edge.input() < names.size() ? names.get(edge.input()) : "#" + edge.input();
  }
}
