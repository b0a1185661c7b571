package dev.reprise.views.timeline;

import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.RunSpan;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;

/**
 * The time being looked at. It jumps to whatever is selected, and when it moves by itself the
 * selection follows along its lane, to the latest event so far.
 */
final class Playhead {
  private static final double MOST_SPEED = 64;

  private final Inspection inspection;
  private final Supplier<RunSpan> span;
  private final ReadOnlyLongWrapper timeNs = new ReadOnlyLongWrapper();
  private final ReadOnlyBooleanWrapper playing = new ReadOnlyBooleanWrapper();
  private final ReadOnlyDoubleWrapper speed = new ReadOnlyDoubleWrapper(1);
  private boolean leading;

  Playhead(Inspection inspection, Supplier<RunSpan> span) {
    this.inspection = inspection;
    this.span = span;
    inspection.baselineProperty().addListener((_, _, _) -> pause());
    inspection
        .selection()
        .eventProperty()
        .addListener(
            (_, before, event) -> {
              if (event != null && !leading && !event.isSameAs(before)) {
                pause();
                joinSelection();
              }
            });
    joinSelection();
  }

  ReadOnlyLongProperty timeNsProperty() {
    return timeNs.getReadOnlyProperty();
  }

  ReadOnlyBooleanProperty playingProperty() {
    return playing.getReadOnlyProperty();
  }

  ReadOnlyDoubleProperty speedProperty() {
    return speed.getReadOnlyProperty();
  }

  long timeNs() {
    return timeNs.get();
  }

  boolean isPlaying() {
    return playing.get();
  }

  /** Whether the selection is changing because the playhead moved. */
  boolean isLeading() {
    return leading;
  }

  void joinSelection() {
    EventRef event = inspection.selection().event();
    if (event != null) {
      timeNs.set(event.timeNs());
    }
  }

  /** From the start, if the playhead is at the end or outside the run. */
  void togglePlay() {
    if (!isPlaying() && (timeNs() >= span.get().endNs() || timeNs() < span.get().startNs())) {
      seek(span.get().startNs());
    }
    playing.set(!isPlaying() && inspection.baseline() != null);
  }

  void pause() {
    playing.set(false);
  }

  void multiplySpeed(double factor) {
    speed.set(Math.clamp(speed.get() * factor, 1 / MOST_SPEED, MOST_SPEED));
  }

  void advance(long elapsedNs) {
    if (isPlaying()) {
      long leftNs = span.get().endNs() - timeNs();
      long movedNs = Math.min(leftNs, Math.round(elapsedNs * speed.get()));
      seek(timeNs() + movedNs);
      playing.set(movedNs < leftNs);
    }
  }

  void toStart() {
    pause();
    seek(span.get().startNs());
  }

  void toEnd() {
    pause();
    seek(span.get().endNs());
  }

  /** One scheduler step back (-1) or on (1); without a trace, one frame of the selected lane. */
  void step(int direction) {
    pause();
    IndexedRecording baseline = inspection.baseline();
    Events steps =
        baseline == null ? Events.none() : baseline.index().steps(inspection.rankInView());
    if (steps.size() == 0) {
      inspection.selection().stepBy(direction);
      return;
    }
    int index = direction > 0 ? steps.firstAfter(timeNs()) : steps.firstAtOrAfter(timeNs()) - 1;
    if (index >= 0 && index < steps.size()) {
      seek(steps.timeNs(index));
    }
  }

  void seek(long toNs) {
    timeNs.set(Math.clamp(toNs, span.get().startNs(), span.get().endNs()));
    EventRef from = inspection.selection().event();
    if (from != null) {
      int latest = from.lane().events(from.side()).firstAfter(timeNs()) - 1;
      leading = true;
      try {
        inspection.selection().select(new EventRef(from.lane(), from.side(), Math.max(0, latest)));
      } finally {
        leading = false;
      }
    }
  }
}
