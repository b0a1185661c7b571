package dev.reprise.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.RunSpan;
import dev.reprise.views.model.TopicLane;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.beans.property.ReadOnlyDoubleWrapper;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Which times and lanes are in view, and what a click means. Pixels count from the lanes' corner.
 */
public final class TimelineViewModel {
  private static final int FITTED_NEIGHBOURS = 5;

  private final Inspection inspection;
  private final ReadOnlyObjectWrapper<TimeAxis> axis =
      new ReadOnlyObjectWrapper<>(new TimeAxis(0, 0, 1));
  private final ReadOnlyDoubleWrapper scrollPixels = new ReadOnlyDoubleWrapper();
  private final ReadOnlyDoubleWrapper maxScrollPixels = new ReadOnlyDoubleWrapper();
  private final Playhead playhead;
  private Rows rows = new Rows(List.of());
  private RunSpan span = new RunSpan(0, 0);

  private double widthPixels = 1000;
  private double heightPixels = 300;

  /** Until the user zooms or pans, the view follows the run and the window's size. */
  private boolean fitted = true;

  public TimelineViewModel(Inspection inspection) {
    this.inspection = inspection;
    playhead = new Playhead(inspection, () -> span);
    inspection
        .baselineProperty()
        .addListener(
            (_, _, _) -> {
              fitted = true;
              scrollPixels.set(0);
            });
    inspection.lanesProperty().subscribe(this::measure);
    playhead.timeNsProperty().addListener((_, _, _) -> revealPlayhead());
    inspection
        .selection()
        .eventProperty()
        .addListener(
            (_, before, event) -> {
              if (event != null && !event.isSameAs(before) && !playhead.isLeading()) {
                revealPlayhead();
                revealLane(event.lane());
              }
            });
  }

  Playhead playhead() {
    return playhead;
  }

  /** On the baseline's clock. */
  public ReadOnlyLongProperty playheadNsProperty() {
    return playhead.timeNsProperty();
  }

  Rows rows() {
    return rows;
  }

  RunSpan span() {
    return span;
  }

  public ReadOnlyObjectProperty<TimeAxis> axisProperty() {
    return axis.getReadOnlyProperty();
  }

  ReadOnlyDoubleProperty scrollPixelsProperty() {
    return scrollPixels.getReadOnlyProperty();
  }

  ReadOnlyDoubleProperty maxScrollPixelsProperty() {
    return maxScrollPixels.getReadOnlyProperty();
  }

  public TimeAxis axis() {
    return axis.get();
  }

  /** Where the ruler reads zero. */
  public long originNs() {
    return inspection.originNs();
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

  /** A fire with its duration and what it read, a frame with its neighbours, or else the run. */
  void fitSelection() {
    EventRef event = inspection.selection().event();
    if (event == null) {
      fitRun();
      return;
    }
    Events events = event.lane().events(event.side());
    int reach = event.lane() instanceof TopicLane ? FITTED_NEIGHBOURS : 1;
    long fromNs =
        Math.max(
            Math.min(span.startNs(), event.timeNs()),
            events.timeNs(Math.max(0, event.index() - reach)));
    long toNs = events.timeNs((int) Math.min(events.size() - 1, (long) event.index() + reach));
    if (event.lane() instanceof NodeLane node) {
      long durationNs = requireNonNull(node.fires(event.side())).durationNs(event.index());
      toNs = Math.max(toNs, event.timeNs() + durationNs);
      for (FrameLink arrow : FrameLink.of(inspection, event)) {
        fromNs = Math.min(fromNs, arrow.frame().timeNs());
      }
    }
    fitted = false;
    axis.set(
        fromNs == toNs
            ? axis().placing(fromNs, widthPixels / 2)
            : TimeAxis.fitting(fromNs, toNs, widthPixels));
    revealLane(event.lane());
  }

  /** Keeps the scale. */
  void centreOn(long timeNs) {
    fitted = false;
    axis.set(axis().placing(timeNs, widthPixels / 2));
  }

  public void zoom(double factor, double x) {
    fitted = false;
    axis.set(axis().zoomed(factor, x));
  }

  /** Around the playhead if that is in view, and otherwise the middle. */
  public void zoom(double factor) {
    long timeNs = playhead.timeNs();
    if (isInView(timeNs)) {
      fitted = false;
      double x = axis().xOf(timeNs);
      axis.set(axis().zoomed(factor, x).placing(timeNs, x));
    } else {
      zoom(factor, widthPixels / 2);
    }
  }

  public void pan(double pixels) {
    fitted = false;
    axis.set(axis().panned(pixels));
  }

  void scrollTo(double pixels) {
    scrollPixels.set(Math.clamp(pixels, 0, maxScrollPixels.get()));
  }

  void scrollBy(double pixels) {
    scrollTo(scrollPixels.get() + pixels);
  }

  List<Rows.Row> visibleRows() {
    return rows.between(scrollPixels.get(), scrollPixels.get() + heightPixels);
  }

  double topOf(Rows.Row row) {
    return Math.rint(row.top() - scrollPixels.get());
  }

  double topOf(Lane lane) {
    return Math.rint(rows.topOf(lane) - scrollPixels.get());
  }

  @Nullable Lane laneAt(double y) {
    List<Rows.Row> hit = rows.between(y + scrollPixels.get(), y + scrollPixels.get() + 0.01);
    return y < 0 || hit.isEmpty() ? null : hit.getFirst().lane();
  }

  /** The run whose band lies at that height in the lane. */
  Side sideAt(Lane lane, double y) {
    boolean candidate =
        lane.events(Side.CANDIDATE).size() > 0
            && (y - topOf(lane) > Rows.LANE_PIXELS / 2.0 || lane.events(Side.BASELINE).size() == 0);
    return candidate ? Side.CANDIDATE : Side.BASELINE;
  }

  void click(double x, double y) {
    EventRef event = eventAt(x, y);
    if (event != null) {
      playhead.pause();
      inspection.selection().select(event);
      playhead.joinSelection();
    }
  }

  @Nullable EventRef eventAt(double x, double y) {
    Lane lane = laneAt(y);
    return lane == null ? null : new LaneHit(lane, axis()).at(sideAt(lane, y), x);
  }

  /** To the closest event in the next lane up (-1) or down (1) that has any. */
  void selectLane(int direction) {
    EventRef from = inspection.selection().event();
    List<Lane> lanes = inspection.lanes();
    long timeNs = playhead.timeNs();
    for (int row = from == null ? 0 : lanes.indexOf(from.lane()) + direction;
        row >= 0 && row < lanes.size();
        row += direction) {
      Lane lane = lanes.get(row);
      Side side = lane.events(Side.BASELINE).size() > 0 ? Side.BASELINE : Side.CANDIDATE;
      EventRef event = EventRef.at(lane, side, lane.events(side).nearest(timeNs));
      if (event != null) {
        inspection.selection().select(event);
        return;
      }
    }
  }

  private void measure(List<Lane> lanes) {
    List<Events> all = new ArrayList<>();
    IndexedRecording baseline = inspection.baseline();
    if (baseline != null) {
      all.add(baseline.index().steps());
    }
    lanes.forEach(lane -> all.add(lane.events(Side.BASELINE)));

    lanes.forEach(lane -> all.add(lane.events(Side.CANDIDATE)));
    span = RunSpan.of(all);
    EventRef event = inspection.selection().event();
    boolean inView =
        event != null && topOf(event.lane()) >= 0 && topOf(event.lane()) < heightPixels;
    rows = new Rows(lanes);
    refit();
    // A verdict reorders the lanes, and must not push the one being looked at out of sight.
    if (event != null && inView) {
      revealLane(event.lane());
    }
  }

  private void refit() {
    if (fitted) {
      axis.set(TimeAxis.fitting(span.startNs(), span.endNs(), widthPixels));
    }
    maxScrollPixels.set(Math.max(0, rows.heightPixels() - heightPixels));
    scrollBy(0);
  }

  private boolean isInView(long timeNs) {
    double x = axis().xOf(timeNs);
    return x >= 0 && x < widthPixels;
  }

  /** Only a frame stamped zero can lie outside a fitted view, which stays on the real run. */
  private void revealPlayhead() {
    if (!fitted && !isInView(playhead.timeNs())) {
      axis.set(
          axis().placing(playhead.timeNs(), widthPixels * (playhead.isPlaying() ? 0.05 : 0.5)));
    }
  }

  private void revealLane(Lane lane) {
    double top = rows.topOf(lane);
    if (top >= 0) {
      scrollTo(
          Math.min(
              top <= Rows.HEADING_PIXELS ? 0 : top,
              Math.max(scrollPixels.get(), top + Rows.LANE_PIXELS - heightPixels)));
    }
  }
}
