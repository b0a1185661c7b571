package dev.reprise.views.timeline;

import dev.reprise.engine.index.Events;
import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/**
 * Which times and lanes are in view, and what a click means. Pixels count from the lanes' corner.
 */
public final class TimelineViewModel {
  static final int LANE_PIXELS = 30;
  private static final int SNAP_PIXELS = 7;

  private final Inspection inspection;
  private final ReadOnlyObjectWrapper<TimeAxis> axis =
      new ReadOnlyObjectWrapper<>(new TimeAxis(0, 0, 1));
  private final ReadOnlyDoubleWrapper scrollPixels = new ReadOnlyDoubleWrapper();
  private final ReadOnlyDoubleWrapper maxScrollPixels = new ReadOnlyDoubleWrapper();
  private RunSpan span = new RunSpan(0, 0);
  private long originNs;
  private double widthPixels = 1000;
  private double heightPixels = 300;

  /** Until the user zooms or pans, the view follows the run and the window's size. */
  private boolean fitted = true;

  public TimelineViewModel(Inspection inspection) {
    this.inspection = inspection;
    inspection.baselineProperty().addListener((_, _, _) -> fitted = true);
    inspection.lanesProperty().subscribe(this::measure);
    inspection
        .selection()
        .pickProperty()
        .addListener(
            (_, before, pick) -> {
              boolean sameEvent =
                  before != null
                      && pick != null
                      && before.index() == pick.index()
                      && before.lane().isSameAs(pick.lane());
              if (pick != null && !sameEvent) {
                revealTime(pick);
              }
              if (pick != null) {
                revealLane(pick.lane());
              }
            });
  }

  public ReadOnlyObjectProperty<TimeAxis> axisProperty() {
    return axis.getReadOnlyProperty();
  }

  public ReadOnlyDoubleProperty scrollPixelsProperty() {
    return scrollPixels.getReadOnlyProperty();
  }

  public ReadOnlyDoubleProperty maxScrollPixelsProperty() {
    return maxScrollPixels.getReadOnlyProperty();
  }

  public TimeAxis axis() {
    return axis.get();
  }

  /** Where the ruler reads zero. */
  public long originNs() {
    return originNs;
  }

  public double widthPixels() {
    return widthPixels;
  }

  public void resize(double width, double height) {
    widthPixels = Math.max(1, width);
    heightPixels = Math.max(1, height);
    refit();
  }

  public void fitRun() {
    fitted = true;
    refit();
  }

  public void zoom(double factor, double x) {
    fitted = false;
    axis.set(axis().zoomed(factor, x));
  }

  /** Around the selection if that is in view, and otherwise the middle. */
  public void zoom(double factor) {
    Pick pick = inspection.selection().pick();
    if (pick != null && isInView(pick)) {
      fitted = false;
      double x = axis().xOf(pick.timeNs());
      axis.set(axis().zoomed(factor, x).placing(pick.timeNs(), x));
    } else {
      zoom(factor, widthPixels / 2);
    }
  }

  public void pan(double pixels) {
    fitted = false;
    axis.set(axis().panned(pixels));
  }

  public void scrollTo(double pixels) {
    scrollPixels.set(Math.clamp(pixels, 0, maxScrollPixels.get()));
  }

  public void scrollBy(double pixels) {
    scrollTo(scrollPixels.get() + pixels);
  }

  int firstVisibleLane() {
    return (int) (scrollPixels.get() / LANE_PIXELS);
  }

  int endOfVisibleLanes() {
    return Math.min(
        inspection.lanes().size(),
        (int) Math.ceil((scrollPixels.get() + heightPixels) / LANE_PIXELS));
  }

  double topOf(int lane) {
    return Math.rint(lane * LANE_PIXELS - scrollPixels.get());
  }

  /** A marked event near the pointer wins, since among millions it could not be hit otherwise. */
  public void click(double x, double y) {
    double row = (y + scrollPixels.get()) / LANE_PIXELS;
    if (y < 0 || row >= inspection.lanes().size()) {
      return;
    }
    Lane lane = inspection.lanes().get((int) row);
    boolean replayed =
        lane.events(Side.CANDIDATE).size() > 0
            && (row % 1 > 0.5 || lane.events(Side.BASELINE).size() == 0);
    Side side = replayed ? Side.CANDIDATE : Side.BASELINE;
    Pick pick = Pick.at(lane, side, lane.events(side).nearest(axis().timeAt(x)));
    if (pick == null) {
      return;
    }
    if (replayed && lane instanceof TopicLane topic && topic.partner(side, pick.index()) >= 0) {
      pick = new Pick(lane, Side.BASELINE, topic.partner(side, pick.index()));
    }
    if (lane.markIn(pick.side(), pick.index(), pick.index() + 1) == null) {
      pick =
          markedNear(lane, Side.BASELINE, x)
              .or(() -> markedNear(lane, Side.CANDIDATE, x))
              .orElse(pick);
    }
    inspection.selection().select(pick);
  }

  /** To the closest event in the next lane up (-1) or down (1) that has any. */
  public void selectLane(int direction) {
    Pick from = inspection.selection().pick();
    List<Lane> lanes = inspection.lanes();
    long timeNs = from == null ? originNs : from.timeNs();
    for (int row = from == null ? 0 : lanes.indexOf(from.lane()) + direction;
        row >= 0 && row < lanes.size();
        row += direction) {
      Lane lane = lanes.get(row);
      Side side = lane.events(Side.BASELINE).size() > 0 ? Side.BASELINE : Side.CANDIDATE;
      Pick pick = Pick.at(lane, side, lane.events(side).nearest(timeNs));
      if (pick != null) {
        inspection.selection().select(pick);
        return;
      }
    }
  }

  private Optional<Pick> markedNear(Lane lane, Side side, double x) {
    Events events = lane.events(side);
    int from = events.firstAtOrAfter(axis().timeAt(x - SNAP_PIXELS));
    int to = events.firstAtOrAfter(axis().timeAt(x + SNAP_PIXELS));
    if (lane.markIn(side, from, to) == null) {
      return Optional.empty();
    }
    while (to - from > 1) {
      int middle = (from + to) >>> 1;
      if (lane.markIn(side, from, middle) == null) {
        from = middle;
      } else {
        to = middle;
      }
    }
    return Optional.of(new Pick(lane, side, from));
  }

  private void measure(List<Lane> lanes) {
    List<Events> all = new ArrayList<>();
    IndexedRecording baseline = inspection.baseline();
    if (baseline != null) {
      all.add(baseline.index().steps());
    }
    lanes.forEach(lane -> all.add(lane.events(Side.BASELINE)));
    originNs = RunSpan.of(all).originNs();
    lanes.forEach(lane -> all.add(lane.events(Side.CANDIDATE)));
    span = RunSpan.of(all);
    refit();
  }

  private void refit() {
    if (fitted) {
      axis.set(TimeAxis.fitting(span.startNs(), span.endNs(), widthPixels));
    }
    maxScrollPixels.set(Math.max(0, inspection.lanes().size() * LANE_PIXELS - heightPixels));
    scrollBy(0);
  }

  private boolean isInView(Pick pick) {
    double x = axis().xOf(pick.timeNs());
    return x >= 0 && x < widthPixels;
  }

  /** Only a frame stamped zero can lie outside a fitted view, which stays on the real run. */
  private void revealTime(Pick pick) {
    if (!fitted && !isInView(pick)) {
      axis.set(axis().placing(pick.timeNs(), widthPixels / 2));
    }
  }

  private void revealLane(Lane lane) {
    double top = inspection.lanes().indexOf(lane) * (double) LANE_PIXELS;
    scrollTo(Math.min(top, Math.max(scrollPixels.get(), top + LANE_PIXELS - heightPixels)));
  }
}
