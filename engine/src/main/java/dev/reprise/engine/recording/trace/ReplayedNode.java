package dev.reprise.engine.recording.trace;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Whether a node fired in a replay, and what about it differs from the recording. Reports store it,
 * so component names are format.
 *
 * @param settingsChanged whether its parameters or its wiring differ, or it is new to the graph
 */
public record ReplayedNode(
    String graph,
    String id,
    String type,
    boolean fired,
    boolean codeChanged,
    boolean settingsChanged) {

  /** The nodes that a replay ran, without those that it copied from the recording. */
  public static List<ReplayedNode> of(RunManifest replay, List<Change> changes, Set<String> fired) {
    return replay.graph().nodes().stream()
        .filter(node -> !replay.copiedNodes().contains(node.id()))
        .map(
            node -> {
              List<Change.Kind> kinds =
                  changes.stream()
                      .filter(change -> node.id().equals(change.node()))
                      .map(Change::kind)
                      .toList();
              return new ReplayedNode(
                  replay.graph().name(),
                  node.id(),
                  node.type(),
                  fired.contains(node.id()),
                  kinds.contains(Change.Kind.CODE) || kinds.contains(Change.Kind.NODE_ADDED),
                  kinds.stream().anyMatch(kind -> kind != Change.Kind.CODE));
            })
        .toList();
  }

  /**
   * Those with a change that none of these replays tried. Code is tried by any node of its type,
   * and settings only by the node itself.
   */
  public static List<ReplayedNode> changedAndNeverFired(Collection<ReplayedNode> nodes) {
    List<ReplayedNode> fired = nodes.stream().filter(ReplayedNode::fired).toList();
    return nodes.stream()
        .filter(
            node ->
                (node.codeChanged && fired.stream().noneMatch(one -> one.type.equals(node.type)))
                    || (node.settingsChanged && fired.stream().noneMatch(node::isSameNode)))
        .toList();
  }

  /** For the verdict of one replay. */
  public static List<String> warnings(List<ReplayedNode> nodes) {
    return changedAndNeverFired(nodes).stream()
        .map(
            node ->
                "node '" + node.id + "' changed and never fired, so this replay does not test it")
        .toList();
  }

  private boolean isSameNode(ReplayedNode other) {
    return graph.equals(other.graph) && id.equals(other.id);
  }
}
