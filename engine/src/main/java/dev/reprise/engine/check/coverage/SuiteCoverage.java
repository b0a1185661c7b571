package dev.reprise.engine.check.coverage;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.ScratchFolder;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.build.NodeBuilder;
import dev.reprise.engine.workspace.git.Edits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * The coverage of one suite. Each recording is measured in a replay of its own that is not judged,
 * so counting can change neither a frame nor a verdict.
 */
public final class SuiteCoverage implements AutoCloseable {
  /** How many times longer a node may take while its lines are counted. */
  private static final int SLOWDOWN = 20;

  private final Workspace workspace;
  private final CoverageFolder target;
  private final ScratchFolder scratch = ScratchFolder.create("reprise-coverage-");
  private final Map<String, NodeBuild> countingBuilds = new HashMap<>();
  private final Set<String> gaps = new ConcurrentSkipListSet<>();
  private final JavaCoverage java;
  private final PythonCoverage python;
  private final CppCoverage cpp;

  /**
   * @param missedLines for each source file, by its path without links
   * @param gaps what was not measured, a sentence each
   */
  public record Result(Map<Path, List<Integer>> missedLines, List<String> gaps) {}

  private SuiteCoverage(Workspace workspace, CoverageFolder target, Path top) {
    this.workspace = workspace;
    this.target = target;
    java = new JavaCoverage(workspace, top, scratch.path().resolve("java"));
    python = new PythonCoverage(workspace, top, scratch.path().resolve("python"));
    cpp = new CppCoverage(workspace, top, scratch.path().resolve("cpp"));
  }

  /**
   * Removes the folder's old reports, and builds every node type of the workspace.
   *
   * @throws RepriseException if the reports would replace other files, or coverage.py is missing
   */
  public static SuiteCoverage open(Workspace workspace, Path folder, RunControl control) {
    if (workspace.nodeTypes().isEmpty()) {
      throw RepriseException.refused(
          "--coverage measures the nodes of graphs, and "
              + workspace.root()
              + " has none in nodes/. It does not measure ROS 2 processes");
    }
    SuiteCoverage coverage =
        new SuiteCoverage(
            workspace, CoverageFolder.cleared(folder, workspace), Edits.top(workspace));
    try {
      coverage.prepare(control);
      return coverage;
    } catch (RuntimeException failure) {
      coverage.close();
      throw failure;
    }
  }

  /** Runs a judged replay again, counting. Any thread may call it. */
  public void measure(String recording, RunPlan judged, RunControl control) {
    Map<String, NodeBuild> builds = new LinkedHashMap<>(judged.builds());
    builds.replaceAll(countingBuilds::getOrDefault);
    if (builds.equals(judged.builds())) {
      return;
    }
    RunPlan plan =
        new RunPlan(
            judged.graph(),
            builds,
            judged.copiedNodes(),
            judged.clock(),
            judged.seed(),
            judged.durationNs(),
            Math.min(judged.nodeTimeoutNs(), Long.MAX_VALUE / SLOWDOWN) * SLOWDOWN,
            RunPlan.Cadence.NEVER);
    Optional<String> problem;
    // The judged replay has logged what the nodes print.
    try (GraphProcess run = GraphProcess.start(plan, workspace, control.branch(_ -> {}, _ -> {}))) {
      while (run.next() != null) {
        control.checkNotCancelled();
      }
      problem = run.failure().map(NodeFailure::describe);
    } catch (RuntimeException failure) {
      problem = Optional.of(explain(failure));
    }
    problem.ifPresent(
        reason -> gaps.add("coverage lacks " + recording + ", where it ended early: " + reason));
  }

  /** Notes a recording that was not given to {@link #measure}. */
  public void skip(String recording, boolean passed) {
    gaps.add(
        passed
            ? "coverage measures graphs only, and not ROS 2 processes, launches or Cerulion's nodes"
            : "coverage lacks " + recording + ", which is no graph's replay that ran to its end");
  }

  /** Writes the reports. Call it once, when every recording has been measured. */
  public Result finish() throws IOException {
    Path reports = Files.createDirectory(scratch.path().resolve("reports"));
    Map<Path, List<Integer>> missed = new TreeMap<>();
    for (LanguageCoverage language : List.of(java, python, cpp)) {
      missed.putAll(language.report(reports));
    }
    target.fillFrom(reports);
    return new Result(missed, List.copyOf(gaps));
  }

  @Override
  public void close() {
    scratch.close();
  }

  private void prepare(RunControl control) {
    Map<String, NodeBuild> builds = new LinkedHashMap<>();
    for (String type : workspace.nodeTypes()) {
      try {
        builds.putAll(new NodeBuilder(workspace, control).build(List.of(type)));
      } catch (RuntimeException failure) {
        // It fails the recordings that run it, and no others.
        notMeasured(type, explain(failure));
      }
    }
    builds.forEach(
        (type, build) -> {
          if (build instanceof NodeBuild.Program program && PythonCoverage.runs(program)) {
            countingBuilds.put(type, python.add(type, program));
          }
        });
    builds.keySet().removeAll(countingBuilds.keySet());
    builds.forEach((type, build) -> addCompiled(type, build, control));
  }

  private void addCompiled(String type, NodeBuild build, RunControl control) {
    try {
      countingBuilds.put(
          type,
          switch (build) {
            case NodeBuild.Classes classes -> java.add(type, classes, gaps::add);
            case NodeBuild.Program program -> cpp.add(type, program, control);
          });
    } catch (IOException failure) {
      notMeasured(type, String.valueOf(failure.getMessage()));
    } catch (RuntimeException failure) {
      notMeasured(type, explain(failure));
    }
  }

  private void notMeasured(String type, String reason) {
    gaps.add("coverage lacks node type '" + type + "': " + reason);
  }

  private static String explain(RuntimeException failure) {
    if (failure instanceof CancellationException) {
      throw failure;
    }
    return RepriseException.from(failure).headline();
  }
}
