package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Fingerprints;
import dev.reprise.engine.workspace.build.NodeCode;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Recording;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that Reprise knows of a run before its first step. It is stored as {@link Reserved#RUN}, so
 * component names are format.
 *
 * @param sourceHashes by node type
 * @param originNs the clock when the run started, from which periods count
 * @param copiedNodes the nodes whose fires and frames were copied from another recording, not run
 * @param code by node type; empty in recordings that have only the source hashes
 */
public record RunManifest(
    int formatVersion,
    Wiring wiring,
    Map<String, String> sourceHashes,
    long seed,
    long originNs,
    List<String> copiedNodes,
    Map<String, NodeCode> code)
    implements Serializable {
  public static final int FORMAT_VERSION = 1;

  /**
   * The attachment that holds {@link #code} as it was at the end of the run, since a node can load
   * a module at any time.
   */
  public static final String FINAL_CODE = "__reprise/code.json";

  /**
   * Empty if Reprise did not make the recording.
   *
   * @throws RepriseException if the manifest is there and cannot be used
   */
  public static Optional<RunManifest> read(Recording recording) {
    Optional<RunManifest> manifest =
        JsonAttachments.read(
            recording, Reserved.RUN, RunManifest.class, tree -> prepare(tree, recording));
    if (manifest.isPresent() && !manifest.get().describesEveryNode()) {
      throw JsonAttachments.refused(
          recording, Reserved.RUN, "is damaged: it does not describe every node");
    }
    return manifest;
  }

  public RunManifest withCode(Map<String, NodeCode> later) {
    return new RunManifest(formatVersion, wiring, sourceHashes, seed, originNs, copiedNodes, later);
  }

  /** As a recording stores it. A replay runs today's parameters, so it needs no secret. */
  public ObjectNode withoutSecrets() {
    ObjectNode tree = (ObjectNode) Json.tree(this);
    List<Graph.Node> nodes = graph().nodes();
    for (int i = 0; i < nodes.size(); i++) {
      ObjectNode params = (ObjectNode) tree.at("/wiring/graph/nodes/" + i + "/params");
      nodes
          .get(i)
          .params()
          .forEach((name, value) -> params.set(name, Json.tree(Fingerprints.stored(name, value))));
    }
    return tree;
  }

  public Graph graph() {
    return wiring.graph();
  }

  private boolean describesEveryNode() {
    List<String> ids = graph().nodeIds();
    return wiring.declarations().keySet().containsAll(ids)
        && wiring.levels().keySet().containsAll(ids);
  }

  private static void prepare(ObjectNode tree, Recording recording) {
    int version = tree.path("format_version").asInt();
    if (version > FORMAT_VERSION) {
      throw JsonAttachments.refused(
          recording,
          Reserved.RUN,
          "has format version %s, and this Reprise reads up to %s. Update Reprise"
              .formatted(version, FORMAT_VERSION));
    }
    tree.putIfAbsent("code", Json.object());
    if (tree.at("/wiring/graph") instanceof ObjectNode graph) {
      graph.putIfAbsent("ros2_hashes", Json.object());
    }
    Json.attachment(recording, FINAL_CODE).ifPresent(code -> tree.set("code", code));
    for (JsonNode code : tree.path("code")) {
      if (code instanceof ObjectNode ofType) {
        ofType.putIfAbsent("compiled_from", Json.object());
      }
    }
  }
}
