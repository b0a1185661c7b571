package dev.reprise.engine.candidate.ros2.launch;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.schema.yaml.Suggestions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The nodes that the user leaves out of a launch. */
final class Skipped {
  private final List<String> wanted;
  private final Set<String> matched = new HashSet<>();
  private final SortedSet<String> seen = new TreeSet<>();

  Skipped(List<String> wanted) {
    this.wanted = wanted;
  }

  /** Without the leading slash, as are the ids of a recording's nodes. */
  static String fullName(String namespace, String node) {
    return (namespace + "/" + node).replaceFirst("^/+", "");
  }

  /**
   * @param program the executable or the component's plugin
   */
  boolean includes(String fullName, String program) {
    seen.add(fullName);
    List<String> names =
        List.of(
            fullName, "/" + fullName, fullName.substring(fullName.lastIndexOf('/') + 1), program);
    List<String> matches = wanted.stream().filter(names::contains).toList();
    matched.addAll(matches);
    return !matches.isEmpty();
  }

  void requireAllMatched() {
    for (String name : wanted) {
      if (!matched.contains(name)) {
        throw RepriseException.refused(
            "--skip: the launch starts no '%s'%s. It starts: %s"
                .formatted(
                    name,
                    Suggestions.didYouMean(name, List.copyOf(seen)),
                    String.join(", ", seen)));
      }
    }
  }
}
