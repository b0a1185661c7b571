package dev.reprise.views.scene;

import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** The mouse and the keys on the scene's picture. */
final class SceneInput {
  private static final double KEY_PIXELS = 20;
  private static final double KEY_ZOOM = 1.4;
  private static final double ZOOM_PER_WHEEL_PIXEL = 0.005;
  private static final double CLICK_SLACK_PIXELS = 4;

  private final SceneViewModel model;
  private final CameraModel camera;
  private final Region canvas;
  private final CaptionLabels labels;
  private final ObjectProperty<Picker.@Nullable TrackHit> hover = new SimpleObjectProperty<>();
  private final BooleanProperty aiming = new SimpleBooleanProperty();
  private Point2D last = Point2D.ZERO;
  private boolean dragging;
  private boolean orbiting;

  SceneInput(SceneViewModel model, Region canvas, CaptionLabels labels) {
    this.labels = labels;
    this.model = model;
    this.canvas = canvas;
    camera = model.camera();
    canvas.setOnMousePressed(this::press);
    canvas.setOnMouseDragged(this::drag);
    canvas.setOnMouseReleased(
        mouse -> {
          if (!dragging && mouse.getButton() == MouseButton.PRIMARY) {
            click(mouse.getX(), mouse.getY());
          }
        });
    canvas.setOnMouseMoved(mouse -> hover.set(picker().trackAt(mouse.getX(), mouse.getY())));
    canvas.setOnMouseExited(_ -> hover.set(null));
    canvas.setOnScroll(
        wheel -> {
          camera.zoom(
              Math.exp(wheel.getDeltaY() * ZOOM_PER_WHEEL_PIXEL), wheel.getX(), wheel.getY());
          wheel.consume();
        });
    canvas.setOnZoom(pinch -> camera.zoom(pinch.getZoomFactor(), pinch.getX(), pinch.getY()));
    canvas.setOnKeyPressed(this::key);
    canvas.focusedProperty().subscribe(_ -> aiming.set(false));
    model.stateProperty().subscribe(_ -> hover.set(null));
    canvas
        .cursorProperty()
        .bind(
            Bindings.createObjectBinding(
                () ->
                    camera.measuringProperty().get()
                        ? Cursor.CROSSHAIR
                        : hover.get() == null ? Cursor.DEFAULT : Cursor.HAND,
                camera.measuringProperty(),
                hover));
  }

  /** The pose under the pointer. */
  ReadOnlyObjectProperty<Picker.@Nullable TrackHit> hoverProperty() {
    return hover;
  }

  /** Whether the keys were used last, so that the middle of the picture is the pointer. */
  ReadOnlyBooleanProperty aimingProperty() {
    return aiming;
  }

  private void press(MouseEvent mouse) {
    canvas.requestFocus();
    aiming.set(false);
    last = new Point2D(mouse.getX(), mouse.getY());
    dragging = false;
  }

  /** The first button pans a map and orbits a perspective; any other, or Shift, does the other. */
  private void drag(MouseEvent mouse) {
    Point2D by = new Point2D(mouse.getX(), mouse.getY()).subtract(last);
    if (!dragging && by.magnitude() > CLICK_SLACK_PIXELS) {
      dragging = true;
      orbiting = camera.isFromAbove() != (mouse.isPrimaryButtonDown() && !mouse.isShiftDown());
    }
    if (dragging) {
      move(orbiting, by.getX(), by.getY());
      last = last.add(by);
    }
  }

  private void move(boolean orbit, double rightPixels, double downPixels) {
    if (orbit) {
      camera.orbit(rightPixels, downPixels);
    } else {
      camera.pan(rightPixels, downPixels);
    }
  }

  private void key(KeyEvent key) {
    if (key.isShortcutDown() || key.isAltDown()) {
      return;
    }
    double step = key.isShiftDown() ? KEY_PIXELS : -KEY_PIXELS;
    switch (key.getCode()) {
      case LEFT -> move(key.isShiftDown(), -step, 0);
      case RIGHT -> move(key.isShiftDown(), step, 0);
      case UP -> move(key.isShiftDown(), 0, -step);
      case DOWN -> move(key.isShiftDown(), 0, step);
      case PLUS, ADD, EQUALS -> camera.zoom(KEY_ZOOM);
      case MINUS, SUBTRACT -> camera.zoom(1 / KEY_ZOOM);
      case ENTER -> click(canvas.getWidth() / 2, canvas.getHeight() / 2);
      case ESCAPE -> {
        if (!camera.measuringProperty().get()) {
          return;
        }
        camera.measuringProperty().set(false);
      }
      default -> {
        return;
      }
    }
    aiming.set(true);
    key.consume();
  }

  private void click(double x, double y) {
    if (camera.measuringProperty().get()) {
      Optional.ofNullable(picker().pointAt(x, y, camera.floorMetres()))
          .ifPresent(camera::measureTo);
    } else {
      labels
          .pairAt(x, y)
          .ifPresentOrElse(
              index -> model.goToPair(_ -> index),
              () ->
                  Optional.ofNullable(picker().trackAt(x, y))
                      .ifPresent(hit -> model.goTo(hit.track(), hit.pose())));
    }
  }

  private Picker picker() {
    return new Picker(model.state(), camera.projection());
  }
}
