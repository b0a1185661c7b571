package dev.reprise.engine.workspace.build;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The code that one replay depended on.
 *
 * @param parts of the workspace, such as graphs/NAME and nodes/TYPE; nodes stands for every type
 * @param files the hashes of the other files, by name
 */
public record RanCode(List<String> parts, Map<String, String> files) {
  public static final RanCode NONE = new RanCode(List.of(), Map.of());
  public static final RanCode WHOLE_WORKSPACE =
      new RanCode(List.of("graphs", "nodes", "schemas"), Map.of());

  /**
   * @param code by node type
   */
  public static RanCode ofGraph(String graph, Map<String, NodeCode> code) {
    List<String> parts = new ArrayList<>(List.of("graphs/" + graph, "schemas"));
    Map<String, String> files = new TreeMap<>();
    code.forEach(
        (type, ofType) -> {
          parts.add("nodes/" + type);
          files.putAll(ofType.files());
        });
    return new RanCode(parts, files);
  }
}
