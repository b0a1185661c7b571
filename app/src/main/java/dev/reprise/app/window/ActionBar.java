package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import dev.reprise.app.session.Replay;
import dev.reprise.app.session.Session;
import dev.reprise.app.session.SuiteViewModel;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.saved.ReportFile;
import dev.reprise.views.theme.Controls;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** The menus, what is open, the workspace, and Run or Cancel with progress. */
final class ActionBar extends HBox {
  private static final PseudoClass IN_FORCE = PseudoClass.getPseudoClass("in-force");

  private final Session session;
  private final BooleanBinding busy;

  ActionBar(Session session, Commands commands, Menus menus, Panes panes) {
    this.session = session;
    SuiteViewModel suite = session.suite();
    ObservableValue<Replay> replay = session.checks().replayProperty();
    busy =
        Bindings.createBooleanBinding(
            commands.running::isBusy,
            session.checks().busyProperty(),
            suite.runningProperty(),
            suite.shownProperty());
    Button back =
        button("‹ Suite", () -> commands.running.backToSuite.runOrExplain(commands::explain));
    Controls.showWhile(back, suite.folderProperty().isNotNull().and(suite.shownProperty().not()));
    Label name = Controls.label("", "recording-name");
    name.textProperty().bind(title(session));
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    Region gap = new Region();
    setHgrow(gap, Priority.ALWAYS);

    ToggleButton whatIf = viewButton(panes, Views.WHAT_IF);
    whatIf
        .textProperty()
        .bind(
            session
                .whatIf()
                .overridesProperty()
                .map(given -> given.isEmpty() ? "What if" : "What if: " + given.size()));
    session
        .whatIf()
        .overridesProperty()
        .subscribe(given -> whatIf.pseudoClassStateChanged(IN_FORCE, !given.isEmpty()));
    Controls.showWhile(whatIf, replay.map(Replay.POSSIBLE::equals));
    ToggleButton liningUp = viewButton(panes, Views.LINING_UP);
    Controls.showWhile(liningUp, replay.map(Replay.TWO_RECORDINGS::equals));
    ToggleButton tolerances = viewButton(panes, Views.TOLERANCES);
    Controls.showWhile(
        tolerances,
        session
            .runs()
            .comparingProperty()
            .or(session.reports().shownProperty().isNotNull())
            .and(session.inspection().baselineProperty().isNotNull()));
    Button compare = button("Compare with…", commands::compareWithFile);
    compare.getStyleClass().add(Styles.ACCENT);
    Controls.showWhile(compare, replay.map(Set.of(Replay.NO_TRACE, Replay.DAMAGED)::contains));
    Button workspace = workspaceButton(commands);
    Controls.showWhile(
        workspace,
        replay.map(Set.of(Replay.NO_RECORDING, Replay.NO_WORKSPACE, Replay.POSSIBLE)::contains));
    getStyleClass().add("actions");
    getChildren()
        .addAll(
            menus,
            back,
            name,
            gap,
            progress(),
            tolerances,
            liningUp,
            whatIf,
            watchSwitch(),
            workspace,
            compare,
            runButton(commands.running));
  }

  /** Of the open suite, report or recording, or of both recordings; empty when there is none. */
  static ObservableValue<String> title(Session session) {
    return Bindings.createStringBinding(
        () -> titleNow(session),
        session.inspection().baselineProperty(),
        session.runs().diffProperty(),
        session.reports().fileProperty(),
        session.suite().shownProperty());
  }

  private static String titleNow(Session session) {
    Path suite = session.suite().folderProperty().get();
    if (suite != null && session.suite().shownProperty().get()) {
      return nameOf(suite.toAbsolutePath().normalize());
    }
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
    progress.setPrefWidth(100);
    progress.setAccessibleText("Progress");
    Controls.showWhile(progress, busy);
    // Never indeterminate: its animation repaints the window all through a run, and slows that.
    progress
        .progressProperty()
        .bind(
            Bindings.max(
                0,
                Bindings.when(session.suite().shownProperty())
                    .then(session.suite().progressProperty())
                    .otherwise(session.checks().progressProperty())));
    return progress;
  }

  private ToggleSwitch watchSwitch() {
    ToggleSwitch watch = new ToggleSwitch("Watch");
    watch.setId("watch");
    watch.setMinWidth(USE_PREF_SIZE);
    watch.setAccessibleText("Run again whenever a source is saved");
    watch.setTooltip(new Tooltip(watch.getAccessibleText()));
    watch.selectedProperty().bindBidirectional(session.watch().watchingProperty());
    Controls.showWhile(
        watch,
        Bindings.createBooleanBinding(
            () ->
                session.checks().replayProperty().getValue() == Replay.POSSIBLE
                    && !session.watch().unavailableProperty().getValue(),
            session.checks().replayProperty(),
            session.watch().unavailableProperty()));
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
    workspace.disableProperty().bind(busy);
    workspace.setMaxWidth(220);
    workspace.setOnAction(_ -> commands.chooseWorkspace());
    return workspace;
  }

  private Button runButton(RunCommands running) {
    Button run =
        button(
            "",
            () -> (busy.get() ? running.cancel : running.run).runOrExplain(session.status()::hint));
    run.setId("run");
    run.setMinWidth(76);
    run.setTooltip(new Tooltip("Ctrl+R runs, Esc cancels"));
    run.getStyleClass().add(Styles.ACCENT);
    run.textProperty().bind(busy.map(isBusy -> isBusy ? "Cancel" : "Run"));
    Controls.showWhile(
        run,
        Bindings.createBooleanBinding(
            () -> busy.get() || running.run.obstacle().isEmpty(),
            busy,
            session.checks().replayProperty(),
            session.suite().shownProperty()));
    return run;
  }

  private static ToggleButton viewButton(Panes panes, String id) {
    View view = panes.views().get(id);
    ToggleButton button = new ToggleButton(view.title);
    button.setId("show-" + id);
    button.setMinWidth(USE_PREF_SIZE);
    view.showing.subscribe(button::setSelected);
    button.setOnAction(
        _ -> {
          panes.toggle(view);
          button.setSelected(view.showing.get());
        });
    return button;
  }

  private static Button button(String text, Runnable action) {
    Button button = new Button(text);
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }
}
