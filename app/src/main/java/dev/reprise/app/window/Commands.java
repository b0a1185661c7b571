package dev.reprise.app.window;

import dev.reprise.app.session.ExportViewModel;
import dev.reprise.app.session.LiningUpViewModel;
import dev.reprise.app.session.PairingOption;
import dev.reprise.app.session.Session;
import dev.reprise.editor.view.ToleranceEditor;
import dev.reprise.engine.candidate.recording.DiffRequest;
import dev.reprise.engine.report.format.ReportFormat;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.timeline.TimelineView;
import dev.reprise.views.timeline.TimelineViewModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;

/** The one list of all that the window can do. */
final class Commands {
  static final String OPEN_FIRST = "Open a recording first.";

  final RunCommands running;
  private final List<Command> all = new ArrayList<>();
  private final Session session;
  private final Panes panes;
  private final Choosers choosers;

  Commands(Session session, Panes panes, Overlay overlay, BooleanProperty dark, Runnable quit) {
    this.session = session;
    this.panes = panes;
    choosers = new Choosers(overlay);
    addFileCommands();
    add("File", "Quit", quit).keys("Shortcut+Q").afterSeparator();
    add("Edit", "Undo a tolerance edit", session.tolerances()::undo)
        .keys("Shortcut+Z")
        .onlyIf(session.tolerances().canUndo()::getValue, "There is no tolerance edit to undo.");
    add("Edit", "Redo a tolerance edit", session.tolerances()::redo)
        .keys("Shortcut+Y")
        .onlyIf(session.tolerances().canRedo()::getValue, "There is no tolerance edit to redo.");
    running = new RunCommands(session, choosers);
    all.addAll(running.all());
    addCompareCommands();
    for (TimelineView.Action action : panes.views().timeline.actions()) {
      onRecording("Go", action.name(), action.run()).ownKeys(action.keys());
    }
    panes.views().all().forEach(this::addCommandsOf);
    add("View", "Dark theme", () -> dark.set(!dark.get())).onWhile(dark::get).afterSeparator();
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
    add("File", "Open a rosbag2 folder or a suite…", this::openFolder).keys("Shortcut+Alt+O");
    add("File", "Choose the workspace…", this::chooseWorkspace);
    add("File", "Try the demo", session.opener()::demo);
    onEditor("Open tolerances…", ToleranceEditor::chooseAndOpen).afterSeparator();
    onEditor("Save tolerances", ToleranceEditor::save).keys("Shortcut+S");
    onEditor("Save tolerances as…", ToleranceEditor::saveAs).keys("Shortcut+Shift+S");
    onVerdict("Save report as HTML…", () -> saveReport("report.html", ReportFormat.HTML))
        .afterSeparator();
    onVerdict("Save report as JSON…", () -> saveReport("report.json", ReportFormat.JSON));
    add(
            "File",
            "Save the differences as CSV…",
            () ->
                choosers
                    .newFile("differences.csv", "Save the differences")
                    .ifPresent(session.exports()::saveDifferences))
        .onlyIf(session.exports()::hasComparison, "That needs both runs. Run or compare first.");
    addCut("Cut the range on screen…", false).afterSeparator();
    addCut("Cut it as a plain ROS 2 bag…", true);
  }

  private Command addCut(String name, boolean plain) {
    return onRecording("File", name, () -> cut(plain))
        .onlyIf(
            () -> !session.checks().busyProperty().getValue(),
            "Wait for the run to end, or cancel it.");
  }

  private void cut(boolean plain) {
    TimelineViewModel timeline = panes.views().timelineModel;
    long fromNs = timeline.axis().timeAt(0);
    long toNs = timeline.axis().timeAt(timeline.widthPixels());
    Inspection inspection = session.inspection();
    String title =
        "Cut "
            + inspection.time(Math.max(fromNs, timeline.originNs()))
            + " to "
            + inspection.time(toNs);
    session
        .runs()
        .baselinePath()
        .flatMap(source -> choosers.newFileBeside(source, "_cut.mcap", title))
        .ifPresent(target -> session.exports().cut(target, fromNs, toNs, plain));
  }

  private void addCompareCommands() {
    LiningUpViewModel liningUp = session.liningUp();
    onRecording("Compare", "Compare with a recording…", this::compareWithFile)
        .keys("Shortcut+Shift+O");
    onRecording(
        "Compare",
        "Compare with a rosbag2 folder…",
        () -> compareWith(choosers.folder("Compare with a rosbag2 folder")));
    for (DiffRequest.PairBy method : DiffRequest.PairBy.values()) {
      onTwo(
              "Pair frames by " + method.name().toLowerCase(Locale.ROOT),
              () -> liningUp.set(PairingOption.PAIR_BY, method.name()))
          .onWhile(() -> liningUp.text(PairingOption.PAIR_BY).equals(method.name()));
    }
    onTwo(
            "Align on the selected topic",
            () -> liningUp.set(PairingOption.ALIGN_ON, session.frames().topic()))
        .onlyIf(() -> !session.frames().topic().isEmpty(), "Select a frame of that topic first.");
    BooleanSupplier overlapOnly =
        () -> Boolean.parseBoolean(liningUp.text(PairingOption.OVERLAP_ONLY));
    onTwo(
            "Only where both runs overlap",
            () ->
                liningUp.set(
                    PairingOption.OVERLAP_ONLY, String.valueOf(!overlapOnly.getAsBoolean())))
        .onWhile(overlapOnly);
    onTwo("Reset the lining up", liningUp::reset);
  }

  private Command onTwo(String name, Runnable action) {
    return add("Compare", name, action)
        .onlyIf(
            () -> session.runs().diffProperty().get() != null,
            "That is for two recordings. Choose Compare with a recording first.");
  }

  void compareWithFile() {
    compareWith(choosers.file("Compare with a recording"));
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

  void openFile() {
    choosers.file("Open a recording or a report").ifPresent(session.opener()::open);
  }

  void openFolder() {
    choosers
        .folder("Open a rosbag2 folder, or a folder of recordings")
        .ifPresent(session.opener()::open);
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

  private Command onEditor(String name, Consumer<ToleranceEditor> action) {
    return add("File", name, () -> action.accept(panes.showEditor()))
        .onlyIf(() -> panes.canShow(panes.views().get(Views.TOLERANCES)), OPEN_FIRST);
  }

  private Command onVerdict(String name, Runnable action) {
    return add("File", name, action)
        .onlyIf(
            () ->
                session.suite().shownProperty().get()
                    ? session.suite().result().isPresent()
                    : session.reports().shownProperty().get() != null
                        || (session.inspection().verdict() != null
                            && !session.checks().showsEarlierRun()),
            "There is no verdict to save. Run or compare first.");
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
