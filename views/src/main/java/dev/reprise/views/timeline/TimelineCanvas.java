package dev.reprise.views.timeline;

import dev.reprise.engine.index.IndexedRecording;
import dev.reprise.engine.index.Steps;
import dev.reprise.engine.pair.Side;
import dev.reprise.engine.text.Printable;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.Pick;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** The ruler, the lanes' names and the lanes that are in view. */
final class TimelineCanvas extends PaintedPane {
  static final int NAMES_PIXELS = 290;
  static final int RULER_PIXELS = 26;
  private static final int LEAST_STEP_PIXELS = 12;

  private final Inspection inspection;
  private final TimelineViewModel model;

  /** Measuring text costs more than drawing a lane. */
  private final Map<String, String> fittedNames = new HashMap<>();

  TimelineCanvas(Inspection inspection, TimelineViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.inspection = inspection;
    this.model = model;
    inspection.baselineProperty().addListener((_, _, _) -> fittedNames.clear());
    layoutBoundsProperty()
        .subscribe(
            bounds ->
                model.resize(bounds.getWidth() - NAMES_PIXELS, bounds.getHeight() - RULER_PIXELS));
    repaintOn(
        inspection.lanesProperty(),
        inspection.selection().pickProperty(),
        model.axisProperty(),
        model.scrollPixelsProperty());
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    IndexedRecording baseline = inspection.baseline();
    int width = (int) getWidth() - NAMES_PIXELS;
    if (baseline == null || width < 1) {
      return;
    }
    List<Ruler.Tick> ticks = Ruler.ticks(model.axis(), model.originNs(), width);
    Steps steps = baseline.index().steps();
    graphics.translate(NAMES_PIXELS, RULER_PIXELS);
    grid(graphics, colours, ticks, steps, width);
    LanePainter painter =
        new LanePainter(graphics, colours, model.axis(), width, inspection.candidate() != null);
    Pick pick = inspection.selection().pick();
    for (int row = model.firstVisibleLane(); row < model.endOfVisibleLanes(); row++) {
      Lane lane = inspection.lanes().get(row);
      double top = model.topOf(row);
      if (pick != null && pick.lane().isSameAs(lane)) {
        graphics.setFill(Palette.faded(colours.accent(), 0.06));
        graphics.fillRect(0, top, width, TimelineViewModel.LANE_PIXELS);
      }
      painter.paint(lane, top);
    }
    if (pick != null) {
      playhead(graphics, colours, pick, width);
    }
    names(graphics, colours, pick);
    ruler(graphics, colours, ticks, steps.size() > 0 ? "Graph clock" : "Log time");
  }

  /** Step boundaries once they can be told apart, and until then the ruler's ticks. */
  private void grid(
      GraphicsContext graphics, Palette colours, List<Ruler.Tick> ticks, Steps steps, int width) {
    TimeAxis axis = model.axis();
    int from = steps.firstAtOrAfter(axis.timeAt(0));
    int to = steps.firstAtOrAfter(axis.timeAt(width));
    if (to > from && to - from <= width / LEAST_STEP_PIXELS) {
      graphics.setFill(colours.border());
      for (int index = from; index < to; index++) {
        graphics.fillRect(Math.floor(axis.xOf(steps.timeNs(index))), 0, 1, getHeight());
      }
    } else {
      graphics.setFill(Palette.faded(colours.border(), 0.45));
      ticks.forEach(tick -> graphics.fillRect(Math.floor(tick.x()), 0, 1, getHeight()));
    }
  }

  private void playhead(GraphicsContext graphics, Palette colours, Pick pick, int width) {
    double x = Math.floor(model.axis().xOf(pick.timeNs()));
    if (x < 0 || x > width) {
      return;
    }
    double top = model.topOf(inspection.lanes().indexOf(pick.lane()));
    double bottom = top + TimelineViewModel.LANE_PIXELS;
    graphics.setFill(colours.accent());
    graphics.fillRect(x, 0, 1, Math.clamp(top + 2, 0, getHeight()));
    graphics.fillRect(x, Math.max(0, bottom - 2), 1, getHeight());
    graphics.setStroke(colours.accent());
    graphics.setLineWidth(2);
    graphics.strokeRoundRect(x - 7.5, top + 2, 16, TimelineViewModel.LANE_PIXELS - 4, 6, 6);
  }

  private void names(GraphicsContext graphics, Palette colours, @Nullable Pick pick) {
    graphics.setFill(colours.subtle());
    graphics.fillRect(-NAMES_PIXELS, 0, NAMES_PIXELS, getHeight());
    for (int row = model.firstVisibleLane(); row < model.endOfVisibleLanes(); row++) {
      Lane lane = inspection.lanes().get(row);
      double top = model.topOf(row);
      double middle = top + TimelineViewModel.LANE_PIXELS / 2.0;
      boolean selected = pick != null && pick.lane().isSameAs(lane);
      graphics.setFill(Palette.faded(colours.border(), 0.6));
      graphics.fillRect(-NAMES_PIXELS, top + TimelineViewModel.LANE_PIXELS - 1, getWidth(), 1);
      graphics.setFont(Typeface.SMALL.font());
      graphics.setFill(colours.mutedText());
      graphics.fillText(lane instanceof TopicLane ? "topic" : "node", 8 - NAMES_PIXELS, middle);
      graphics.setFont(Typeface.PLAIN.font());
      graphics.setFill(selected ? colours.accent() : colours.text());
      graphics.fillText(
          fittedNames.computeIfAbsent(lane.name(), name -> shortened(name)),
          44 - NAMES_PIXELS,
          middle);
      Mark mark = lane.markIn(Side.BASELINE, 0, lane.events(Side.BASELINE).size());
      if (mark == null) {
        mark = lane.markIn(Side.CANDIDATE, 0, lane.events(Side.CANDIDATE).size());
      }
      if (mark != null) {
        Glyphs.draw(graphics, colours, mark, -12, middle);
      }
    }
    graphics.setFill(colours.border());
    graphics.fillRect(-1, 0, 1, getHeight());
  }

  /** Drops whole parts of a topic's path where it can. */
  private static String shortened(String name) {
    return Typeface.PLAIN
        .fit(Printable.line(name), NAMES_PIXELS - 68)
        .replaceFirst("^…[^/]*/", "…/");
  }

  private void ruler(
      GraphicsContext graphics, Palette colours, List<Ruler.Tick> ticks, String clock) {
    graphics.setFill(colours.subtle());
    graphics.fillRect(-NAMES_PIXELS, -RULER_PIXELS, getWidth(), RULER_PIXELS);
    graphics.setFill(colours.border());
    graphics.fillRect(-NAMES_PIXELS, -1, getWidth(), 1);
    ticks.forEach(
        tick -> graphics.fillRect(Math.floor(tick.x()), -RULER_PIXELS + 6, 1, RULER_PIXELS - 6));
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.mutedText());
    ticks.stream()
        .filter(tick -> tick.x() + 8 + Typeface.SMALL.width(tick.label()) < model.widthPixels())
        .forEach(
            tick -> graphics.fillText(tick.label(), Math.floor(tick.x()) + 5, -RULER_PIXELS / 2.0));
    graphics.fillText(
        clock
            + " from "
            + BigDecimal.valueOf(model.originNs(), 9).stripTrailingZeros().toPlainString()
            + " s",
        8 - NAMES_PIXELS,
        -RULER_PIXELS / 2.0,
        NAMES_PIXELS - 12);
  }
}
