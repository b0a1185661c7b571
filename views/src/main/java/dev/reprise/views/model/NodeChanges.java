package dev.reprise.views.model;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.recording.trace.Change;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What changed since the baseline in the node behind a finding, or in the run as a whole.
 *
 * @param saved the changes as a saved report words them, where there is no more than that
 */
public record NodeChanges(List<Change> changes, List<String> saved) {
  public static final NodeChanges NONE = new NodeChanges(List.of(), List.of());
  private static final int MOST_NAMED = 6;

  public List<Change> ofCode() {
    return changes.stream().filter(change -> change.kind() == Change.Kind.CODE).toList();
  }

  /** Such as "obstacle_finder changed: half_width_m 0.2 to 0.3"; or empty. */
  public String describe() {
    if (!saved.isEmpty()) {
      return "Changed: "
          + String.join("; ", saved.subList(0, Math.min(MOST_NAMED, saved.size())))
          + more(saved.size());
    }
    Map<String, List<Change>> byNode =
        changes.stream()
            .limit(MOST_NAMED)
            .collect(
                Collectors.groupingBy(
                    change -> requireNonNullElse(change.node(), ""),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return byNode.entrySet().stream()
            .map(node -> describe(node.getKey(), node.getValue()))
            .collect(joining(". "))
        + more(changes.size());
  }

  private static String describe(String node, List<Change> changes) {
    boolean saysChanged =
        switch (changes.getFirst().kind()) {
          case CODE, NODE_ADDED, NODE_REMOVED -> true;
          case PARAMETER, WIRING, ENVIRONMENT -> false;
        };
    return (node.isEmpty() ? "Changed" : saysChanged ? node : node + " changed")
        + ": "
        + changes.stream().map(Change::brief).collect(joining("; "));
  }

  private static String more(int count) {
    return count > MOST_NAMED ? "; and " + (count - MOST_NAMED) + " more" : "";
  }
}
