package dev.reprise.engine.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The changes that no recording of a suite executed.
 *
 * @param nodeTypes those that are in no recording's graph
 * @param lines in ascending order, by the file's path from the top of the repository
 */
public record Unexecuted(
    List<Node> nodes, List<String> nodeTypes, Map<String, List<Integer>> lines) {

  public record Node(String graph, String id) {
    static final Comparator<Node> BY_NAME =
        Comparator.comparing(Node::graph).thenComparing(Node::id);
  }

  /** A sentence for each node, node type and file. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    for (Node node : nodes) {
      warnings.add(
          "node '%s' of graph '%s' changed, and no recording fired it"
              .formatted(node.id(), node.graph()));
    }
    nodeTypes.forEach(
        type -> warnings.add("node type '" + type + "' changed, and no recording runs it"));
    lines.forEach(
        (file, numbers) ->
            warnings.add(
                "changed lines that no recording executed: " + file + ":" + ranges(numbers)));
    return warnings;
  }

  /** Such as "3-5, 9". */
  private static String ranges(List<Integer> ascending) {
    StringJoiner ranges = new StringJoiner(", ");
    int start = 0;
    for (int end = 0; end < ascending.size(); end++) {
      if (end + 1 == ascending.size() || ascending.get(end + 1) > ascending.get(end) + 1) {
        ranges.add(ascending.get(start) + (start == end ? "" : "-" + ascending.get(end)));
        start = end + 1;
      }
    }
    return ranges.toString();
  }
}
