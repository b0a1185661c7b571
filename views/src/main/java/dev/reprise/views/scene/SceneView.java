package dev.reprise.views.scene;

import atlantafx.base.theme.Styles;
import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.metric.Alignment;
import dev.reprise.engine.inspect.scene.Layer;
import dev.reprise.engine.inspect.scene.TrackComparison;
import dev.reprise.engine.inspect.trajectory.TrajectoryError;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToolBar;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The scene with its tools above it, and the distance between two trajectories below. */
public final class SceneView extends BorderPane {
  private final SceneViewModel model;
  private final SceneCanvas canvas;
  private final MenuButton layers;
  private final MenuButton comparisons;
  private final MenuButton frames;

  public SceneView(SceneViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    Controls.addStylesheet(this, "scene.css");
    canvas = new SceneCanvas(model, palette);
    SceneMenus menus = new SceneMenus(model);
    layers = menu("Layers", "Show or hide topics", menus::layers);
    comparisons =
        menu(
            "Compare", "Choose the two trajectories, and how they are aligned", menus::comparisons);
    frames = menu("Frame", "The coordinate frame that stands still", menus::frames);
    frames
        .textProperty()
        .bind(
            model
                .stateProperty()
                .map(
                    state ->
                        state.world().fixedFrame().isEmpty()
                            ? "Frame"
                            : "In " + Printable.line(state.world().fixedFrame())));
    Label remark = Controls.remark(model.remarkProperty());
    remark.setId("scene-remark");
    canvas.visibleProperty().bind(model.remarkProperty().isEmpty());
    ToolBar tools = tools();
    tools.disableProperty().bind(model.remarkProperty().isNotEmpty());
    setMinSize(0, 0);
    setTop(tools);
    setCenter(new StackPane(canvas, remark));
    setBottom(error(palette));
    setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.C && key.isShortcutDown()) {
            copyPicture();
            key.consume();
          }
        });
  }

  public void chooseLayers() {
    open(layers);
  }

  public void chooseComparison() {
    open(comparisons);
  }

  public void chooseFrame() {
    open(frames);
  }

  /** Puts the focus where the keys that set the ends work. */
  public void toggleMeasuring() {
    BooleanProperty measuring = model.camera().measuringProperty();
    measuring.set(!measuring.get());
    canvas.requestFocus();
  }

  public void focusPicture() {
    canvas.requestFocus();
  }

  public void copyPicture() {
    Clipboard.getSystemClipboard()
        .setContent(Map.of(DataFormat.IMAGE, canvas.snapshot(null, null)));
  }

  private ToolBar tools() {
    CameraModel camera = model.camera();
    ToggleButton tilt =
        tool(
            new ToggleButton("3D"),
            "In perspective, or from above. Drag with the other mouse button to orbit or pan");
    tilt.setOnAction(_ -> camera.toggleTilt());
    camera.cameraProperty().subscribe(now -> tilt.setSelected(!now.isFromAbove()));
    Button fit = tool(new Button("Fit"), "Show everything");
    fit.setOnAction(_ -> camera.fitAll());
    ToggleButton follow = tool(new ToggleButton("Follow"), "Keep the robot in the middle");
    follow.selectedProperty().bindBidirectional(camera.followingProperty());
    ToggleButton measure = tool(new ToggleButton("Measure"), "Click two points");
    measure.selectedProperty().bindBidirectional(camera.measuringProperty());
    measure.setOnAction(_ -> canvas.requestFocus());
    ToggleButton distances =
        tool(new ToggleButton("Distances"), "Colour points by their distance from the other run");
    distances.selectedProperty().bindBidirectional(model.showsDistancesProperty());
    Controls.showWhile(
        distances,
        model
            .stateProperty()
            .map(
                state ->
                    state.hasTwoRuns()
                        && !Collections.disjoint(
                            state.world().layers().values(), Set.of(Layer.SCAN, Layer.CLOUD))));
    ToolBar tools = new ToolBar(tilt, fit, follow, measure, distances, layers, comparisons, frames);
    tools.getStyleClass().add("scene-tools");
    return tools;
  }

  private VBox error(ObservableValue<Palette> palette) {
    Button parting = tool(new Button(), "Go to where the distance starts to grow to its worst");
    parting.setId("scene-parting");
    parting.setOnAction(_ -> model.goToParting());
    Button worst = tool(new Button(), "Go to where they are farthest apart");
    worst.setId("scene-worst");
    worst.setOnAction(_ -> model.goToWorst());
    Label words = new Label();
    words.setId("scene-words");
    for (Button button : List.of(parting, worst)) {
      button.getStyleClass().add(Styles.ACCENT);
      button.setMinWidth(USE_PREF_SIZE);
      Controls.showWhile(button, button.textProperty().isNotEmpty());
    }
    model
        .stateProperty()
        .map(SceneState::comparison)
        .subscribe(
            comparison -> {
              TrajectoryError error = model.state().visibleError();

              worst.setText(
                  error != null
                      ? model.state().peakName()
                          + " "
                          + Pen.metres(error.worstMetres())
                          + " at "
                          + timeOf(error, error.worst())
                      : "");
              parting.setText(
                  error != null && error.parting() >= 0 && error.parting() != error.worst()
                      ? "Part at " + timeOf(error, error.parting())
                      : "");
              words.setText(
                  comparison == null || model.state().runsCoincide() ? "" : describe(comparison));
            });
    HBox summary = new HBox(parting, worst, words);
    summary.getStyleClass().addAll("view-tools", "scene-summary");
    ErrorStrip strip = new ErrorStrip(model, palette);
    Controls.showWhile(strip, worst.visibleProperty());
    VBox box = new VBox(summary, strip);
    Controls.showWhile(box, words.textProperty().isNotEmpty());
    return box;
  }

  private String timeOf(TrajectoryError error, int index) {
    return model.inspection().time(error.pairs().get(index).first().logTimeNs());
  }

  private static String describe(TrackComparison comparison) {
    TrajectoryError error = comparison.error();
    if (error == null) {
      return comparison.problem();
    }
    Alignment alignment = comparison.choice().alignment();
    String poses =
        Units.count(error.pairs().size())
            + (comparison.hasEveryPose()
                ? " poses"
                : " sampled poses; those between them may be farther apart");
    return Phrases.join(
        " · ",
        alignment == Alignment.NONE ? "" : SceneMenus.nameOf(alignment),
        error.worstMetres() == 0
            ? "The positions are equal in " + poses
            : "RMSE " + Pen.metres(error.rmseMetres()) + " over " + poses);
  }

  private static void open(MenuButton menu) {
    menu.requestFocus();
    // The view may only now be coming to the front.
    Platform.runLater(menu::show);
  }

  private static MenuButton menu(String text, String help, Supplier<List<MenuItem>> items) {
    MenuButton menu = tool(new MenuButton(text), help);
    menu.setOnShowing(_ -> menu.getItems().setAll(items.get()));
    return menu;
  }

  private static <T extends Labeled> T tool(T control, String help) {
    control.setMnemonicParsing(false);
    control.setTooltip(new Tooltip(help));
    control.getStyleClass().add(Styles.FLAT);
    return control;
  }
}
