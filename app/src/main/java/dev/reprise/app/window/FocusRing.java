package dev.reprise.app.window;

import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** A frame around whatever the keyboard gave the focus, so that no view has to draw its own. */
final class FocusRing extends Region {
  private boolean keyWasLast;
  private boolean wanted;

  FocusRing() {
    setId("focus-ring");
    setManaged(false);
    setMouseTransparent(true);
    setVisible(false);
  }

  /** The ring must be a child of that scene's root. */
  void follow(Scene scene) {
    scene.addEventFilter(KeyEvent.KEY_PRESSED, _ -> keyWasLast = true);
    scene.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        _ -> {
          keyWasLast = false;
          wanted = false;
          place(scene);
        });
    scene
        .focusOwnerProperty()
        .subscribe(
            () -> {
              wanted = keyWasLast;
              place(scene);
            });
    scene.addPostLayoutPulseListener(() -> place(scene));
  }

  private void place(Scene scene) {
    Node owner = scene.getFocusOwner();
    if (!wanted || owner == null || owner.getScene() == null) {
      setVisible(false);
      return;
    }
    Bounds box = owner.localToScene(owner.getLayoutBounds());
    for (Node around = owner.getParent(); around != null; around = around.getParent()) {
      if (around.getClip() != null) {
        box = within(box, around.localToScene(around.getClip().getBoundsInParent()));
      }
    }
    setVisible(box.getWidth() > 0 && box.getHeight() > 0);
    resizeRelocate(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
  }

  private static Bounds within(Bounds box, Bounds limit) {
    double left = Math.max(box.getMinX(), limit.getMinX());
    double top = Math.max(box.getMinY(), limit.getMinY());
    return new BoundingBox(
        left,
        top,
        Math.min(box.getMaxX(), limit.getMaxX()) - left,
        Math.min(box.getMaxY(), limit.getMaxY()) - top);
  }
}
