package dev.reprise.views.plot;

import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.views.model.Candidate;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.Spot;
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
    inspection.selection().spotProperty().subscribe(this::followSpot);
    inspection.selection().pickProperty().addListener((_, _, pick) -> followPick(pick));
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

  public void unpin(String topic, String pathWithIndexes) {
    pins.remove(new Field(topic, pathWithIndexes));
    update();
  }

  ReadOnlyObjectProperty<List<Row>> rowsProperty() {
    return rows.getReadOnlyProperty();
  }

  /** All that changes the picture, apart from a track's own curves. */
  List<ObservableValue<?>> influences() {
    return List.of(zoomedAxis, tolerances, rows, inspection.selection().pickProperty());
  }

  String nameOf(Side side) {
    return inspection.nameOf(side);
  }

  Rule rule(Field field) {
    return tolerances.getValue().rules(field.topic()).ruleFor(field.withoutIndexes());
  }

  /** The time that reads zero on the ruler. */
  long originNs() {
    return originNs;
  }

  OptionalLong cursorNs() {
    Pick pick = inspection.selection().pick();
    return pick == null ? OptionalLong.empty() : OptionalLong.of(pick.timeNs());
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
    Pick from = current(field);
    select(
        field,
        from == null ? null : Pick.at(from.lane(), from.side(), (long) from.index() + frames));
  }

  /** The values at the cursor, and the rule. */
  String readout(Track track) {
    Curves curves = track.curvesProperty().get();
    Pick pick = current(track.field());
    if (pick == null
        || !(pick.lane() instanceof TopicLane lane)
        || pick.index() >= curves.of(pick.side()).size()) {
      return "";
    }
    int partner = lane.partner(pick.side(), pick.index());
    StringJoiner parts = new StringJoiner(" · ").add("frame " + pick.index());
    for (Side side : Side.values()) {
      int index = side == pick.side() ? pick.index() : partner;
      if (index >= 0 && index < curves.of(side).size()) {
        parts.add(nameOf(side) + " " + curves.of(side).text(index));
      }
    }
    int baselineIndex = pick.side() == Side.BASELINE ? pick.index() : partner;
    if (partner >= 0 && baselineIndex < curves.difference().size()) {
      parts.add("difference " + curves.difference().text(baselineIndex));
    }
    return parts.toString();
  }

  private void select(Field field, @Nullable Pick pick) {
    if (pick != null) {
      pointer.select(pick, field.path());
    }
  }

  /** The selected frame, or on another topic the frame nearest to it. */
  private @Nullable Pick current(Field field) {
    Pick pick = inspection.selection().pick();
    return pick == null || isOn(pick, field) ? pick : nearest(field, pick.timeNs());
  }

  private @Nullable Pick nearest(Field field, long timeNs) {
    TopicLane lane = lane(field);
    if (lane == null) {
      return null;
    }
    // A frame that has a partner is selected on the baseline, where its mark is.
    Pick recorded = Pick.at(lane, Side.BASELINE, lane.events(Side.BASELINE).nearest(timeNs));
    Pick candidate = Pick.at(lane, Side.CANDIDATE, lane.events(Side.CANDIDATE).nearest(timeNs));
    return recorded == null
            || (candidate != null
                && lane.partner(Side.CANDIDATE, candidate.index()) < 0
                && Math.abs(candidate.timeNs() - timeNs) < Math.abs(recorded.timeNs() - timeNs))
        ? candidate
        : recorded;
  }

  private @Nullable TopicLane lane(Field field) {
    for (Lane lane : inspection.lanes()) {
      if (lane instanceof TopicLane topic && topic.name().equals(field.topic())) {
        return topic;
      }
    }
    return null;
  }

  private static boolean isOn(Pick pick, Field field) {
    return pick.lane() instanceof TopicLane && pick.lane().name().equals(field.topic());
  }

  /** An empty spot keeps the field, since one comes between any two frames. */
  private void followSpot(Spot spot) {
    Pick pick = inspection.selection().pick();
    if (!pointer.isPending()
        && !spot.path().isEmpty()
        && pick != null
        && pick.lane() instanceof TopicLane) {
      followed = new Field(pick.lane().name(), spot.path());
      update();
    }
  }

  private void followPick(@Nullable Pick pick) {
    if (followed != null && (pick == null || !isOn(pick, followed))) {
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
    // A clock that began just before the run is read as it is.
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
