package dev.reprise.views.timeline;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.TopicLane;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the event that the pointer means in one lane. */
record LaneHit(Lane lane, TimeAxis axis) {
  private static final int SNAP_PIXELS = 7;

  /** A marked event near the pointer wins, since among millions it could not be hit otherwise. */
  @Nullable EventRef at(Side side, double x) {
    EventRef event = EventRef.at(lane, side, lane.events(side).nearest(axis.timeAt(x)));
    if (event == null) {
      return null;
    }
    if (side == Side.CANDIDATE
        && lane instanceof TopicLane topic
        && topic.partner(side, event.index()) >= 0) {
      event = new EventRef(lane, Side.BASELINE, topic.partner(side, event.index()));
    }
    Mark mark = event.mark();
    if (event.fails()) {
      return event;
    }
    return Stream.of(Side.values())
        .flatMap(near -> markedNear(near, x).stream())
        .filter(near -> mark == null || near.fails())
        .min(Comparator.comparing(near -> !near.fails()))
        .orElse(event);
  }

  private Optional<EventRef> markedNear(Side side, double x) {
    Events events = lane.events(side);
    int from = events.firstAtOrAfter(axis.timeAt(x - SNAP_PIXELS));
    int to = events.firstAtOrAfter(axis.timeAt(x + SNAP_PIXELS));
    Mark worst = lane.markIn(side, from, to);
    if (worst == null) {
      return Optional.empty();
    }
    while (to - from > 1) {
      int middle = (from + to) >>> 1;
      if (lane.markIn(side, from, middle) != worst) {
        from = middle;
      } else {
        to = middle;
      }
    }
    return Optional.of(new EventRef(lane, side, from));
  }
}
