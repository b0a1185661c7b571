package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import dev.reprise.app.session.LiningUpViewModel;
import dev.reprise.app.session.Replay;
import dev.reprise.app.session.Session;
import dev.reprise.app.window.View.Home;
import dev.reprise.editor.view.ToleranceEditor;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.engine.meaning.Meaning;
import dev.reprise.views.bytes.BytesView;
import dev.reprise.views.fields.FieldsView;
import dev.reprise.views.fields.FireView;
import dev.reprise.views.graph.GraphView;
import dev.reprise.views.graph.GraphViewModel;
import dev.reprise.views.log.LogView;
import dev.reprise.views.messages.MessagesView;
import dev.reprise.views.messages.MessagesViewModel;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.picture.PictureView;
import dev.reprise.views.picture.PictureViewModel;
import dev.reprise.views.plot.PlotView;
import dev.reprise.views.plot.PlotViewModel;
import dev.reprise.views.recording.RecordingView;
import dev.reprise.views.recording.RecordingViewModel;
import dev.reprise.views.scene.SceneViewModel;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.timeline.RunDrag;
import dev.reprise.views.timeline.TimelineView;
import dev.reprise.views.timeline.TimelineViewModel;
import dev.reprise.views.tree.OutlineView;
import dev.reprise.views.tree.OutlineViewModel;
import dev.reprise.views.verdict.CodeViewModel;
import dev.reprise.views.verdict.DivergenceList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;

/**
 * Every view of the window, with its commands. To add one, write a method here and call it from the
 * constructor: that gives it a tab, a place in layouts, and entries in the menus, the palette and
 * the key help. Tabs that share a pane stand in the order of the calls.
 */
final class Views {
  static final String DIVERGENCES = "divergences";
  static final String TIMELINE = "timeline";
  static final String FIELDS = "fields";
  static final String LOG = "log";
  static final String TOLERANCES = "tolerances";
  static final String LINING_UP = "lining-up";
  static final String WHAT_IF = "what-if";

  private final Map<View, String> all = new LinkedHashMap<>();
  private final Session session;
  private final Inspection inspection;
  private final ObservableValue<Palette> palette;
  private final Consumer<View> show;
  private final FieldsView fields;
  final TimelineViewModel timelineModel;
  final TimelineView timeline;
  final ToleranceEditor editor;

  Views(Session session, ObservableValue<Palette> palette, Consumer<View> show) {
    this.session = session;
    this.palette = palette;
    this.show = show;
    inspection = session.inspection();
    fields = new FieldsView(session.frames());
    timelineModel = new TimelineViewModel(inspection);
    timeline = new TimelineView(inspection, timelineModel, palette);
    editor = new ToleranceEditor(session.tolerances());

    divergences();
    topics();
    timeline();

    fields();
    bytes();
    fire();
    log();
    recording();

    plot();
    picture();
    scene();
    messages();
    graph();

    tolerances();
    liningUp();
    whatIf();
  }

  Set<View> all() {
    return all.keySet();
  }

  View get(String id) {
    return all().stream().filter(view -> view.id.equals(id)).findFirst().orElseThrow();
  }

  /** The keys that show it; or empty. */
  String keysOf(View view) {
    return all.getOrDefault(view, "");
  }

  private View add(String id, String title, Home home, String keys) {
    View view = new View(id, title, home, show);
    all.put(view, keys);
    return view;
  }

  private void divergences() {
    View view = add(DIVERGENCES, "Divergences", Home.FINDINGS, "Shortcut+D");
    CodeViewModel code =
        new CodeViewModel(
            session.frames(), session.runs().workspaceProperty(), session.status()::hint);
    DivergenceList list = new DivergenceList(session.frames(), code, palette);
    view.setContent(list);
    view.command("Show or hide a divergence's details", list::toggleDetails).ownKeys("Enter");
    view.command("Open the changed file", code::openChangedFile).keys("O");
    view.setUsualFor(Opened.COMPARISON, Opened.EXCERPT);
  }

  private void topics() {
    View view = add("topics", "Topics", Home.TOPICS, "");
    OutlineViewModel model =
        new OutlineViewModel(inspection, session.threads()::read, Platform::runLater);
    OutlineView outline = new OutlineView(model, palette);
    view.setContent(outline);
    view.command("Find a topic, node, field or value", outline::focusSearch).keys("Shortcut+P");
    ViewCommands.add(view, model.values());
  }

  /** Its actions make up the Go menu. */
  private void timeline() {
    add(TIMELINE, "Timeline", Home.TIMELINE, "Shortcut+0").setContent(timeline);
  }

  private void fields() {
    View view = add(FIELDS, "Fields", Home.VALUES, "Shortcut+1");
    view.setContent(fields);
    view.command("Tolerate the selected field", fields::tolerateSelected)
        .keys("T")
        .onlyIf(fields::canTolerate, "Select a field that differs first.");
    view.command("Plot the selected field", fields::plotSelected)
        .keys("P")
        .onlyIf(fields::canPlot, "Select a number in Fields first.");
    view.command("Only the fields that differ", fields.onlyDifferences()::fire)
        .onWhile(fields.onlyDifferences()::isSelected);
    view.setUsualFor(Opened.values());
    view.setSuitability(_ -> 1);
  }

  private void bytes() {
    View view = add("bytes", "Bytes", Home.VALUES, "Shortcut+2");
    BytesView bytes = new BytesView(session.frames(), palette);
    view.setContent(bytes);
    view.command("Go to a byte offset", bytes::askForOffset).keys("Shortcut+G");
    view.command("Next differing byte", bytes::nextDifference).ownKeys("] in Bytes");
    view.command("Previous differing byte", bytes::previousDifference).ownKeys("[ in Bytes");
    view.setUsualFor(Opened.values());
  }

  private void fire() {
    View view = add("fire", "Fire", Home.VALUES, "");
    view.setContent(new FireView(inspection, view.showing));
    view.setSuitability(selected -> selected.isFire() ? 2 : 0);
  }

  private void log() {
    View view = add(LOG, "Log", Home.VALUES, "Shortcut+9");
    view.setContent(new LogView(session.status().log()));
    view.setUsualFor(Opened.COMPARISON, Opened.EXCERPT);
  }

  private void recording() {
    View view = add("recording", "Recording", Home.VALUES, "Shortcut+8");
    view.setContent(
        new RecordingView(
            new RecordingViewModel(
                inspection,
                view.whileShowing(session.threads().viewThread()),
                Platform::runLater)));
  }

  private void plot() {
    View view = add("plot", "Plot", Home.PICTURES, "Shortcut+3");
    PlotViewModel plot =
        new PlotViewModel(
            inspection,
            timelineModel,
            session
                .tolerances()
                .analysisProperty()
                .map(analysis -> requireNonNull(analysis).tolerances())
                .orElse(Tolerances.NONE),
            session.threads()::read,
            Platform::runLater);
    plot.shownProperty().bind(view.showing);
    PlotView content = new PlotView(plot, palette);
    view.setContent(content);
    ViewCommands.add(view, plot, content);
    view.setSuitability(_ -> 1);
    fields.setOnPlot(
        (topic, path) -> {
          plot.pin(topic, path);
          view.show();
        });
  }

  private void picture() {
    View view = add("picture", "Picture", Home.PICTURES, "Shortcut+4");
    PictureViewModel model = new PictureViewModel(session.frames(), session.threads().viewThread());
    model.shownProperty().bind(view.showing);
    PictureView content = new PictureView(model, palette);
    view.setContent(content);
    ViewCommands.add(view, model, content);
    view.setUsualFor(Opened.values());
    view.setSuitability(selected -> selected.meaning().isDrawable() ? 3 : 0);
  }

  private void scene() {
    SceneViewModel model =
        new SceneViewModel(
            inspection,
            timelineModel.playheadNsProperty(),
            session.threads().viewThread(),
            Platform::runLater);
    View view = add("scene", "Scene", Home.PICTURES, "Shortcut+5");
    SceneTab.fill(view, model, palette);
    timeline.setWorstWithoutVerdict(
        () -> {
          if (inspection.baseline() != null) {
            view.show();
            model.goToWorst();
          }
        });
  }

  private void messages() {
    View view = add("messages", "Messages", Home.PICTURES, "Shortcut+6");
    MessagesViewModel model =
        new MessagesViewModel(
            inspection,
            session.threads().viewThread(),
            session.threads()::read,
            Platform::runLater);
    model.shownProperty().bind(view.showing);
    MessagesView content = new MessagesView(model, palette);
    view.setContent(content);
    view.setSuitability(selected -> selected.meaning() == Meaning.LOG ? 3 : 0);
    ViewCommands.add(view, model, content);
  }

  private void graph() {
    View view = add("graph", "Graph", Home.PICTURES, "Shortcut+7");
    view.setContent(new GraphView(new GraphViewModel(inspection), palette));
  }

  private void tolerances() {
    View view = add(TOLERANCES, "Tolerances", Home.SIDE, "Shortcut+E");
    view.setContent(editor);
    editor.setOnShowFrame((ref, frame) -> inspection.selectFrame(ref.topic(), frame, ref.field()));
    inspection.baselineProperty().addListener((_, _, _) -> session.tolerances().clearSelection());
    view.setUsualFor();
    fields.setOnTolerate(
        (topic, field) -> {
          view.show();
          session.tolerances().tolerate(topic, field);
        });
  }

  private void liningUp() {
    View view = add(LINING_UP, "Lining up", Home.SIDE, "Shortcut+L");
    LiningUpViewModel model = session.liningUp();
    view.setContent(new LiningUpView(model, view.showing));
    view.setUsualFor();
    RunDrag _ = new RunDrag(timeline, timelineModel, model::canDrag, model::dragBy, model::dropAt);
  }

  private void whatIf() {
    View view = add(WHAT_IF, "What if", Home.SIDE, "Shortcut+I");
    view.setContent(
        new WhatIfView(
            session.whatIf(),
            inspection,
            view.showing,
            session.checks().replayProperty().map(Replay.POSSIBLE::equals)));
    view.setUsualFor();
  }
}
