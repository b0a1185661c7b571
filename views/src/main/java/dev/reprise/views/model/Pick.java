package dev.reprise.views.model;

import dev.reprise.engine.pair.Side;
import org.jspecify.annotations.Nullable;

/** One frame or one fire. */
public record Pick(Lane lane, Side side, int index) {
  /** Null where the lane has no such event. */
  public static @Nullable Pick at(Lane lane, Side side, long index) {
    return index >= 0 && index < lane.events(side).size()
        ? new Pick(lane, side, (int) index)
        : null;
  }

  /** On the baseline's clock. */
  public long timeNs() {
    return lane.events(side).timeNs(index);
  }
}
