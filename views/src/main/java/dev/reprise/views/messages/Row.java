package dev.reprise.views.messages;

import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import org.jspecify.annotations.Nullable;

/**
 * A row of the list.
 *
 * @param line the baseline's, if both runs have it
 * @param partner the same line in the other run, or that line with other numbers
 */
record Row(LogLine line, @Nullable LogLine partner, Presence presence) {
  enum Presence {
    BOTH,
    /** The other run has a line that differs only in its numbers. */
    OTHER_NUMBERS,
    ONE_RUN,
    /** There is no other run, or that did not record the topic. */
    NOT_COMPARED;

    boolean differs() {
      return this == OTHER_NUMBERS || this == ONE_RUN;
    }
  }

  boolean isAt(EventRef event) {
    LogLine own = event.side() == line.side() ? line : presence == Presence.BOTH ? partner : null;
    return own != null && own.frame() == event.index() && own.topic().equals(event.lane().name());
  }

  /** Empty for a line that does not differ. */
  String mark() {
    return switch (presence) {
      case ONE_RUN -> Inspection.nameOf(line.side()) + " only";
      case OTHER_NUMBERS -> Inspection.nameOf(line.side()) + "'s numbers";
      case BOTH, NOT_COMPARED -> "";
    };
  }
}
