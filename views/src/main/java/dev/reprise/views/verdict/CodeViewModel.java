package dev.reprise.views.verdict;

import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.Verdict;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.git.CodeDiff;
import dev.reprise.engine.workspace.git.Revision;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Finding;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.NodeChanges;
import dev.reprise.views.model.Requests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The edits to each node whose code changed, from git, and the opening of its files. */
public final class CodeViewModel {
  /** Shows a text file to the user. */
  @FunctionalInterface
  interface Editor {
    void open(Path file) throws IOException;
  }

  private final Inspection inspection;
  private final ObservableValue<@Nullable Workspace> workspace;
  private final Requests requests;
  private final Consumer<String> hint;
  private final Editor editor;
  private final ReadOnlyObjectWrapper<Map<String, CodeDiff>> diffs =
      new ReadOnlyObjectWrapper<>(Map.of());
  private @Nullable Candidate askedFor;

  /**
   * @param hint tells the user why a file did not open
   */
  public CodeViewModel(
      FrameViewModel frames,
      ObservableValue<@Nullable Workspace> workspace,
      Consumer<String> hint) {
    this(frames, workspace, hint, CodeViewModel::openInDesktop);
  }

  CodeViewModel(
      FrameViewModel frames,
      ObservableValue<@Nullable Workspace> workspace,
      Consumer<String> hint,
      Editor editor) {
    this.workspace = workspace;
    this.hint = hint;
    this.editor = editor;
    inspection = frames.inspection();
    requests = new Requests(frames.reader(), frames.ui());
    inspection.findingsProperty().subscribe(_ -> follow());
  }

  /** By node id. */
  ReadOnlyObjectProperty<Map<String, CodeDiff>> diffsProperty() {
    return diffs.getReadOnlyProperty();
  }

  Optional<CodeDiff> diffOf(Finding finding) {
    return finding.changes().ofCode().stream()
        .flatMap(change -> Stream.ofNullable(change.node()))
        .flatMap(node -> Stream.ofNullable(diffs.get().get(node)))
        .findFirst();
  }

  /** Opens the first changed file behind the first finding that has one. */
  public void openChangedFile() {
    inspection.findings().stream()
        .flatMap(finding -> diffOf(finding).stream())
        .flatMap(diff -> diff.files().stream())
        .findFirst()
        .ifPresentOrElse(
            file -> open(file.name()),
            () -> hint.accept("No file of a failing node is known to have changed."));
  }

  /** Opens nothing that lies outside the workspace. */
  void open(String name) {
    Workspace chosen = workspace.getValue();
    Path file = chosen == null ? null : chosen.fileInside(name).orElse(null);
    if (file == null) {
      hint.accept(name + " is no file inside the workspace, so it was not opened.");
      return;
    }
    try {
      editor.open(file.toAbsolutePath());
    } catch (IOException failure) {
      hint.accept("Open " + file + " yourself: " + failure.getMessage());
    }
  }

  /** Asks git once for each replay, not for each tolerance edit. */
  private void follow() {
    Verdict verdict = inspection.verdict();
    Candidate candidate = verdict == null ? null : inspection.candidate();
    if (Objects.equals(candidate, askedFor)) {
      return;
    }
    askedFor = candidate;
    Requests.Request request = requests.next();
    diffs.set(Map.of());
    IndexedRecording baseline = inspection.baseline();
    Workspace chosen = workspace.getValue();
    // The workspace holds the candidate's code only after a replay.
    if (verdict != null
        && verdict.subject() instanceof GraphSubject
        && candidate != null
        && baseline != null
        && chosen != null) {
      List<Change> code = new NodeChanges(verdict.subject().changes(), List.of()).ofCode();
      List<Graph.Node> nodes = candidate.run().index().graph().map(Graph::nodes).orElse(List.of());
      request.run(() -> read(baseline, chosen, nodes, code), diffs::set, hint);
    }
  }

  private static Map<String, CodeDiff> read(
      IndexedRecording baseline, Workspace workspace, List<Graph.Node> nodes, List<Change> code) {
    Map<String, CodeDiff> found = new HashMap<>();
    for (Graph.Node node : nodes) {
      List<Change> own = code.stream().filter(change -> node.id().equals(change.node())).toList();
      if (!own.isEmpty()) {
        found.put(
            node.id(),
            CodeDiff.since(
                Revision.read(baseline.recording()).orElse(null),
                workspace,
                node.type(),
                own.stream()
                    .flatMap(change -> change.files().stream())
                    .map(Change.File::name)
                    .toList()));
      }
    }
    return found;
  }

  /** As text: on Windows and macOS the usual way to open a script runs it. */
  private static void openInDesktop(Path file) throws IOException {
    String system = System.getProperty("os.name", "");
    List<String> command =
        new ArrayList<>(
            system.startsWith("Windows")
                ? List.of("notepad")
                : system.startsWith("Mac") ? List.of("open", "-t") : List.of("xdg-open"));
    if (command.contains("xdg-open") && !isSourceText(file)) {
      throw new IOException("the desktop might run it instead of showing it");
    }
    command.add(file.toString());
    new ProcessBuilder(command)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .redirectErrorStream(true)
        .start();
  }

  private static boolean isSourceText(Path file) {
    return String.valueOf(file.getFileName())
        .matches("(?i).*\\.(java|py|c|cc|cpp|h|hpp|rs|ya?ml|json|toml|txt|csv|msg)");
  }
}
