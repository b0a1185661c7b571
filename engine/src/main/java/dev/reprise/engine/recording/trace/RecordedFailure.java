package dev.reprise.engine.recording.trace;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import java.util.Optional;

/** The node failure that ended a recorded run. Its keys are format. */
public final class RecordedFailure {
  public static final String ATTACHMENT = "__reprise/failure.json";

  private RecordedFailure() {}

  public static ObjectNode json(NodeFailure failure) {
    return Json.object()
        .put("node_id", failure.nodeId())
        .put("step", failure.step())
        .put("reason", failure.reason())
        .put("stack_trace", failure.stackTrace());
  }

  /** An attachment that cannot be read still says that something failed. */
  public static Optional<NodeFailure> read(Recording recording) {
    return recording
        .attachment(ATTACHMENT)
        .map(
            stored -> {
              ObjectNode json = Json.parseObject(stored).orElse(Json.object());
              String reason = json.path("reason").asText();
              return new NodeFailure(
                      json.path("node_id").asText(NodeFailure.UNKNOWN_NODE),
                      json.path("step").asLong(NodeFailure.NO_STEP),
                      reason.isBlank() ? "(no reason was stored)" : reason,
                      json.path("stack_trace").asText())
                  .masked(secrets(recording));
            });
  }

  private static Secrets secrets(Recording recording) {
    return Secrets.of(
        RunManifest.read(recording).stream()
            .flatMap(manifest -> manifest.graph().nodes().stream())
            .map(Graph.Node::params)
            .toList());
  }

  public static Optional<String> warning(Recording recording) {
    return read(recording)
        .map(
            failure ->
                "%s records a run that ended when node '%s' failed %s: %s"
                    .formatted(
                        recording.path(), failure.nodeId(), failure.when(), failure.reason()));
  }
}
