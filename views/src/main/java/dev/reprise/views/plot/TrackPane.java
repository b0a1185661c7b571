package dev.reprise.views.plot;

import atlantafx.base.theme.Styles;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import javafx.util.Subscription;

/** A field's name, legend, values at the cursor and pin, over its plot. */
final class TrackPane extends BorderPane {
  private static final int LEAST_PLOT_PIXELS = 96;

  private final PlotViewModel model;
  private final Track track;
  private final Label readout = new Label();
  private final HBox legend = new HBox(10);
  private final Button pin = new Button();

  // Copies, so that nothing long-lived refers to a pane once it is closed.
  private final ObjectProperty<Palette> palette = new SimpleObjectProperty<>();
  private final ObjectProperty<Object> changes = new SimpleObjectProperty<>();
  private final Subscription following;

  TrackPane(PlotViewModel model, Track track, ObservableValue<Palette> theme) {
    this.model = model;
    this.track = track;
    following = theme.subscribe(palette::set);
    Label title = new Label(track.field().title());
    title.getStyleClass().add("plot-title");
    title.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
    ProgressBar progress = new ProgressBar();
    progress.getStyleClass().add(Styles.SMALL);
    progress.setAccessibleText("Reading the field");
    progress.progressProperty().bind(track.progressProperty());
    Controls.showWhile(progress, track.progressProperty().lessThan(1));
    Region gap = new Region();
    HBox.setHgrow(gap, Priority.ALWAYS);
    pin.getStyleClass().addAll(Styles.SMALL, Styles.FLAT, "pin");
    pin.setMinWidth(USE_PREF_SIZE);
    legend.setMinWidth(USE_PREF_SIZE);
    legend.setAlignment(Pos.CENTER);
    readout.getStyleClass().add("readout");
    HBox head = new HBox(10, title, progress, gap, legend, pin);
    head.setAlignment(Pos.CENTER_LEFT);
    VBox top = new VBox(head, readout);
    top.getStyleClass().add("plot-head");
    TrackCanvas canvas = new TrackCanvas(model, track, palette, changes);
    canvas.getStyleClass().add("plot-canvas");
    canvas.setMinSize(0, LEAST_PLOT_PIXELS);
    canvas.setPrefSize(0, LEAST_PLOT_PIXELS);
    canvas
        .accessibleTextProperty()
        .bind(
            readout
                .textProperty()
                .map(values -> "Plot of " + track.field().title() + ", " + values));
    setTop(top);
    setCenter(canvas);
    setOnKeyPressed(
        key -> Controls.copyOn(key, () -> track.field().title() + " · " + readout.getText()));
  }

  void showPinned(boolean pinned) {
    Field field = track.field();
    pin.setText(pinned ? "Unpin" : "Pin");
    pin.setAccessibleText(pin.getText() + " " + field.title());
    pin.setOnAction(
        _ -> {
          if (pinned) {
            model.unpin(field.topic(), field.path());
          } else {
            model.pin(field.topic(), field.path());
          }
        });
  }

  void refresh() {
    Curves curves = track.curvesProperty().get();
    readout.setText(model.readout(track));
    legend.getChildren().clear();
    for (Side side : Side.values()) {
      if (curves.of(side).size() > 0) {
        key(model.nameOf(side), palette.get().of(side), side == Side.BASELINE ? 4 : 2);
      }
    }
    if (curves.difference().size() > 0) {
      Rule rule = model.rule(track.field());
      key("difference", palette.get().text(), 1);
      key(
          rule.describe(),
          Palette.faded(palette.get().tolerated(), 0.3),
          Band.of(rule).isPresent() ? 10 : 0);
    }
    changes.set(new Object());
  }

  void close() {
    following.unsubscribe();
  }

  private void key(String name, Color colour, int thicknessPixels) {
    Label key =
        new Label(name, thicknessPixels == 0 ? null : new Rectangle(12, thicknessPixels, colour));
    key.getStyleClass().add("readout");
    legend.getChildren().add(key);
  }
}
