package dev.reprise.views.picture;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** Images side by side or as a difference, with detection boxes. */
public final class PictureView extends BorderPane {
  private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");

  private final PictureViewModel model;
  private final PictureCanvas canvas;

  public PictureView(PictureViewModel model, ObservableValue<Palette> palette) {
    this.model = model;
    Controls.addStylesheet(this, "picture.css");
    canvas = new PictureCanvas(model.frames(), model, palette);
    HBox tools = tools();
    Label words = new Label();
    words.setId("picture-remark");
    words.getStyleClass().add("remark");
    words.setWrapText(true);
    words.textProperty().bind(model.pictureProperty().map(Picture::caption));
    setAlignment(words, Pos.TOP_LEFT);
    model
        .pictureProperty()
        .subscribe(
            picture -> {
              setCenter(picture instanceof Picture.Explanation ? words : canvas);
              setBottom(picture instanceof Picture.Explanation ? null : tools);
            });
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (COPY.match(key)) {
            Clipboard.getSystemClipboard()
                .setContent(
                    Map.of(
                        DataFormat.IMAGE,
                        canvas.snapshot(null, null),
                        DataFormat.PLAIN_TEXT,
                        model.picture().caption()));
            key.consume();
          }
        });
  }

  public void fit() {
    canvas.fit();
  }

  /** In (1) or out (-1). */
  public void zoom(int direction) {
    canvas.zoom(direction);
  }

  private HBox tools() {
    ToggleButton difference = new ToggleButton("Difference");
    difference.setId("picture-difference");
    difference.setMinWidth(USE_PREF_SIZE);
    difference.selectedProperty().bindBidirectional(model.showsDifferenceProperty());
    Controls.showWhile(difference, model.pictureProperty().map(_ -> model.hasDifference()));
    Button fit = new Button("Fit");
    fit.setMinWidth(USE_PREF_SIZE);
    fit.setTooltip(new Tooltip("Fit the picture (F). The wheel zooms, and dragging pans."));
    fit.setOnAction(_ -> canvas.fit());
    Label caption = new Label();
    caption.setId("picture-caption");
    caption
        .textProperty()
        .bind(model.pictureProperty().map(picture -> Printable.line(picture.caption())));
    caption.setTooltip(new Tooltip());
    caption.getTooltip().textProperty().bind(caption.textProperty());
    HBox tools = new HBox(difference, fit, caption);
    tools.getStyleClass().addAll("view-tools", "picture-tools");
    return tools;
  }
}
