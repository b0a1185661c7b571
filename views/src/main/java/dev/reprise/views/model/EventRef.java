package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;
import org.jspecify.annotations.Nullable;

/** One frame or one fire. */
public record EventRef(Lane lane, Side side, int index) {
  /** Null where the lane has no such event. */
  public static @Nullable EventRef at(Lane lane, Side side, long index) {
    return index >= 0 && index < lane.events(side).size()
        ? new EventRef(lane, side, (int) index)
        : null;
  }

  /**
   * The lane's event nearest to another in time, or else its first; the baseline's if it has any.
   */
  public static @Nullable EventRef near(Lane lane, @Nullable EventRef other) {
    Side side = lane.events(Side.BASELINE).size() > 0 ? Side.BASELINE : Side.CANDIDATE;
    return at(lane, side, other == null ? 0 : lane.events(side).nearest(other.timeNs()));
  }

  /** On the baseline's clock. */
  public long timeNs() {
    return lane.events(side).timeNs(index);
  }

  public @Nullable Mark mark() {
    return lane.markIn(side, index, index + 1);
  }

  public boolean fails() {
    Mark mark = mark();
    return mark != null && mark.fails();
  }

  /** Whether both are the same event, perhaps under different verdicts. */
  public boolean isSameAs(@Nullable EventRef other) {
    return other != null && side == other.side && index == other.index && lane.isSameAs(other.lane);
  }
}
