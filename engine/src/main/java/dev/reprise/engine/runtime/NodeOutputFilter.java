package dev.reprise.engine.runtime;

import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.workspace.graph.Graph;
import java.util.List;
import java.util.Set;

/** Labels each line from the nodes' JVM with its source, and masks secrets in lines and events. */
final class NodeOutputFilter {
  /** For the JVM's own messages, and for native code that writes to the file descriptor. */
  private static final String JVM_LABEL = NodeOutput.label("node JVM");

  private final Set<String> labels;
  private final Secrets secrets;

  NodeOutputFilter(List<Graph.Node> nodes) {
    labels = nodes.stream().map(node -> NodeOutput.label(node.id())).collect(toSet());
    secrets = Secrets.of(nodes.stream().map(Graph.Node::params).toList());
  }

  String line(String line) {
    int labelEnd = line.indexOf("] ") + 2;
    String label = line.substring(0, Math.min(labelEnd, line.length()));
    return labels.contains(label)
        ? label + secrets.mask(line.substring(labelEnd))
        : JVM_LABEL + secrets.mask(line);
  }

  HostEvent event(HostEvent event) {
    return switch (event) {
      case HostEvent.Failed failed -> new HostEvent.Failed(failed.failure().masked(secrets));
      case HostEvent.Refused refused ->
          new HostEvent.Refused(refused.exitCode(), secrets.maskKnown(refused.message()));
      case HostEvent.CaptureAsked asked -> new HostEvent.CaptureAsked(secrets.mask(asked.reason()));
      default -> event;
    };
  }
}
