package dev.reprise.views.model;

import dev.reprise.engine.compare.pair.Side;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the list of divergences.
 *
 * @param event where it first shows, if that is at a frame or a fire
 */
public record Finding(
    String title, Mark mark, String where, String what, @Nullable EventRef event) {

  /** While a run lasts. The set is not empty. */
  static Finding provisional(TopicLane lane, BitSet differing) {
    int first = differing.nextSetBit(0);
    return new Finding(
        lane.name(),
        Mark.CAUSE,
        "differs so far · from frame " + first,
        differing.cardinality() + " frame(s); the run is not judged yet",
        EventRef.at(lane, Side.BASELINE, first));
  }
}
