package dev.reprise.views.bytes;

import dev.reprise.engine.pair.Side;
import dev.reprise.views.frame.FrameViewModel;
import dev.reprise.views.theme.Palette;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A hex pane for each run that has the frame, scrolling as one. */
public final class BytesView extends HBox {
  public BytesView(FrameViewModel frames, ObservableValue<Palette> palette) {
    BytesViewModel model = new BytesViewModel(frames);
    for (Side side : Side.values()) {
      HexPane pane = new HexPane(side, frames, model, palette);
      pane.visibleProperty().bind(frames.pairProperty().map(pair -> pair.frame(side) != null));
      pane.managedProperty().bind(pane.visibleProperty());
      setHgrow(pane, Priority.ALWAYS);
      getChildren().add(pane);
    }
    ScrollBar bar = new ScrollBar();
    bar.setOrientation(Orientation.VERTICAL);
    getChildren().add(bar);
    Runnable measure =
        () -> {
          model.resize(
              (getWidth() - bar.getWidth()) / (frames.pair().isPaired() ? 2 : 1), getHeight());
          int last = model.lastTopRow();
          int rows = model.grid().visibleRows();
          bar.setMax(last);
          bar.setVisibleAmount((double) last * rows / (last + rows));
          bar.setBlockIncrement(rows);
          bar.setVisible(last > 0);
        };
    layoutBoundsProperty().subscribe(_ -> measure.run());
    frames.pairProperty().subscribe(_ -> measure.run());
    bar.valueProperty().subscribe(value -> model.scrollTo(Math.round(value.doubleValue())));
    model.topRowProperty().subscribe(row -> bar.setValue(row));
    setOnScroll(
        event ->
            model.scrollTo(
                model.topRow()
                    - (long)
                        (Math.signum(event.getDeltaY())
                            * Math.ceil(Math.abs(event.getDeltaY()) / HexGrid.ROW_PIXELS))));
  }
}
