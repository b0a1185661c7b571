package dev.reprise.views.timeline;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Dragging with Shift moves the candidate along the timeline. */
public final class RunDrag {
  private final TimelineViewModel model;
  private double pressedX;
  private boolean held;
  private @Nullable Long shiftNs;

  /**
   * @param moved gets how much later the candidate lies than when the drag began
   * @param dropped gets the last of those, if there was any
   */
  public RunDrag(
      TimelineView view,
      TimelineViewModel model,
      BooleanSupplier possible,
      LongConsumer moved,
      LongConsumer dropped) {
    this.model = model;
    view.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        press -> {
          held = press.isShiftDown() && press.isPrimaryButtonDown() && possible.getAsBoolean();
          pressedX = press.getSceneX();
        });
    view.addEventFilter(
        MouseEvent.MOUSE_DRAGGED,
        drag -> {
          if (held) {
            drag.consume();
            if (!drag.isStillSincePress()) {
              moved.accept(shiftTo(drag.getSceneX()));
            }
          }
        });
    view.addEventFilter(
        MouseEvent.MOUSE_RELEASED,
        _ -> {
          Long last = shiftNs;
          shiftNs = null;
          held = false;
          if (last != null) {
            dropped.accept(last);
          }
        });
  }

  /** With no digits finer than a pixel. */
  private long shiftTo(double sceneX) {
    // A fitted view would follow the moving run.
    model.pan(0);
    double nsPerPixel = model.axis().nsPerPixel();
    long stepNs = (long) Math.max(1, Math.pow(10, Math.floor(Math.log10(nsPerPixel))));
    shiftNs = Math.round((sceneX - pressedX) * nsPerPixel / stepNs) * stepNs;
    return shiftNs;
  }
}
