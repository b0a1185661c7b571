package dev.reprise.app.window;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.views.bytes.BytesView;
import dev.reprise.views.fields.FieldsView;
import dev.reprise.views.log.LogView;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.timeline.TimelineView;
import dev.reprise.views.timeline.TimelineViewModel;
import dev.reprise.views.verdict.Banner;
import dev.reprise.views.verdict.DivergenceList;
import javafx.application.Application;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Lays the views out in one window. */
final class MainView extends BorderPane {
  private static final KeyCombination RUN_KEYS = KeyCombination.keyCombination("Shortcut+R");

  private final WindowViewModel model;
  private final ObjectProperty<Palette> palette = new SimpleObjectProperty<>(Palette.LIGHT);
  private final TimelineView timeline;

  MainView(WindowViewModel model) {
    this.model = model;
    Inspection inspection = model.inspection();
    timeline = new TimelineView(inspection, new TimelineViewModel(inspection), palette);
    DivergenceList divergences = new DivergenceList(inspection, palette);
    SplitPane.setResizableWithParent(divergences, false);
    SplitPane panes =
        split(
            Orientation.VERTICAL,
            0.5,
            split(Orientation.HORIZONTAL, 0.23, divergences, timeline),
            details());
    ActionBar actions = new ActionBar(model);
    VBox welcome = welcome(actions);
    welcome
        .visibleProperty()
        .bind(
            Bindings.createBooleanBinding(
                () -> inspection.baseline() == null && !model.busyProperty().getValue(),
                inspection.baselineProperty(),
                model.busyProperty()));
    panes.visibleProperty().bind(inspection.baselineProperty().isNotNull());
    panes.visibleProperty().subscribe(_ -> timeline.requestFocus());
    setTop(new VBox(actions, new Banner(model.statusProperty(), model.noticeProperty())));
    setCenter(new StackPane(panes, welcome));
    addEventFilter(KeyEvent.KEY_PRESSED, this::runOrCancel);
    setOnKeyPressed(timeline::handleKey);
    setOnDragOver(
        event -> {
          if (event.getDragboard().hasFiles()) {
            event.acceptTransferModes(TransferMode.COPY);
          }
        });
    setOnDragDropped(
        event -> {
          event.getDragboard().getFiles().stream()
              .findFirst()
              .ifPresent(file -> model.open(file.toPath()));
          event.setDropCompleted(event.getDragboard().hasFiles());
        });
  }

  void showIn(Stage stage) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    Scene scene =
        new Scene(this, Math.min(1440, screen.getWidth()), Math.min(900, screen.getHeight()));
    palette.subscribe(colours -> Application.setUserAgentStylesheet(colours.controlsStylesheet()));
    scene
        .getStylesheets()
        .addAll(
            Palette.viewsStylesheet(),
            requireNonNull(MainView.class.getResource("window.css")).toExternalForm());
    model
        .inspection()
        .baselineProperty()
        .map(
            baseline ->
                ActionBar.nameOf(requireNonNull(baseline).recording().path()) + " – Reprise")
        .orElse("Reprise")
        .subscribe(stage::setTitle);
    stage.setScene(scene);
    stage.setMinWidth(760);
    stage.setMinHeight(480);
    stage.show();
  }

  /**
   * The frame's views and the log. A node's failure is explained in the log, so that comes forward.
   */
  private StackPane details() {
    Tab frame =
        new Tab(
            "Frame",
            split(
                Orientation.HORIZONTAL,
                0.4,
                new FieldsView(model.frames()),
                new BytesView(model.frames(), palette)));
    Tab log = new Tab("Log", new LogView(model.log()));
    TabPane tabs = new TabPane(frame, log);
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getStyleClass().addAll(Styles.DENSE, "details");
    model
        .inspection()
        .selection()
        .pickProperty()
        .addListener(
            (_, _, pick) -> {
              if (pick != null
                  && pick.lane() instanceof TopicLane
                  && !model.busyProperty().getValue()) {
                tabs.getSelectionModel().select(frame);
              }
            });
    model
        .statusProperty()
        .subscribe(
            status -> {
              if (status.exit() != null) {
                tabs.getSelectionModel()
                    .select(status.exit() == ExitCode.NODE_FAILED ? log : frame);
              }
            });
    Label heading = new Label();
    heading.setId("frame-heading");
    heading.getStyleClass().add("frame-heading");
    heading.setMouseTransparent(true);
    heading.textProperty().bind(model.frames().headingProperty());
    StackPane.setAlignment(heading, Pos.TOP_LEFT);
    StackPane.setMargin(heading, new Insets(0, 0, 0, 170));
    return new StackPane(tabs, heading);
  }

  private void runOrCancel(KeyEvent event) {
    if (RUN_KEYS.match(event)) {
      model.run();
    } else if (event.getCode() == KeyCode.ESCAPE) {
      model.cancel();
    }
  }

  private static VBox welcome(ActionBar actions) {
    Label title = new Label("Drop a recording here");
    title.getStyleClass().add(Styles.TITLE_2);
    Label hint = new Label("Opening a recording runs no code. For an example, run: reprise demo");
    hint.getStyleClass().add(Styles.TEXT_MUTED);
    Button file = new Button("Open an MCAP file…");
    file.getStyleClass().add(Styles.ACCENT);
    file.setOnAction(_ -> actions.chooseFile());
    Button folder = new Button("Open a rosbag2 folder…");
    folder.setOnAction(_ -> actions.chooseBagFolder());
    HBox buttons = new HBox(10, file, folder);
    buttons.setAlignment(Pos.CENTER);
    VBox welcome = new VBox(title, hint, buttons);
    welcome.getStyleClass().add("welcome");
    return welcome;
  }

  private static SplitPane split(
      Orientation orientation, double share, Region first, Region second) {
    SplitPane pane = new SplitPane(first, second);
    pane.setOrientation(orientation);
    pane.setDividerPositions(share);
    first.setMinSize(0, 0);
    second.setMinSize(0, 0);
    return pane;
  }
}
