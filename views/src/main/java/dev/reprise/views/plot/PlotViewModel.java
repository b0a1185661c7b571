package dev.reprise.views.plot;

import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.timeline.TimeAxis;
import dev.reprise.views.tree.FieldPointer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Plots the selected field and those that are pinned, on one time axis. */
public final class PlotViewModel {
  /** A track and whether it stays when the selection moves on. */
  record Row(Track track, boolean pinned) {}

  private final Inspection inspection;
  private final ObservableValue<Tolerances> tolerances;
  private final Executor background;
  private final Executor ui;
  private final FieldPointer pointer;
  private final SeriesCache cache = new SeriesCache();
  private final Set<Field> pins = new LinkedHashSet<>();
  private final Map<Field, Track> tracks = new HashMap<>();
  private final ReadOnlyObjectWrapper<List<Row>> rows = new ReadOnlyObjectWrapper<>(List.of());
  private final BooleanProperty shown = new SimpleBooleanProperty(true);

  /** Null while all of the data is fitted into the view. */
  private final ReadOnlyObjectWrapper<@Nullable TimeAxis> zoomedAxis =
      new ReadOnlyObjectWrapper<>();

  private @Nullable Field followed;
  private long originNs;

  /**
   * @param background the single thread that also reads the selected frame; see {@link
   *     FieldPointer}
   */
  public PlotViewModel(
      Inspection inspection,
      ObservableValue<Tolerances> tolerances,
      Executor background,
      Executor ui) {
    this.inspection = inspection;
    this.tolerances = tolerances;
    this.background = background;
    this.ui = ui;
    pointer = new FieldPointer(inspection, background, ui);
    inspection.baselineProperty().addListener((_, _, _) -> fit());
    inspection.lanesProperty().subscribe(_ -> reload());
    inspection.selection().locationProperty().subscribe(this::followLocation);
    inspection.selection().eventProperty().addListener((_, _, event) -> followEvent(event));
    shown.addListener((_, _, _) -> update());
  }

  /** While it is false no new read starts. Bind it to whether the view can be seen. */
  public BooleanProperty shownProperty() {
    return shown;
  }

  public void pin(String topic, String pathWithIndexes) {
    pins.add(new Field(topic, pathWithIndexes));
    update();
  }

  void unpin(String topic, String pathWithIndexes) {
    pins.remove(new Field(topic, pathWithIndexes));
    update();
  }

  ReadOnlyObjectProperty<List<Row>> rowsProperty() {
    return rows.getReadOnlyProperty();
  }

  /** All that changes the picture, apart from a track's own curves. */
  List<ObservableValue<?>> influences() {
    return List.of(zoomedAxis, tolerances, rows, inspection.selection().eventProperty());
  }

  String nameOf(Side side) {
    return inspection.candidate() == null ? "value" : Inspection.nameOf(side);
  }

  Rule rule(Field field) {
    return tolerances.getValue().rules(field.topic()).ruleFor(field.withoutIndexes());
  }

  /** The time that reads zero on the ruler. */
  long originNs() {
    return originNs;
  }

  OptionalLong cursorNs() {
    EventRef event = inspection.selection().event();
    return event == null ? OptionalLong.empty() : OptionalLong.of(event.timeNs());
  }

  TimeAxis axis(double widthPixels) {
    TimeAxis zoomed = zoomedAxis.get();
    if (zoomed != null) {
      return zoomed;
    }
    LongSummaryStatistics ends =
        tracks.values().stream()
            .flatMap(track -> Arrays.stream(Side.values()).map(track.curvesProperty().get()::of))
            .filter(series -> series.size() > 0)
            .flatMapToLong(
                series -> LongStream.of(series.timeNs(0), series.timeNs(series.size() - 1)))
            .summaryStatistics();
    return ends.getCount() == 0
        ? TimeAxis.fitting(0, 1, widthPixels)
        : TimeAxis.fitting(ends.getMin(), ends.getMax(), widthPixels);
  }

  void zoom(double factor, double x, double widthPixels) {
    zoomedAxis.set(axis(widthPixels).zoomed(factor, x));
  }

  void pan(double pixels, double widthPixels) {
    zoomedAxis.set(axis(widthPixels).panned(pixels));
  }

  void fit() {
    zoomedAxis.set(null);
  }

  /** Selects the frame nearest the time, and the field in it. */
  void select(Field field, long timeNs) {
    select(field, nearest(field, timeNs));
  }

  void step(Field field, int frames) {
    EventRef from = current(field);
    select(
        field,
        from == null ? null : EventRef.at(from.lane(), from.side(), (long) from.index() + frames));
  }

  /** The values at the cursor, and the rule. */
  String readout(Track track) {
    Curves curves = track.curvesProperty().get();
    EventRef event = current(track.field());
    if (event == null
        || !(event.lane() instanceof TopicLane lane)
        || event.index() >= curves.of(event.side()).size()) {
      return "";
    }
    int partner = lane.partner(event.side(), event.index());
    StringJoiner parts = new StringJoiner(" · ").add("frame " + event.index());
    for (Side side : Side.values()) {
      int index = side == event.side() ? event.index() : partner;
      if (index >= 0 && index < curves.of(side).size()) {
        parts.add(nameOf(side) + " " + curves.of(side).text(index));
      }
    }
    int baselineIndex = event.side() == Side.BASELINE ? event.index() : partner;
    if (partner >= 0 && baselineIndex < curves.difference().size()) {
      parts.add("difference " + curves.difference().roundedText(baselineIndex));
    }
    return parts.toString();
  }

  private void select(Field field, @Nullable EventRef event) {
    if (event != null) {
      pointer.select(event, field.path());
    }
  }

  /** The selected frame, or on another topic the frame nearest to it. */
  private @Nullable EventRef current(Field field) {
    EventRef event = inspection.selection().event();
    return event == null || isOn(event, field) ? event : nearest(field, event.timeNs());
  }

  private @Nullable EventRef nearest(Field field, long timeNs) {
    TopicLane lane = lane(field);
    if (lane == null) {
      return null;
    }
    // A frame that has a partner is selected on the baseline, where its mark is.
    EventRef baseline =
        EventRef.at(lane, Side.BASELINE, lane.events(Side.BASELINE).nearest(timeNs));
    EventRef candidate =
        EventRef.at(lane, Side.CANDIDATE, lane.events(Side.CANDIDATE).nearest(timeNs));
    return baseline == null
            || (candidate != null
                && lane.partner(Side.CANDIDATE, candidate.index()) < 0
                && Math.abs(candidate.timeNs() - timeNs) < Math.abs(baseline.timeNs() - timeNs))
        ? candidate
        : baseline;
  }

  private @Nullable TopicLane lane(Field field) {
    for (Lane lane : inspection.lanes()) {
      if (lane instanceof TopicLane topic && topic.name().equals(field.topic())) {
        return topic;
      }
    }
    return null;
  }

  private static boolean isOn(EventRef event, Field field) {
    return event.lane() instanceof TopicLane && event.lane().name().equals(field.topic());
  }

  /** The location is empty for a moment between any two frames, so that keeps the field. */
  private void followLocation(FrameLocation location) {
    EventRef event = inspection.selection().event();
    if (!pointer.isPending()
        && !location.path().isEmpty()
        && event != null
        && event.lane() instanceof TopicLane) {
      followed = new Field(event.lane().name(), location.path());
      update();
    }
  }

  private void followEvent(@Nullable EventRef event) {
    if (followed != null && (event == null || !isOn(event, followed))) {
      followed = null;
      update();
    }
  }

  private void reload() {
    cache.keepOnly(
        Stream.concat(
                Stream.ofNullable(inspection.baseline()),
                Stream.ofNullable(inspection.candidate()).map(Candidate::run))
            .toList());
    tracks.values().forEach(Track::discard);
    long startNs =
        inspection.lanes().stream()
            .map(lane -> lane.events(Side.BASELINE))
            .filter(events -> events.size() > 0)
            .mapToLong(events -> events.timeNs(0))
            .min()
            .orElse(0);
    // A clock that started with the run is shown unshifted.
    originNs = startNs < TimeUnit.SECONDS.toNanos(1) ? 0 : startNs;
    update();
  }

  private void update() {
    List<Field> wanted =
        Stream.concat(pins.stream(), Stream.ofNullable(followed)).distinct().toList();
    tracks.values().stream()
        .filter(track -> !wanted.contains(track.field()))
        .forEach(Track::discard);
    tracks.keySet().retainAll(wanted);
    List<Row> now =
        wanted.stream()
            .map(
                field ->
                    new Row(
                        tracks.computeIfAbsent(field, _ -> new Track(field, cache, background, ui)),
                        pins.contains(field)))
            .toList();
    if (!now.equals(rows.get())) {
      rows.set(now);
    }
    if (shown.get()) {
      now.forEach(row -> row.track().loadIfStale(inspection, lane(row.track().field())));
    }
  }
}
