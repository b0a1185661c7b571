package dev.reprise.views.timeline;

import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** What the mouse does over the names, the ruler and the lanes. */
final class LanePointer {
  private static final double WHEEL_PIXELS_PER_DOUBLING = 100;
  private static final int TIP_OFFSET_PIXELS = 14;

  private final TimelineViewModel model;
  private final Captions captions;
  private final Region view;
  private final Region canvas;
  private final Label tip = new Label();
  private Point2D dragged = Point2D.ZERO;
  private boolean scrubbing;

  LanePointer(TimelineViewModel model, Captions captions, Region view, Region canvas) {
    this.model = model;
    this.captions = captions;
    this.view = view;
    this.canvas = canvas;
    tip.setId("lane-tip");
    tip.setManaged(false);
    tip.setMouseTransparent(true);
    tip.setVisible(false);
    model.axisProperty().addListener((_, _, _) -> tip.setVisible(false));
    model.scrollPixelsProperty().addListener((_, _, _) -> tip.setVisible(false));
  }

  /** For the view to hold, above its other children. */
  Label tip() {
    return tip;
  }

  void watch(Region region) {
    region.setOnScroll(this::wheel);
    region.setOnMousePressed(this::press);
    region.setOnMouseDragged(this::drag);
    region.setOnMouseClicked(this::click);
    region.setOnMouseMoved(this::hover);
    region.setOnMouseExited(_ -> tip.setVisible(false));
  }

  private Point2D inLanes(MouseEvent event) {
    return canvas
        .sceneToLocal(event.getSceneX(), event.getSceneY())
        .subtract(0, TimelineCanvas.RULER_PIXELS);
  }

  private void press(MouseEvent event) {
    view.requestFocus();
    tip.setVisible(false);
    dragged = inLanes(event);
    scrubbing =
        dragged.getY() < 0
            && dragged.getX() >= 0
            && event.getButton() == MouseButton.PRIMARY
            && !event.isShiftDown();
    if (scrubbing) {
      scrub(dragged.getX());
    }
  }

  private void drag(MouseEvent event) {
    Point2D at = inLanes(event);
    if (scrubbing) {
      scrub(at.getX());
    } else if (!event.isStillSincePress()) {
      model.pan(dragged.getX() - at.getX());
      model.scrollBy(dragged.getY() - at.getY());
      dragged = at;
    }
  }

  private void scrub(double x) {
    model.playhead().pause();
    model
        .playhead()
        .seek(model.axis().timeAt(Math.clamp(x, 0, Math.max(0, model.widthPixels() - 2))));
  }

  /** A click on a name stays at the playhead's time. */
  private void click(MouseEvent event) {
    Point2D at = inLanes(event);
    if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
      model.click(
          at.getX() < 0 ? model.axis().xOf(model.playhead().timeNs()) : at.getX(), at.getY());
    }
  }

  private void hover(MouseEvent event) {
    Point2D at = inLanes(event);
    tip.setText(captions.at(at.getX(), at.getY()));
    tip.setVisible(!tip.getText().isEmpty());
    tip.applyCss();
    double width = Math.min(view.getWidth(), Math.ceil(tip.prefWidth(-1)));
    double height = Math.min(view.getHeight(), Math.ceil(tip.prefHeight(width)));
    Point2D pointer = view.sceneToLocal(event.getSceneX(), event.getSceneY());
    double below = pointer.getY() + TIP_OFFSET_PIXELS;
    tip.resizeRelocate(
        Math.rint(Math.min(pointer.getX() + TIP_OFFSET_PIXELS, view.getWidth() - width)),
        Math.rint(
            below + height <= view.getHeight()
                ? below
                : Math.max(0, pointer.getY() - TIP_OFFSET_PIXELS - height)),
        width,
        height);
  }

  private void wheel(ScrollEvent event) {
    if (event.isShortcutDown()) {
      model.zoom(
          Math.pow(2, event.getDeltaY() / WHEEL_PIXELS_PER_DOUBLING),
          Math.max(0, canvas.sceneToLocal(event.getSceneX(), event.getSceneY()).getX()));
    } else if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
      model.pan(-event.getDeltaX());
    } else {
      model.scrollBy(-event.getDeltaY());
    }
    event.consume();
  }
}
