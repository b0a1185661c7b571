package dev.reprise.engine.report;

import dev.reprise.engine.recording.trace.ReplayedNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What changed in a workspace's nodes, and what of it some recordings executed. A shard's report
 * stores it, since only all shards together can tell what no recording executed.
 *
 * @param hasCommit whether git could compare the workspace with any recording's commit, or the base
 * @param changedTypes those that these recordings do not run, and that changed since all of them
 * @param hasLines whether coverage was measured
 * @param files by their path from the top of the repository
 * @param gaps what could not be measured, a sentence each
 */
public record Execution(
    List<ReplayedNode> nodes,
    boolean hasCommit,
    List<String> changedTypes,
    boolean hasLines,
    Map<String, Lines> files,
    List<String> gaps) {
  public static final Execution UNKNOWN =
      new Execution(List.of(), false, List.of(), false, Map.of(), List.of());

  /**
   * @param replayed whether the file is the code of a node that these recordings run
   * @param changed since any of the recordings that run it; if none does, since all recordings
   * @param missed those that have code, and were not executed
   */
  public record Lines(boolean replayed, List<Integer> changed, List<Integer> missed) {}

  /** Of both sets of recordings. */
  public Execution plus(Execution other) {
    boolean bothHaveLines = hasLines && other.hasLines;
    Map<String, Lines> joined = new TreeMap<>();
    if (bothHaveLines) {
      joined.putAll(files);
      other.files.forEach(
          (name, lines) -> joined.merge(name, lines, (own, added) -> join(own, added, other)));
    }
    List<String> allGaps = new ArrayList<>(union(gaps, other.gaps));
    if (hasLines != other.hasLines) {
      allGaps = union(allGaps, List.of("only some shards had --coverage, so no lines are named"));
    }
    return new Execution(
        union(nodes, other.nodes),
        hasCommit || other.hasCommit,
        sinceAll(changedTypes, other.changedTypes, other),
        bothHaveLines,
        joined,
        allGaps);
  }

  /** The changes that none of the recordings executed. */
  public Unexecuted unexecuted() {
    Map<String, List<Integer>> lines = new TreeMap<>();
    files.forEach((name, file) -> lines.put(name, common(file.changed(), file.missed())));
    lines.values().removeIf(List::isEmpty);
    return new Unexecuted(
        ReplayedNode.changedAndNeverFired(nodes).stream()
            .map(node -> new Unexecuted.Node(node.graph(), node.id()))
            .distinct()
            .sorted(Unexecuted.Node.BY_NAME)
            .toList(),
        changedTypes.stream()
            .filter(type -> nodes.stream().noneMatch(node -> node.type().equals(type)))
            .toList(),
        lines);
  }

  private Lines join(Lines own, Lines added, Execution other) {
    List<Integer> changed =
        own.replayed() || added.replayed()
            ? Stream.of(own, added)
                .filter(Lines::replayed)
                .flatMap(lines -> lines.changed().stream())
                .distinct()
                .sorted()
                .toList()
            : sinceAll(own.changed(), added.changed(), other);
    return new Lines(
        own.replayed() || added.replayed(), changed, common(own.missed(), added.missed()));
  }

  private <T> List<T> sinceAll(List<T> own, List<T> added, Execution other) {
    if (hasCommit && other.hasCommit) {
      return common(own, added);
    }
    return hasCommit ? own : added;
  }

  private static <T> List<T> union(List<T> one, List<T> other) {
    return Stream.concat(one.stream(), other.stream()).distinct().toList();
  }

  private static <T> List<T> common(List<T> one, List<T> other) {
    return one.stream().filter(Set.copyOf(other)::contains).toList();
  }
}
