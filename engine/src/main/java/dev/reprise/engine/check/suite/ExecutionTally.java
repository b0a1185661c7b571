package dev.reprise.engine.check.suite;

import static java.util.stream.Collectors.toSet;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.FinishedReplay;
import dev.reprise.engine.check.coverage.SuiteCoverage;
import dev.reprise.engine.recording.trace.ReplayedNode;
import dev.reprise.engine.report.Execution;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeFiles;
import dev.reprise.engine.workspace.git.Edits;
import dev.reprise.engine.workspace.git.Revision;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Sets what a suite's replays executed against what changed in its workspace. */
final class ExecutionTally {
  private final Workspace workspace;
  private final @Nullable String base;
  private final @Nullable SuiteCoverage measuring;
  private final Map<Member, FinishedReplay> replays =
      new ConcurrentSkipListMap<>(Comparator.comparing(Member::name).thenComparing(Member::file));
  private final Map<String, Optional<Edits>> editsByCommit = new HashMap<>();
  private @Nullable List<Edits> sinceRecordings;

  /**
   * @param base the commit to compare with; null for each recording's own
   * @param measuring null if lines are not counted
   */
  ExecutionTally(Workspace workspace, @Nullable String base, @Nullable SuiteCoverage measuring) {
    this.measuring = measuring;
    this.workspace = workspace;
    this.base = base;
  }

  /** From any thread. Of a recording's repeated replays, the first is measured. */
  void add(Member member, FinishedReplay replay, RunControl control) {
    if (replays.putIfAbsent(member, replay) == null && measuring != null) {
      measuring.measure(member.name(), replay.plan(), control);
    }
  }

  /** From any thread, once the recording has its result. */
  void done(Member member, ExitCode result) {
    if (measuring != null && !replays.containsKey(member)) {
      measuring.skip(member.name(), result == ExitCode.PASS);
    }
  }

  /**
   * Writes the coverage reports. Call it once all recordings are done.
   *
   * @throws RepriseException if they passed and a report cannot be written. Other results stand
   */
  Execution finish(boolean passed) {
    try {
      return result(measuring == null ? null : measuring.finish());
    } catch (IOException failure) {
      String problem = RepriseException.cannot("write the coverage reports", failure).getMessage();
      if (passed) {
        throw new RepriseException(ExitCode.INTERNAL_ERROR, problem);
      }
      return result(new SuiteCoverage.Result(Map.of(), List.of(problem)));
    }
  }

  private Execution result(SuiteCoverage.@Nullable Result coverage) {
    List<ReplayedNode> nodes =
        replays.values().stream().flatMap(replay -> replay.nodes().stream()).distinct().toList();
    try {
      SortedSet<String> gaps = new TreeSet<>();
      List<String> changedTypes = new ArrayList<>();
      for (String type : replays.isEmpty() ? List.<String>of() : workspace.nodeTypes()) {
        if (nodes.stream().noneMatch(node -> node.type().equals(type))
            && changedSinceAll(type, gaps)) {
          changedTypes.add(type);
        }
      }
      Map<String, Execution.Lines> files = new TreeMap<>();

      if (coverage != null) {
        gaps.addAll(coverage.gaps());
        Path top = Edits.top(workspace);
        for (Map.Entry<Path, List<Integer>> file : coverage.missedLines().entrySet()) {
          files.put(slashed(top, file.getKey()), lines(file.getKey(), file.getValue(), gaps));
        }
      }
      // Git is asked only for code that no recording runs.
      boolean hasCommit =
          !replays.isEmpty() && sinceRecordings != null && !sinceRecordings.isEmpty();
      return new Execution(
          nodes, hasCommit, changedTypes, coverage != null, files, List.copyOf(gaps));
    } catch (IOException failure) {
      throw RepriseException.cannot("read the nodes of " + workspace.root(), failure);
    }
  }

  private boolean changedSinceAll(String type, Set<String> gaps) {
    if (sinceRecordings().isEmpty()) {
      return false;
    }
    Path folder;
    Set<Path> files;
    try {
      folder = workspace.nodeFolder(type).toRealPath();
      files = NodeFiles.ofType(workspace, type);
    } catch (IOException failure) {
      gaps.add(
          RepriseException.cannot("tell whether node type '" + type + "' changed", failure)
              .getMessage());
      return false;
    }
    return sinceRecordings().stream()
        .allMatch(
            edits ->
                edits
                    .files()
                    .anyMatch(
                        file ->
                            files.contains(file)
                                || (file.startsWith(folder) && !Files.exists(file))));
  }

  private Execution.Lines lines(Path file, List<Integer> missed, Set<String> gaps)
      throws IOException {
    if (missed.isEmpty()) {
      return new Execution.Lines(true, List.of(), missed);
    }
    Set<String> folders = typesThatHold(file);
    String name = slashed(workspace.root().toRealPath(), file);
    boolean replayed = false;
    SortedSet<Integer> changed = new TreeSet<>();
    for (FinishedReplay replay : base == null ? replays.values() : List.<FinishedReplay>of()) {
      for (ReplayedNode node : replay.nodes()) {
        var code = replay.code().get(node.type());
        if (folders.contains(node.type()) || (code != null && code.files().containsKey(name))) {
          replayed = true;
          // The hashes know best whether anything changed, as a recording may have uncommitted
          // code.
          if (node.codeChanged()) {
            Optional.ofNullable(replay.recordedAt())
                .flatMap(revision -> edits(revision.commit()))
                .ifPresentOrElse(
                    edits -> changed.addAll(edits.lines(file)), () -> gaps.add(noCommit(node)));
          }
        }
      }
    }
    if (!replayed && !sinceRecordings().isEmpty()) {
      changed.addAll(sinceRecordings().getFirst().lines(file));
      sinceRecordings().forEach(edits -> changed.retainAll(Set.copyOf(edits.lines(file))));
    }
    return new Execution.Lines(replayed, List.copyOf(changed), missed);
  }

  private Set<String> typesThatHold(Path file) throws IOException {
    Set<String> types = new TreeSet<>();
    for (String type : workspace.nodeTypes()) {
      if (file.startsWith(workspace.root().resolve("nodes").resolve(type).toRealPath())) {
        types.add(type);
      }
    }
    return types;
  }

  private static String noCommit(ReplayedNode node) {
    return "node '"
        + node.id()
        + "' changed, but git cannot tell in which lines: a recording of it names no commit that"
        + " this clone has. Fetch the whole history, or give --base";
  }

  /** One for the base, or else for each commit that stands for the code of a recording's time. */
  private List<Edits> sinceRecordings() {
    if (sinceRecordings == null) {
      Set<String> commits =
          base != null
              ? Set.of(base)
              : replays.entrySet().stream()
                  .flatMap(one -> commitOf(one.getKey(), one.getValue().recordedAt()).stream())
                  .collect(toSet());
      sinceRecordings = commits.stream().flatMap(commit -> edits(commit).stream()).toList();
    }
    return sinceRecordings;
  }

  /** Edits that were uncommitted at the time are most likely committed with the recording. */
  private Optional<String> commitOf(Member member, @Nullable Revision recordedAt) {
    return recordedAt == null || recordedAt.modified() || edits(recordedAt.commit()).isEmpty()
        ? Edits.lastCommitOf(workspace, member.file())
        : Optional.of(recordedAt.commit());
  }

  private Optional<Edits> edits(String commit) {
    return editsByCommit.computeIfAbsent(commit, _ -> Edits.since(workspace, commit));
  }

  private static String slashed(Path from, Path file) {
    return from.relativize(file).toString().replace(File.separatorChar, '/');
  }
}
