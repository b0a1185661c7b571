package dev.reprise.views.bytes;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.frame.FramePair;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.theme.Controls;
import dev.reprise.views.theme.Palette;
import java.util.EnumMap;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A hex pane for each run that has the frame, scrolling as one. */
public final class BytesView extends BorderPane {
  private static final KeyCombination GO_TO = KeyCombination.valueOf("Shortcut+G");

  private final BytesViewModel model;
  private final TextField offset = new TextField();
  private final Map<Side, HexPane> panes = new EnumMap<>(Side.class);

  public BytesView(FrameViewModel frames, ObservableValue<Palette> palette) {
    model = new BytesViewModel(frames);
    Controls.addStylesheet(this, "bytes.css");
    HBox both = new HBox();
    for (Side side : Side.values()) {
      HexPane pane = new HexPane(side, frames, model, palette);
      Controls.showWhile(pane, frames.pairProperty().map(pair -> pair.frame(side) != null));
      HBox.setHgrow(pane, Priority.ALWAYS);
      both.getChildren().add(pane);
      panes.put(side, pane);
    }
    addScrolling(both, frames);
    Label empty = Controls.label("No frame is selected.", "remark");
    setAlignment(empty, Pos.TOP_LEFT);
    HBox tools = tools(frames);
    frames
        .pairProperty()
        .subscribe(
            pair -> {
              boolean none = pair.baseline() == null && pair.candidate() == null;
              setCenter(none ? empty : both);
              setBottom(none ? null : tools);
            });
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (GO_TO.match(key)) {
            askForOffset();
            key.consume();
          }
        });
  }

  /** Puts the keyboard in the offset box, as Ctrl+G does. */
  public void askForOffset() {
    offset.requestFocus();
    offset.selectAll();
  }

  public void nextDifference() {
    model.nextDifference();
  }

  public void previousDifference() {
    model.previousDifference();
  }

  private HBox tools(FrameViewModel frames) {
    offset.setId("byte-offset");
    offset.setPromptText("Go to offset");
    offset.setAccessibleText("Go to offset, in decimal or with 0x");
    offset.setPrefColumnCount(8);
    offset.setOnAction(
        _ -> {
          if (model.goTo(offset.getText())) {
            requireNonNull(panes.get(frames.location().side())).requestFocus();
          }
        });
    Label message = new Label();
    message.setId("bytes-message");
    message.textProperty().bind(model.messageProperty());
    HBox tools =
        new HBox(
            offset,
            differenceButton(
                "‹ Previous", "Previous differing byte ([)", model::previousDifference, frames),
            differenceButton("Next ›", "Next differing byte (])", model::nextDifference, frames),
            message);
    tools.getStyleClass().addAll("view-tools", "bytes-tools");
    return tools;
  }

  private static Button differenceButton(
      String title, String meaning, Runnable action, FrameViewModel frames) {
    Button button = new Button(title);
    button.setAccessibleText(meaning);
    button.setTooltip(new Tooltip(meaning));
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    Controls.showWhile(button, frames.pairProperty().map(FramePair::isPaired));
    return button;
  }

  private void addScrolling(HBox both, FrameViewModel frames) {
    ScrollBar bar = new ScrollBar();
    bar.setOrientation(Orientation.VERTICAL);
    both.getChildren().add(bar);
    Runnable measure =
        () -> {
          model.resize(
              (both.getWidth() - bar.getWidth()) / (frames.pair().isPaired() ? 2 : 1),
              both.getHeight());
          int last = model.lastTopRow();
          int rows = model.grid().visibleRows();
          bar.setMax(last);
          bar.setVisibleAmount((double) last * rows / (last + rows));
          bar.setBlockIncrement(rows);
          bar.setVisible(last > 0);
        };
    both.layoutBoundsProperty().subscribe(_ -> measure.run());
    frames.pairProperty().subscribe(_ -> measure.run());
    bar.valueProperty().subscribe(value -> model.scrollTo(Math.round(value.doubleValue())));
    model.topRowProperty().subscribe(row -> bar.setValue(row));
    both.setOnScroll(
        event ->
            model.scrollTo(
                model.topRow()
                    - (long)
                        (Math.signum(event.getDeltaY())
                            * Math.ceil(Math.abs(event.getDeltaY()) / HexGrid.ROW_PIXELS))));
  }
}
