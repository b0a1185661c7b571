package dev.reprise.app.window;

import dev.reprise.app.session.ExportViewModel;
import dev.reprise.app.session.Session;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.theme.Controls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The one list of all that the window can do. */
final class Commands {
  static final String FILE = "File";

  private final List<Command> all = new ArrayList<>();
  private final Session session;
  private final Choosers choosers;

  Commands(Session session, Panes panes, Overlay overlay, Runnable toggleTheme, Runnable quit) {
    this.session = session;
    choosers = new Choosers(overlay);
    add(FILE, "Open a recording or a report…", "Shortcut+O", this::openFile);
    add(FILE, "Open a rosbag2 folder…", "Shortcut+Alt+O", this::openFolder);
    add(FILE, "Choose the workspace…", "", this::chooseWorkspace);
    add(FILE, "Try the demo", "", session.opener()::demo);
    add(FILE, "Open tolerances…", "", () -> panes.showEditor().chooseAndOpen());
    add(FILE, "Save tolerances", "Shortcut+S", () -> panes.showEditor().save());
    add(FILE, "Save tolerances as…", "Shortcut+Shift+S", () -> panes.showEditor().saveAs());
    add(FILE, "Save report as HTML…", "", () -> saveReport("report.html", ReportFormat.HTML));
    add(FILE, "Save report as JSON…", "", () -> saveReport("report.json", ReportFormat.JSON));
    add(FILE, "Quit", "Shortcut+Q", quit);

    add("Edit", "Undo a tolerance edit", "Shortcut+Z", session.tolerances()::undo);
    add("Edit", "Redo a tolerance edit", "Shortcut+Y", session.tolerances()::redo);

    add("Run", "Run", "Shortcut+R", session.checks()::run);
    all.add(new Command("Run", "Cancel", "Esc", false, session.checks()::cancel));
    add(
        "Run",
        "Watch the sources, on or off",
        "Shortcut+Shift+R",
        () -> session.watch().watchingProperty().set(!session.watch().watchingProperty().get()));
    add("Run", "Check determinism", "", session.checks()::checkDeterminism);
    add(
        "Run",
        "Accept as new baseline…",
        "",
        () ->
            session
                .runs()
                .baselinePath()
                .flatMap(old -> choosers.newFileBeside(old, "Accept as new baseline"))
                .ifPresent(session.checks()::accept));
    add(
        "Run",
        "Copy as command",
        "Shortcut+Shift+C",
        () -> session.exports().command().ifPresent(Controls::copy));

    add(
        "Compare",
        "Compare with a recording…",
        "Shortcut+Shift+O",
        () -> compareWith(choosers.file("Compare with a recording")));
    add(
        "Compare",
        "Compare with a rosbag2 folder…",
        "",
        () -> compareWith(choosers.folder("Compare with a rosbag2 folder")));
    for (DiffRequest.PairBy method : DiffRequest.PairBy.values()) {
      add(
          "Compare",
          "Pair frames by " + method.name().toLowerCase(Locale.ROOT),
          "",
          () -> realign(now -> now.pairedBy(method, null, now.overlapOnly())));
    }
    add("Compare", "Align on the selected topic", "", this::alignOnSelection);
    add(
        "Compare",
        "Only where both runs overlap, on or off",
        "",
        () -> realign(now -> now.pairedBy(now.pairBy(), now.alignOn(), !now.overlapOnly())));

    panes
        .timeline()
        .actions()
        .forEach(
            action ->
                all.add(new Command("Go", action.name(), action.keys(), false, action.run())));

    add("View", "Find a topic, node or field", "Shortcut+P", panes::focusSearch);
    List<String> details = panes.detailNames();
    for (int i = 0; i < details.size(); i++) {
      String name = details.get(i);
      add("View", "Show " + name, "Shortcut+" + (i + 1), () -> panes.showDetail(name));
    }
    add("View", "Left pane, on or off", "Shortcut+B", panes.left()::toggle);
    add("View", "Frame views, on or off", "Shortcut+J", panes.bottom()::toggle);
    add("View", "Tolerance editor, on or off", "Shortcut+E", panes.right()::toggle);
    add("View", "Light or dark theme", "", toggleTheme);

    add("Help", "Command palette", "Shortcut+K", () -> CommandPalette.show(all, overlay));
    all.add(new Command("Help", "Keys", "?", false, () -> KeyHelp.show(all, overlay)));
  }

  List<Command> all() {
    return all;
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

  private void add(String menu, String name, String keys, Runnable run) {
    all.add(new Command(menu, name, keys, true, run));
  }
}
