package dev.reprise.views.model;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.base.text.Units;
import dev.reprise.engine.compare.pair.Side;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One card in the list of divergences.
 *
 * @param what one sentence without its full stop, which may start with a name
 * @param details further lines, shown on demand
 * @param event where it first shows, if that is at a frame or a fire
 * @param field the one that the sentence names, where a stamp differs before it; or empty
 */
public record Finding(
    String title,
    Mark mark,
    String where,
    String what,
    List<String> details,
    @Nullable EventRef event,
    String field,
    @Nullable Worst worst,
    NodeChanges changes) {
  /** While a run lasts. The set is not empty. */
  static Finding provisional(TopicLane lane, BitSet differing) {
    int first = differing.nextSetBit(0);
    return new Finding(
        lane.name(),
        Mark.CAUSE,
        "differs so far · from frame " + first,
        Units.count(differing.cardinality(), "frame") + " so far; the run is not judged yet",
        List.of(),
        EventRef.at(lane, Side.BASELINE, first),
        "",
        null,
        NodeChanges.NONE);
  }

  /** Selects where it first shows, if that is at a frame or a fire. */
  public void selectIn(SharedSelection selection) {
    if (event != null && field.isEmpty()) {
      selection.select(event);
    } else if (event != null) {
      selection.select(event, field);
    }
  }

  /** All that the card says, a line each. */
  public String text() {
    return Phrases.join(
        "\n",
        title,
        where,
        what,
        changes.describe(),
        worst == null ? "" : "Worst: " + worst.words(),
        String.join("\n", details));
  }
}
