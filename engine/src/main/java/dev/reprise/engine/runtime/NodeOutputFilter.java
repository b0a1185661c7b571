package dev.reprise.engine.runtime;

import dev.reprise.engine.base.text.Secrets;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.workspace.graph.Graph;
import java.util.List;

/** Masks secrets in the lines and events that come from the nodes' JVM. */
final class NodeOutputFilter {
  private static final String JVM_LABEL = NodeOutput.label("node JVM");

  private final Secrets secrets;

  NodeOutputFilter(List<Graph.Node> nodes) {
    secrets = Secrets.of(nodes.stream().map(Graph.Node::params).toList());
  }

  /** A line that begins with its node's label, which is kept as it is. */
  String nodeLine(String line) {
    if (secrets.mask(line).equals(line)) {
      return line;
    }
    int labelEnd = line.indexOf(' ') + 1;
    return line.substring(0, labelEnd) + secrets.mask(line.substring(labelEnd));
  }

  /** One of the JVM's own messages, or what native code wrote to the file descriptor. */
  String jvmLine(String line) {
    return JVM_LABEL + secrets.mask(line);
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
