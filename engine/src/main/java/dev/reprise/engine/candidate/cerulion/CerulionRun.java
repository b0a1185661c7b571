package dev.reprise.engine.candidate.cerulion;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.candidate.graph.ResimRequest;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.compare.judge.Strictness;
import dev.reprise.engine.recording.trace.RecordedGraph;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code cerulion bag play --resim all} made of a recording.
 *
 * @param exitCode decides, whatever the report says: a pass that was not earned is no pass here
 * @param problem for users; empty where the report, or a finished run, says all
 * @param report Cerulion's own JSON, unchanged, where it wrote one
 * @param recordedOut whether {@link ResimRequest#recordOut} was written, which not every version
 *     can
 */
public record CerulionRun(
    ExitCode exitCode, String problem, @Nullable ObjectNode report, boolean recordedOut) {

  /** Whether the workspace's nodes are Rust crates, which only Cerulion can run. */
  public static boolean handles(Workspace workspace) {
    List<Path> folders =
        workspace.nodeTypes().stream().map(workspace.root().resolve("nodes")::resolve).toList();
    return folders.stream().anyMatch(CerulionRun::isCrate)
        && folders.stream().noneMatch(CerulionRun::isOwnNode);
  }

  /**
   * Calls the {@code cerulion} on PATH. A refusal is a result too.
   *
   * @param toleranceFile counts only with {@code verify}
   * @throws CancellationException once a cancelled run has ended
   */
  public static CerulionRun run(
      ResimRequest request,
      boolean verify,
      @Nullable Path toleranceFile,
      boolean strictState,
      RunControl control) {
    return new Invocation(Objects.requireNonNullElse(System.getenv("PATH"), ""), control)
        .run(request, verify, toleranceFile, strictState);
  }

  /**
   * Lines a recording up with its record-out file, which holds only the topics that nodes produce.
   *
   * @throws RepriseException if the recording does not say which those are
   */
  public static DiffRequest diffRequest(Path recording, Path replayed) {
    try (Recording baseline = Recordings.open(recording)) {
      Set<String> recorded = TopicPattern.select(List.of(), baseline);
      List<String> produced =
          RecordedGraph.read(baseline).stream()
              .flatMap(graph -> graph.producers().keySet().stream())
              .filter(recorded::contains)
              .toList();
      if (produced.isEmpty()) {
        throw RepriseException.refused(
            recording
                + " holds no topic that its "
                + Reserved.GRAPH
                + " says a node produces, so there is nothing to compare");
      }
      return new DiffRequest(
          recording,
          replayed,
          produced,
          List.of(),
          Map.of(),
          DiffRequest.PairBy.POSITION,
          DiffRequest.DEFAULT_WINDOW_NS,
          0,
          null,
          false,
          Map.of(),
          Strictness.EXACT);
    }
  }

  private static boolean isCrate(Path nodeFolder) {
    return Files.isRegularFile(nodeFolder.resolve("Cargo.toml"));
  }

  /** A crate may be no more than the native half of a node that Reprise runs. */
  private static boolean isOwnNode(Path nodeFolder) {
    boolean crate = isCrate(nodeFolder);
    try (Stream<Path> files = Files.walk(nodeFolder, crate ? 1 : Integer.MAX_VALUE)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .anyMatch(
              name ->
                  name.endsWith(".java")
                      || name.equals("node.yaml")
                      || (!crate && name.endsWith(".py")));
    } catch (IOException failure) {
      throw RepriseException.cannot("list " + nodeFolder, failure);
    }
  }
}
