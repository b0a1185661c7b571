package dev.reprise.views.plot;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.compare.metric.ErrorSize;
import dev.reprise.engine.compare.metric.Rule;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.compare.tolerance.Tolerances;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FieldPointer;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Requests;
import dev.reprise.views.timeline.TimelineViewModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A chart for the selected field, below those that are pinned, on the timeline's time axis. */
public final class PlotViewModel {
  private final Inspection inspection;
  private final SharedTimeAxis timeAxis;
  private final ObservableValue<Tolerances> tolerances;
  private final Executor background;
  private final Executor ui;
  private final PlotCursor cursor;
  private final NumbersCache cache = new NumbersCache();
  private final List<Chart> charts = new ArrayList<>();
  private final ReadOnlyLongWrapper revision = new ReadOnlyLongWrapper();
  private final BooleanProperty shown = new SimpleBooleanProperty(true);
  private @Nullable Field followed;

  /**
   * @param background the single thread that also reads the selected frame; see {@link
   *     FieldPointer}
   */
  public PlotViewModel(
      Inspection inspection,
      TimelineViewModel timeline,
      ObservableValue<Tolerances> tolerances,
      Executor background,
      Executor ui) {
    this.inspection = inspection;
    this.tolerances = tolerances;
    this.background = background;
    this.ui = ui;
    timeAxis = new SharedTimeAxis(timeline);
    cursor = new PlotCursor(inspection, new FieldPointer(inspection, background, ui));
    inspection.onAnotherRecording(this::clear);
    inspection.lanesProperty().subscribe(_ -> reload());
    inspection
        .selection()
        .locationProperty()
        .subscribe(location -> cursor.follow(location).ifPresent(this::followField));
    inspection.selection().eventProperty().addListener((_, _, event) -> followEvent(event));
    shown.addListener((_, _, _) -> update());
    timeline.axisProperty().addListener((_, _, _) -> announce());
    tolerances.addListener((_, _, _) -> announce());
  }

  /** While it is false no new read starts. Bind it to whether the view can be seen. */
  public BooleanProperty shownProperty() {
    return shown;
  }

  public void pin(String topic, String pathWithIndexes) {
    Field field = new Field(topic, pathWithIndexes);
    chartOf(field).orElseGet(() -> addChart(member(field))).setPinned(true);
    update();
  }

  List<Chart> charts() {
    return charts;
  }

  PlotCursor cursor() {
    return cursor;
  }

  /** Grows whenever anything that is drawn changes. */
  ReadOnlyLongProperty revisionProperty() {
    return revision.getReadOnlyProperty();
  }

  void togglePin(Chart chart) {
    chart.setPinned(!chart.isPinned());
    update();
  }

  /** A whole array has no place among values over time. */
  boolean canJoinAbove(Chart chart) {
    int place = charts.indexOf(chart);
    return place > 0
        && (charts.get(place - 1).isOverIndex()
            ? chart.members().stream().allMatch(Chart.Member::hasArray)
            : !chart.isOverIndex() || chart.canChooseIndex());
  }

  /** Puts its fields on the axes of the chart above. */
  void joinAbove(Chart chart) {
    charts.get(charts.indexOf(chart) - 1).members().addAll(chart.members());
    charts.remove(chart);
    update();
  }

  /** Gives each field a pinned chart of its own. */
  void split(Chart chart) {
    int place = charts.indexOf(chart) + 1;
    while (chart.members().size() > 1) {
      charts.add(place, new Chart(chart.members().removeLast(), timeAxis, this::update));
      charts.get(place).setPinned(true);
    }
    update();
  }

  /** The pins go, and the selected field's chart stays. */
  public void unpinAll() {
    charts.forEach(chart -> chart.setPinned(false));
    update();
  }

  boolean showsTwoRuns() {
    return inspection.candidate() != null;
  }

  /** The time that reads zero on the ruler. */
  long originNs() {
    return inspection.originNs();
  }

  Rule rule(Field field) {
    return tolerances
        .getValue()
        .rules(field.topic())
        .ruleFor(field.withoutIndexes().replace("[]", ""));
  }

  /** The rule, if one rule judges every line that is shown. No rule is about a single angle. */
  Optional<Rule> rule(Chart chart) {
    List<Line> lines = chart.shownLines();
    List<Rule> rules = lines.stream().map(line -> rule(line.own())).distinct().toList();
    return rules.size() == 1 && lines.stream().noneMatch(Line::isAngle)
        ? Optional.of(rules.getFirst())
        : Optional.empty();
  }

  /** A relative band is as wide as its line's values, so several lines have no common one. */
  Optional<Band> band(Chart chart) {
    return rule(chart)
        .filter(rule -> chart.shownLines().size() == 1 || rule.metric() == ErrorSize.MAX_ABS)
        .flatMap(Band::of);
  }

  /** Makes the content in the background, and tells on the UI thread how saving it went. */
  void save(Path target, Supplier<byte[]> content, Consumer<String> tell) {
    new Requests(background, ui)
        .next()
        .run(
            () -> {
              byte[] bytes = content.get();
              OutputFiles.clearForReport(target, List.of());
              try {
                OutputFiles.replace(target, bytes);
              } catch (IOException failure) {
                throw RepriseException.cannot("write " + target, failure);
              }
              return "Saved " + target;
            },
            tell,
            tell);
  }

  private void followField(Field field) {
    followed = field;
    update();
  }

  private void followEvent(@Nullable EventRef event) {
    if (followed != null && (event == null || !PlotCursor.isOn(event, followed))) {
      followed = null;
    }
    update();
  }

  private void clear() {
    followed = null;
    charts.forEach(chart -> chart.members().forEach(Chart.Member::discard));
    charts.clear();
    announce();
  }

  private void reload() {
    cache.keepOnly(
        Stream.of(Side.values()).flatMap(side -> Stream.ofNullable(inspection.run(side))).toList());
    charts.forEach(chart -> chart.members().forEach(Chart.Member::discard));
    update();
  }

  private void update() {
    for (Chart chart : List.copyOf(charts)) {
      if (!chart.isPinned() && (followed == null || !chart.has(followed))) {
        chart.members().forEach(Chart.Member::discard);
        charts.remove(chart);
      }
    }
    if (followed != null && chartOf(followed).isEmpty()) {
      addChart(member(followed));
    }
    charts.sort(Comparator.comparing(chart -> !chart.isPinned()));
    if (shown.get()) {
      List.copyOf(charts).forEach(this::load);
    }
    announce();
  }

  private void load(Chart chart) {
    for (Chart.Member member : List.copyOf(chart.members())) {
      member.overTime().loadIfStale(inspection);
      EventRef event = chart.isOverIndex() ? cursor.current(member.field()) : null;
      // While the lanes are replaced, the selection is still on one of the old.
      if (event != null && inspection.lanes().contains(event.lane())) {
        member.overIndex().load(inspection, event, member.array(), member.inElement());
      }
    }
  }

  private Optional<Chart> chartOf(Field field) {
    return charts.stream().filter(chart -> chart.has(field)).findFirst();
  }

  private Chart addChart(Chart.Member member) {
    charts.add(new Chart(member, timeAxis, this::update));
    return charts.getLast();
  }

  private Chart.Member member(Field field) {
    return new Chart.Member(
        field,
        new Track(field, cache, background, ui, this::update),
        new ArrayTrack(background, ui, this::announce));
  }

  private void announce() {
    revision.set(revision.get() + 1);
  }
}
