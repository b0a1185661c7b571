package dev.reprise.views.timeline;

import dev.reprise.views.model.Inspection;
import dev.reprise.views.theme.Palette;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;

/** The timeline with its mouse and keys. */
public final class TimelineView extends BorderPane {
  private static final double KEY_ZOOM = 1.5;
  private static final double KEY_PAN_SHARE = 0.15;
  private static final double WHEEL_PIXELS_PER_DOUBLING = 100;

  private final Inspection inspection;
  private final TimelineViewModel model;
  private Point2D dragged = Point2D.ZERO;

  public TimelineView(
      Inspection inspection, TimelineViewModel model, ObservableValue<Palette> palette) {
    this.inspection = inspection;
    this.model = model;
    TimelineCanvas canvas = new TimelineCanvas(inspection, model, palette);
    canvas.setId("lanes");
    canvas.setOnScroll(this::wheel);
    canvas.setOnMousePressed(
        event -> {
          requestFocus();
          dragged = new Point2D(event.getX(), event.getY());
        });
    canvas.setOnMouseDragged(this::drag);
    canvas.setOnMouseClicked(
        event -> {
          if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
            model.click(
                Math.max(0, event.getX() - TimelineCanvas.NAMES_PIXELS),
                event.getY() - TimelineCanvas.RULER_PIXELS);
          }
        });
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
            model.selectLane(event.getCode() == KeyCode.UP ? -1 : 1);
            event.consume();
          }
        });
    setFocusTraversable(true);
    setAccessibleText("Timeline");
    setCenter(canvas);
    setRight(scrollBar(canvas));
    setBottom(new Legend(inspection, palette));
  }

  /** The keys that work wherever the focus is. The window passes on those that no control used. */
  public void handleKey(KeyEvent event) {
    if (event.isShortcutDown() || event.isAltDown()) {
      return;
    }
    switch (event.getCode()) {
      case W -> model.zoom(KEY_ZOOM);
      case S -> model.zoom(1 / KEY_ZOOM);
      case A -> model.pan(-KEY_PAN_SHARE * model.widthPixels());
      case D -> model.pan(KEY_PAN_SHARE * model.widthPixels());
      case F -> model.fitRun();
      case COMMA -> inspection.selection().stepBy(-1);
      case PERIOD -> inspection.selection().stepBy(1);
      case N -> {
        if (event.isShiftDown()) {
          inspection.selectPreviousDivergence();
        } else {
          inspection.selectNextDivergence();
        }
      }
      default -> {
        return;
      }
    }
    event.consume();
  }

  private void wheel(ScrollEvent event) {
    if (event.isShortcutDown()) {
      model.zoom(
          Math.pow(2, event.getDeltaY() / WHEEL_PIXELS_PER_DOUBLING),
          Math.max(0, event.getX() - TimelineCanvas.NAMES_PIXELS));
    } else if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
      model.pan(-event.getDeltaX());
    } else {
      model.scrollBy(-event.getDeltaY());
    }
    event.consume();
  }

  private void drag(MouseEvent event) {
    if (!event.isStillSincePress()) {
      model.pan(dragged.getX() - event.getX());
      model.scrollBy(dragged.getY() - event.getY());
      dragged = new Point2D(event.getX(), event.getY());
    }
  }

  private ScrollBar scrollBar(Region canvas) {
    ScrollBar bar = new ScrollBar();
    bar.setOrientation(Orientation.VERTICAL);
    bar.setUnitIncrement(TimelineViewModel.LANE_PIXELS);
    bar.blockIncrementProperty().bind(canvas.heightProperty());
    bar.maxProperty().bind(model.maxScrollPixelsProperty());
    bar.visibleAmountProperty()
        .bind(
            bar.maxProperty()
                .multiply(canvas.heightProperty())
                .divide(bar.maxProperty().add(canvas.heightProperty()).add(1)));
    bar.visibleProperty().bind(bar.maxProperty().greaterThan(0));
    bar.valueProperty().subscribe(value -> model.scrollTo(value.doubleValue()));
    model.scrollPixelsProperty().subscribe(value -> bar.setValue(value.doubleValue()));
    return bar;
  }
}
