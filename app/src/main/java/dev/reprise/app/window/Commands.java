package dev.reprise.app.window;

import dev.reprise.app.session.ExportViewModel;
import dev.reprise.app.session.Session;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.timeline.TimelineView;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;

/** The one list of all that the window can do. */
final class Commands {
  static final String OPEN_FIRST = "Open a recording first.";

  private final List<Command> all = new ArrayList<>();
  private final Session session;
  private final Panes panes;
  private final Choosers choosers;

  Commands(Session session, Panes panes, Overlay overlay, BooleanProperty dark, Runnable quit) {
    this.session = session;
    this.panes = panes;
    choosers = new Choosers(overlay);
    addFileCommands();
    add("File", "Quit", quit).keys("Shortcut+Q");
    add("Edit", "Undo a tolerance edit", session.tolerances()::undo).keys("Shortcut+Z");
    add("Edit", "Redo a tolerance edit", session.tolerances()::redo).keys("Shortcut+Y");
    addRunCommands();
    addCompareCommands();
    for (TimelineView.Action action : panes.views().timeline.actions()) {
      onRecording("Go", action.name(), action.run()).ownKeys(action.keys());
    }
    panes.views().all().forEach(this::addCommandsOf);
    add("View", "Dark theme", () -> dark.set(!dark.get())).onWhile(dark::get);
    all.addAll(panes.arranging());
    add("Help", "Command palette", () -> CommandPalette.show(this, overlay)).keys("Shortcut+K");
    add("Help", "Commands and keys", () -> KeyHelp.show(all, overlay)).ownKeys("?");
  }

  List<Command> all() {
    return all;
  }

  /** Tells the user why a command did nothing. */
  void explain(String obstacle) {
    session.status().hint(obstacle);
  }

  private void addFileCommands() {
    add("File", "Open a recording or a report…", this::openFile).keys("Shortcut+O");
    add("File", "Open a rosbag2 folder…", this::openFolder).keys("Shortcut+Alt+O");
    add("File", "Choose the workspace…", this::chooseWorkspace);
    add("File", "Try the demo", session.opener()::demo);
    add("File", "Open tolerances…", () -> panes.showEditor().chooseAndOpen());
    add("File", "Save tolerances", () -> panes.showEditor().save()).keys("Shortcut+S");
    add("File", "Save tolerances as…", () -> panes.showEditor().saveAs()).keys("Shortcut+Shift+S");
    add("File", "Save report as HTML…", () -> saveReport("report.html", ReportFormat.HTML));
    add("File", "Save report as JSON…", () -> saveReport("report.json", ReportFormat.JSON));
  }

  private void addRunCommands() {
    BooleanProperty watching = session.watch().watchingProperty();
    onRecording("Run", "Run", session.checks()::run).keys("Shortcut+R");
    add("Run", "Cancel", session.checks()::cancel)
        .ownKeys("Esc")
        .onlyIf(session.checks().busyProperty()::getValue, "Nothing is running.");
    onRecording("Run", "Watch the sources", () -> watching.set(!watching.get()))
        .keys("Shortcut+Shift+R")
        .onWhile(watching::get);
    onRecording("Run", "Check determinism", session.checks()::checkDeterminism);
    onRecording("Run", "Accept as new baseline…", this::accept);
    onRecording(
            "Run", "Copy as command", () -> session.exports().command().ifPresent(Controls::copy))
        .keys("Shortcut+Shift+C");
  }

  private void addCompareCommands() {
    onRecording(
            "Compare",
            "Compare with a recording…",
            () -> compareWith(choosers.file("Compare with a recording")))
        .keys("Shortcut+Shift+O");
    onRecording(
        "Compare",
        "Compare with a rosbag2 folder…",
        () -> compareWith(choosers.folder("Compare with a rosbag2 folder")));
    for (DiffRequest.PairBy method : DiffRequest.PairBy.values()) {
      add(
          "Compare",
          "Pair frames by " + method.name().toLowerCase(Locale.ROOT),
          () -> realign(now -> now.pairedBy(method, null, now.overlapOnly())));
    }
    add("Compare", "Align on the selected topic", this::alignOnSelection);
    add(
        "Compare",
        "Only where both runs overlap",
        () -> realign(now -> now.pairedBy(now.pairBy(), now.alignOn(), !now.overlapOnly())));
  }

  private void addCommandsOf(View view) {
    // The side pane takes room from all others, so its keys close it again.
    Runnable show = view.home == View.Home.SIDE ? () -> panes.toggle(view) : () -> panes.goTo(view);
    Command showing = add("View", "Show " + view.title, show).onWhile(view.showing::get);
    String keys = panes.views().keysOf(view);
    if (!keys.isEmpty()) {
      showing.keys(keys);
    }
    all.addAll(view.commands);
    Stream.concat(Stream.of(showing), view.commands.stream())
        .forEach(command -> command.onlyIf(() -> panes.canShow(view), OPEN_FIRST));
  }

  private void accept() {
    session
        .runs()
        .baselinePath()
        .flatMap(old -> choosers.newFileBeside(old, "Accept as new baseline"))
        .ifPresent(session.checks()::accept);
  }

  void openFile() {
    choosers.file("Open a recording or a report").ifPresent(session.opener()::open);
  }

  void openFolder() {
    choosers.folder("Open a rosbag2 folder").ifPresent(session.opener()::open);
  }

  void locateRun() {
    choosers
        .file(
            "Locate "
                + session.reports().missingRunProperty().get()
                + " (of a rosbag2 folder, its metadata.yaml)")
        .ifPresent(session.reports()::locate);
  }

  void chooseWorkspace() {
    choosers.folder("Choose the workspace").ifPresent(session.opener()::chooseWorkspace);
  }

  private void saveReport(String usualName, ReportFormat format) {
    ExportViewModel exports = session.exports();
    if (exports.canSaveReport()) {
      choosers
          .newFile(usualName, "Save report")
          .ifPresent(target -> exports.saveReport(target, format));
    }
  }

  private void compareWith(Optional<Path> candidate) {
    candidate.ifPresent(
        second ->
            session
                .runs()
                .baselinePath()
                .ifPresentOrElse(
                    first -> session.opener().compare(DiffRequest.plain(first, second)),
                    () -> session.opener().open(second)));
  }

  private void alignOnSelection() {
    EventRef event = session.inspection().selection().event();
    if (event != null && event.lane() instanceof TopicLane topic) {
      realign(
          now ->
              now.pairedBy(
                  now.pairBy() == DiffRequest.PairBy.POSITION
                      ? DiffRequest.PairBy.TIME
                      : now.pairBy(),
                  topic.name(),
                  now.overlapOnly()));
    }
  }

  private void realign(UnaryOperator<DiffRequest> change) {
    DiffRequest now = session.runs().diffProperty().get();
    if (now == null) {
      session.status().hint("That is for two recordings. Choose Compare with a recording first.");
    } else {
      session.opener().compare(change.apply(now));
    }
  }

  private Command onRecording(String menu, String name, Runnable action) {
    return add(menu, name, action)
        .onlyIf(() -> session.inspection().baseline() != null, OPEN_FIRST);
  }

  private Command add(String menu, String name, Runnable action) {
    Command command = new Command(menu, name, action);
    all.add(command);
    return command;
  }
}
