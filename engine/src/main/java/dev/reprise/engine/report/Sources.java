package dev.reprise.engine.report;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.compare.verdict.Divergence;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.report.Remarks.Place;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Recording;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The places in a workspace that a result points at, for a code review to annotate. */
final class Sources {

  private Sources() {}

  /** Those that are lines of files, and not of text from inside a recording. */
  static List<Place> of(RepriseException failure) {
    return failure.places().stream()
        .filter(at -> at.line() > 0 && new File(at.path()).isFile())
        .map(at -> new Place(at.path(), at.line(), at.problem().lines().findFirst().orElse("")))
        .toList();
  }

  /** For each node that failed or is a cause: its code, or the graph if only that changed. */
  static List<Place> of(Verdict verdict, Recording baseline, Workspace workspace) {
    Graph graph = RunManifest.read(baseline).map(RunManifest::graph).orElse(null);
    if (graph == null) {
      return List.of();
    }
    List<Place> places = new ArrayList<>();
    for (NodeFailure failure : verdict.subject().nodeFailures()) {
      List<Path> files = code(workspace, graph, failure.nodeId());
      String message =
          "node '" + failure.nodeId() + "' failed " + failure.when() + ": " + failure.reason();
      innermostFirst(failure.stackTrace()).stream()
          .flatMap(frame -> files.stream().flatMap(file -> atFrame(file, frame, message).stream()))
          .findFirst()
          .or(() -> files.stream().findFirst().map(file -> place(file, null, message)))
          .ifPresent(places::add);
    }
    ScheduleDivergence schedule = verdict.schedule();
    if (schedule != null) {
      Stream.of(schedule.at().baseline(), schedule.at().candidate())
          .flatMap(Stream::ofNullable)
          .filter(fire -> fire.step() == schedule.step())
          .findFirst()
          .flatMap(fire -> suspect(verdict, workspace, graph, fire.nodeId()))
          .ifPresent(file -> places.add(place(file, null, Explanation.of(schedule))));
    }
    for (Divergence first : verdict.divergences()) {
      String node = first.frame().node();
      if (first.mayBeCause() && node != null) {
        suspect(verdict, workspace, graph, node)
            .ifPresent(file -> places.add(place(file, null, Explanation.of(first))));
      }
    }
    return places;
  }

  private static Optional<Path> suspect(
      Verdict verdict, Workspace workspace, Graph graph, String node) {
    List<Change> changes =
        verdict.subject().changes().stream().filter(change -> node.equals(change.node())).toList();
    return changes.isEmpty()
            || changes.stream().anyMatch(change -> change.kind() == Change.Kind.CODE)
        ? code(workspace, graph, node).stream().findFirst()
        : Optional.of(workspace.graphFile(graph.name()));
  }

  private static List<String> innermostFirst(String stackTrace) {
    List<String> lines = stackTrace.lines().toList();
    return stackTrace.contains("(most recent call last)") ? lines.reversed() : lines;
  }

  private static Optional<Place> atFrame(Path file, String frame, String message) {
    Matcher line =
        Pattern.compile(
                "[(/\"]"
                    + Pattern.quote(String.valueOf(file.getFileName()))
                    + "(?::|\", line )(\\d{1,9})")
            .matcher(frame);
    return line.find()
        ? Optional.of(place(file, Integer.valueOf(line.group(1)), message))
        : Optional.empty();
  }

  private static List<Path> code(Workspace workspace, Graph graph, String nodeId) {
    String type = graph.node(nodeId).map(Graph.Node::type).orElse("");
    if (!workspace.nodeTypes().contains(type)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(workspace.nodeFolder(type))) {
      return files
          .filter(file -> file.toString().matches(".*\\.(java|py|cpp|cc|hpp|h)"))
          .filter(file -> !file.toString().contains("/CMakeFiles/"))
          .sorted()
          .toList();
    } catch (IOException failure) {
      throw RepriseException.cannot("list the sources of node '" + nodeId + "'", failure);
    }
  }

  private static Place place(Path file, @Nullable Integer line, String message) {
    return new Place(
        Path.of("").toAbsolutePath().relativize(file.toAbsolutePath()).toString(), line, message);
  }
}
