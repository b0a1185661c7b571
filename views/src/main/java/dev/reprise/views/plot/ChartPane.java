package dev.reprise.views.plot;

import atlantafx.base.theme.Styles;
import dev.reprise.engine.inspect.picture.Snapshot;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.NameLabel;
import dev.reprise.views.theme.Palette;
import java.awt.image.BufferedImage;
import java.io.File;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** A chart under its name, its buttons and its legend. */
final class ChartPane extends BorderPane {
  private static final int LEAST_PLOT_PIXELS = 110;
  private static final double KEY_ZOOM = 1.5;
  private static final double KEY_PAN_SHARE = 0.15;

  private final PlotViewModel model;
  private final Chart chart;
  private final NameLabel title = new NameLabel("", "plot-title");
  private final ProgressBar progress = new ProgressBar();
  private final HBox buttons = new HBox(2);
  private final Map<PlotAction, ToggleButton> buttonOf = new EnumMap<>(PlotAction.class);
  private final Legend legend;
  private final ChartCanvas canvas;
  private final StringProperty outcome = new SimpleStringProperty("");

  private @Nullable PlotAction waiting;

  // Copies, so that nothing long-lived refers to a pane once it is closed.
  private final ObjectProperty<Palette> palette = new SimpleObjectProperty<>();
  private final ObjectProperty<Object> changes = new SimpleObjectProperty<>();

  ChartPane(PlotViewModel model, Chart chart, Palette colours) {
    this.model = model;
    this.chart = chart;
    palette.set(colours);
    legend = new Legend(model, chart);
    canvas = new ChartCanvas(model, chart, palette, changes);
    canvas.getStyleClass().add("plot-canvas");
    canvas.setMinSize(0, LEAST_PLOT_PIXELS);
    canvas.setPrefSize(0, LEAST_PLOT_PIXELS);
    VBox top = new VBox(head(), legend);
    top.getStyleClass().add("plot-head");
    setTop(top);
    setCenter(canvas);
    setBottom(Controls.remark(outcome));
    setOnKeyPressed(this::handleKey);
  }

  Chart chart() {
    return chart;
  }

  void focusPlot() {
    canvas.requestFocus();
  }

  void focusLegend() {
    legend.focusFirstLine();
  }

  void refresh(Palette colours) {
    palette.set(colours);
    title.setName(chart.title());
    progress.setProgress(chart.progress());
    buttonOf.forEach(
        (action, button) -> {
          button.setVisible(action.isPossible(model, chart));
          button.setSelected(action.isOn(chart));
        });
    legend.refresh(colours);
    canvas.setAccessibleText("Plot of " + new Readout(model, chart).whole());
    changes.set(new Object());
    PlotAction next = waiting;
    if (next != null && chart.isRead()) {
      waiting = null;
      Platform.runLater(() -> run(next));
    }
  }

  /** Once the chart has been read, since a command may just have brought the view to the front. */
  void run(PlotAction action) {
    outcome.set("");
    if (action.needsValues() && !chart.isRead()) {
      waiting = action;
      return;
    }
    if (!action.isPossible(model, chart)) {
      outcome.set(action.advice());
      return;
    }
    switch (action) {
      case PIN -> model.togglePin(chart);
      case JOIN -> model.joinAbove(chart);
      case SPLIT -> model.split(chart);
      case XY -> chart.toggleXy();
      case SWAP -> chart.swapXy();
      case OVER_INDEX -> chart.toggleOverIndex();
      case LARGEST_DIFFERENCE -> canvas.selectLargestDifference();
      case HIGHEST -> canvas.selectExtreme(1);
      case LOWEST -> canvas.selectExtreme(-1);
      case PREVIOUS -> model.cursor().step(chart, -1);
      case NEXT -> model.cursor().step(chart, 1);
      case ZOOM_IN -> canvas.zoom(KEY_ZOOM);
      case ZOOM_OUT -> canvas.zoom(1 / KEY_ZOOM);
      case PAN_LEFT -> canvas.pan(-KEY_PAN_SHARE);
      case PAN_RIGHT -> canvas.pan(KEY_PAN_SHARE);
      case FIT -> chart.axis().fit();
      case SAVE_CSV -> chooseFile("csv").ifPresent(this::saveCsv);
      case SAVE_PNG -> chooseFile("png").ifPresent(this::savePng);
    }
  }

  void saveCsv(Path target) {
    model.save(target, ChartCsv.of(chart, model.originNs())::bytes, outcome::set);
  }

  /** As it is on screen, without the buttons. */
  void savePng(Path target) {
    outcome.set("");
    buttons.setOpacity(0);
    Image shot = snapshot(null, null);
    buttons.setOpacity(1);
    int width = (int) shot.getWidth();
    int height = (int) shot.getHeight();
    int[] pixels = new int[width * height];
    shot.getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    model.save(target, () -> png(width, height, pixels), outcome::set);
  }

  private static byte[] png(int width, int height, int[] pixels) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    return Snapshot.encode(image, "png");
  }

  private Optional<Path> chooseFile(String extension) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Save the plot as " + extension.toUpperCase(Locale.ROOT));
    String name = chart.title().replaceAll("[^\\p{L}\\d]+", " ").strip().replace(' ', '_');
    chooser.setInitialFileName(name.substring(Math.max(0, name.length() - 80)) + "." + extension);
    return Optional.ofNullable(chooser.showSaveDialog(getScene().getWindow())).map(File::toPath);
  }

  private HBox head() {
    title.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(title, Priority.ALWAYS);
    progress.getStyleClass().add(Styles.SMALL);
    progress.setPrefWidth(60);
    progress.setAccessibleText("Reading the field");
    Controls.showWhile(progress, progress.progressProperty().lessThan(1));
    buttons
        .getChildren()
        .addAll(
            button(PlotAction.JOIN, "Add above"),
            button(PlotAction.OVER_INDEX, "By index"),
            button(PlotAction.XY, "x–y"),
            button(PlotAction.PIN, "Pin"),
            menu());
    buttons.setAlignment(Pos.CENTER);
    buttons.setMinWidth(USE_PREF_SIZE);
    HBox head = new HBox(8, title, progress, buttons);
    head.setAlignment(Pos.CENTER_LEFT);
    return head;
  }

  private ToggleButton button(PlotAction action, String text) {
    ToggleButton button = new ToggleButton(text);
    button.getStyleClass().setAll("plot-button");
    button.setTooltip(new Tooltip(withKey(action)));
    button.setAccessibleText(action.title());
    button.managedProperty().bind(button.visibleProperty());
    button.setOnAction(_ -> run(action));
    buttonOf.put(action, button);
    return button;
  }

  private Button menu() {
    ContextMenu menu = new ContextMenu();
    Button opener = new Button("More");
    opener.getStyleClass().setAll("plot-button");
    opener.setAccessibleText("More actions on this plot");
    opener.setOnAction(
        _ -> {
          menu.getItems()
              .setAll(
                  Stream.of(
                          PlotAction.LARGEST_DIFFERENCE,
                          PlotAction.HIGHEST,
                          PlotAction.LOWEST,
                          PlotAction.FIT,
                          PlotAction.SWAP,
                          PlotAction.SPLIT,
                          PlotAction.SAVE_CSV,
                          PlotAction.SAVE_PNG)
                      .filter(action -> action.isPossible(model, chart))
                      .map(this::item)
                      .toList());
          menu.show(opener, javafx.geometry.Side.BOTTOM, 0, 0);
        });
    return opener;
  }

  private MenuItem item(PlotAction action) {
    MenuItem item = new MenuItem(withKey(action));
    item.setOnAction(_ -> run(action));
    return item;
  }

  private static String withKey(PlotAction action) {
    return action.title() + (action.keyName().isEmpty() ? "" : " (" + action.keyName() + ")");
  }

  private void handleKey(KeyEvent key) {
    Controls.copyOn(key, new Readout(model, chart)::whole);
    if (key.isShortcutDown() || key.isAltDown() || key.isShiftDown()) {
      return;
    }
    PlotAction.of(key.getCode())
        .ifPresent(
            action -> {
              key.consume();
              run(action);
            });
    if (key.getText().matches("[1-9]")) {
      key.consume();
      chart.toggleLine(Integer.parseInt(key.getText()) - 1);
    }
  }
}
