package dev.reprise.views.frame;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.outcome.RepriseException;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.text.Printable;
import dev.reprise.mcap.value.ByteRange;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.Spot;
import dev.reprise.views.model.TopicLane;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import org.jspecify.annotations.Nullable;

/** Follows the selection with the frames that it names, and joins fields to bytes. */
public final class FrameViewModel {
  private final Inspection inspection;
  private final Executor reader;
  private final Executor ui;
  private final ReadOnlyObjectWrapper<FramePair> pair = new ReadOnlyObjectWrapper<>(FramePair.NONE);
  private final ReadOnlyStringWrapper heading = new ReadOnlyStringWrapper("");
  private final ReadOnlyStringWrapper remark = new ReadOnlyStringWrapper("");

  /** Counts selections, so that reads for earlier ones are skipped or dropped. */
  private final AtomicLong latest = new AtomicLong();

  public FrameViewModel(Inspection inspection, Executor reader, Executor ui) {
    this.inspection = inspection;
    this.reader = reader;
    this.ui = ui;
    inspection.selection().pickProperty().addListener((_, _, pick) -> follow(pick));
    follow(inspection.selection().pick());
  }

  public ReadOnlyObjectProperty<FramePair> pairProperty() {
    return pair.getReadOnlyProperty();
  }

  /** Names what {@link #pair} holds. */
  public ReadOnlyStringProperty headingProperty() {
    return heading.getReadOnlyProperty();
  }

  /** Why there are no fields, or empty. */
  public ReadOnlyStringProperty remarkProperty() {
    return remark.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Spot> spotProperty() {
    return inspection.selection().spotProperty();
  }

  public FramePair pair() {
    return pair.get();
  }

  public Spot spot() {
    return inspection.selection().spot();
  }

  public void selectByte(Side side, int frameOffset) {
    LoadedFrame frame = pair().frame(side);
    if (frame != null && frameOffset >= 0 && frameOffset < frame.sizeBytes()) {
      inspection.selection().point(new Spot(frame.pathAt(frameOffset), side, frameOffset));
    }
  }

  public void selectField(String path) {
    for (Side side : Side.values()) {
      LoadedFrame frame = pair().frame(side);
      ByteRange range = frame == null ? null : frame.rangeOf(path);
      if (range != null) {
        inspection
            .selection()
            .point(new Spot(path, side, range.length() == 0 ? -1 : range.offset()));
        return;
      }
    }
    inspection.selection().point(Spot.NONE);
  }

  private void follow(@Nullable Pick pick) {
    long request = latest.incrementAndGet();
    if (pick == null) {
      show(FramePair.NONE, "", "Select a frame on the timeline.");
    } else if (pick.lane() instanceof TopicLane topic) {
      load(topic, pick, request);
    } else if (pick.lane() instanceof NodeLane node) {
      show(
          FramePair.NONE,
          Headings.fire(node, pick),
          "A fire has no fields. Select a frame on a topic's lane.");
    }
  }

  /** Locators are looked up here, because the index may be closed by the time the reader runs. */
  private void load(TopicLane topic, Pick pick, long request) {
    int partner = topic.partner(pick.side(), pick.index());
    int recordedIndex = pick.side() == Side.BASELINE ? pick.index() : partner;
    int replayedIndex = pick.side() == Side.BASELINE ? partner : pick.index();
    Candidate candidate = inspection.candidate();
    Stored recorded =
        recordedIndex < 0
            ? null
            : new Stored(
                requireNonNull(inspection.baseline()), topic.locator(Side.BASELINE, recordedIndex));
    Stored replayed =
        replayedIndex < 0 || candidate == null
            ? null
            : new Stored(candidate.run(), topic.locator(Side.CANDIDATE, replayedIndex));
    reader.execute(
        () -> {
          if (request != latest.get()) {
            return;
          }
          try {
            FramePair loaded =
                FramePair.of(
                    recorded == null ? null : recorded.read(),
                    replayed == null ? null : replayed.read());
            String problem =
                loaded.problem().isEmpty() ? "" : "Only bytes can be shown: " + loaded.problem();
            deliver(
                request,
                () ->
                    show(loaded, Headings.frame(topic, pick, loaded, candidate != null), problem));
          } catch (RuntimeException | OutOfMemoryError failure) {
            deliver(
                request,
                () ->
                    show(
                        FramePair.NONE,
                        Headings.place(pick),
                        RepriseException.from(failure).getMessage()));
          }
        });
  }

  private void deliver(long request, Runnable update) {
    ui.execute(
        () -> {
          if (request == latest.get()) {
            update.run();
          }
        });
  }

  /** Lands on the first difference; without one, stays on the field that was selected. */
  private void show(FramePair shown, String title, String why) {
    String path = spot().path();
    inspection.selection().point(Spot.NONE);
    heading.set(Printable.line(title));
    remark.set(Printable.line(why));
    pair.set(shown);
    if (shown.firstDifference().equals(Spot.NONE)) {
      selectField(path);
    } else {
      inspection.selection().point(shown.firstDifference());
    }
  }

  private record Stored(IndexedRecording run, long locator) {
    LoadedFrame read() {
      return LoadedFrame.read(run, locator);
    }
  }
}
