package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import dev.reprise.app.session.Session;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.views.theme.Controls;
import java.nio.file.Path;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** The menus, what is open, the workspace, and Run or Cancel with progress. */
final class ActionBar extends HBox {
  private final Session session;

  ActionBar(Session session, Commands commands, Menus menus) {
    this.session = session;
    Button open = new Button("Open…");
    open.setMinWidth(USE_PREF_SIZE);
    open.setOnAction(_ -> commands.openFile());
    Label name = Controls.label("", "recording-name");
    name.textProperty()
        .bind(
            Bindings.createStringBinding(
                () -> title(session),
                session.inspection().baselineProperty(),
                session.runs().diffProperty(),
                session.reports().fileProperty()));
    Region gap = new Region();
    setHgrow(gap, Priority.ALWAYS);
    getStyleClass().add("actions");
    getChildren()
        .addAll(
            menus,
            open,
            name,
            gap,
            progress(),
            watchSwitch(),
            workspaceButton(commands),
            runButton());
  }

  /** The open report's or recording's name, or both recordings'; empty when there is none. */
  static String title(Session session) {
    ReportFile report = session.reports().fileProperty().get();
    if (report != null) {
      return nameOf(report.path());
    }
    DiffRequest second = session.runs().diffProperty().get();
    return session
        .runs()
        .baselinePath()
        .map(
            path -> nameOf(path) + (second == null ? "" : " against " + nameOf(second.candidate())))
        .orElse("");
  }

  static String nameOf(Path path) {
    return Printable.line(Objects.toString(path.getFileName(), path.toString()));
  }

  private ProgressBar progress() {
    ProgressBar progress = new ProgressBar();
    progress.setPrefWidth(140);
    progress.setAccessibleText("Progress");
    progress.visibleProperty().bind(session.checks().busyProperty());
    // An indeterminate bar animates even while it is hidden.
    progress
        .progressProperty()
        .bind(
            Bindings.when(progress.visibleProperty())
                .then(session.checks().progressProperty())
                .otherwise(0));
    return progress;
  }

  private ToggleSwitch watchSwitch() {
    ToggleSwitch watch = new ToggleSwitch("Watch");
    watch.setId("watch");
    watch.setMinWidth(USE_PREF_SIZE);
    watch.setAccessibleText("Run again whenever a source is saved");
    watch.setTooltip(new Tooltip(watch.getAccessibleText()));
    watch.selectedProperty().bindBidirectional(session.watch().watchingProperty());
    watch.disableProperty().bind(session.watch().unavailableProperty());
    return watch;
  }

  private Button workspaceButton(Commands commands) {
    Button workspace = new Button();
    workspace.setId("workspace");
    workspace.setMnemonicParsing(false);
    workspace
        .textProperty()
        .bind(
            session
                .runs()
                .workspaceProperty()
                .map(chosen -> "Workspace: " + nameOf(requireNonNull(chosen).root()))
                .orElse("Choose workspace…"));
    workspace.setTooltip(new Tooltip());
    workspace
        .getTooltip()
        .textProperty()
        .bind(
            session
                .runs()
                .workspaceProperty()
                .map(chosen -> requireNonNull(chosen).root().toString())
                .orElse("The folder that has graphs/ and nodes/"));
    workspace.disableProperty().bind(session.checks().busyProperty());
    workspace.setOnAction(_ -> commands.chooseWorkspace());
    return workspace;
  }

  private Button runButton() {
    Button run = new Button();
    run.setId("run");
    run.setMinWidth(84);
    run.setTooltip(new Tooltip("Ctrl+R runs, Esc cancels"));
    run.getStyleClass().add(Styles.ACCENT);
    run.textProperty().bind(session.checks().busyProperty().map(busy -> busy ? "Cancel" : "Run"));
    run.disableProperty()
        .bind(
            Bindings.createBooleanBinding(
                () ->
                    !session.checks().busyProperty().getValue()
                        && session.inspection().baseline() == null,
                session.checks().busyProperty(),
                session.inspection().baselineProperty()));
    run.setOnAction(
        _ -> {
          if (session.checks().busyProperty().getValue()) {
            session.checks().cancel();
          } else {
            session.checks().run();
          }
        });
    return run;
  }
}
