package dev.reprise.views.plot;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FieldPointer;
import dev.reprise.views.model.FrameLocation;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.TopicLane;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Where the shared selection lies in each chart, and how a chart moves it. */
final class PlotCursor {
  private final Inspection inspection;
  private final FieldPointer pointer;

  /** The element that a chart itself selected, which therefore gets no chart of its own. */
  private @Nullable Field chosenElement;

  PlotCursor(Inspection inspection, FieldPointer pointer) {
    this.inspection = inspection;
    this.pointer = pointer;
  }

  /**
   * The field that the user selected outside the charts. It is empty for a moment between any two
   * frames.
   */
  Optional<Field> follow(FrameLocation location) {
    EventRef event = inspection.selection().event();
    if (pointer.isPending()
        || location.path().isEmpty()
        || event == null
        || !(event.lane() instanceof TopicLane)) {
      return Optional.empty();
    }
    Field field = new Field(event.lane().name(), location.path());
    if (field.equals(chosenElement)) {
      return Optional.empty();
    }
    chosenElement = null;
    return Optional.of(field);
  }

  /** Where the selection lies along the chart's axis. */
  OptionalLong position(Chart chart) {
    if (chart.isOverIndex()) {
      return chart.element() < 0
          ? OptionalLong.empty()
          : OptionalLong.of(IndexAxis.positionOf(chart.element()));
    }
    EventRef event = inspection.selection().event();
    return event == null ? OptionalLong.empty() : OptionalLong.of(event.timeNs());
  }

  /** The line's sample at the cursor, in each run that has one. */
  Map<Side, Integer> samples(Chart chart, Line line) {
    Map<Side, Integer> indexes = new EnumMap<>(Side.class);
    EventRef event = current(line.field());
    if (event != null && event.lane() instanceof TopicLane lane) {
      for (Side side : Side.values()) {
        int index;
        if (chart.isOverIndex()) {
          index = chart.element();
        } else if (side == event.side()) {
          index = event.index();
        } else {
          index =
              side == Side.CANDIDATE
                  ? line.curves().partner(event.index())
                  : lane.partner(event.side(), event.index());
        }
        if (index >= 0 && index < line.curves().of(side).size()) {
          indexes.put(side, index);
        }
      }
    }
    return indexes;
  }

  /** The selected frame, or on another topic the frame nearest to it. */
  @Nullable EventRef current(Field field) {
    EventRef event = inspection.selection().event();
    TopicLane lane = field.lane(inspection);
    if (event == null || lane == null) {
      return null;
    }
    return isOn(event, field) ? event : EventRef.near(lane, event);
  }

  /** Selects the sample's frame, or in a chart over an index its element. */
  void select(Chart chart, Sample sample) {
    Field field = sample.line().field();
    TopicLane lane = field.lane(inspection);
    if (chart.isOverIndex()) {
      chosenElement =
          new Field(field.topic(), field.path().replace("[]", "[" + sample.index() + "]"));
      chart.setElement(sample.index());
      select(chosenElement, current(field));
    } else if (lane != null) {
      // A frame that has a partner is selected on the baseline, where its mark is.
      int partner =
          sample.side() == Side.CANDIDATE ? lane.partner(Side.CANDIDATE, sample.index()) : -1;
      select(
          field,
          partner < 0
              ? EventRef.at(lane, sample.side(), sample.index())
              : EventRef.at(lane, Side.BASELINE, partner));
    }
  }

  /** By frames, or in a chart over an index by elements. */
  void step(Chart chart, int count) {
    for (Line line : chart.shownLines().stream().limit(1).toList()) {
      Map.Entry<Side, Integer> from =
          samples(chart, line).entrySet().stream().findFirst().orElse(Map.entry(Side.BASELINE, -1));
      int to = from.getValue() + count;
      if (to >= 0 && to < line.curves().of(from.getKey()).size()) {
        select(chart, new Sample(line, from.getKey(), to));
      }
    }
  }

  private void select(Field field, @Nullable EventRef event) {
    if (event != null) {
      pointer.select(event, field.path());
    }
  }

  static boolean isOn(EventRef event, Field field) {
    return event.lane() instanceof TopicLane && event.lane().name().equals(field.topic());
  }
}
