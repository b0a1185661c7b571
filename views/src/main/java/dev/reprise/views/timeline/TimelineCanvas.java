package dev.reprise.views.timeline;

import dev.reprise.engine.recording.index.IndexedRecording;
import dev.reprise.engine.recording.index.Steps;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** The ruler and the lanes that are in view. */
final class TimelineCanvas extends PaintedPane {
  static final int RULER_PIXELS = 22;
  private static final int LEAST_STEP_PIXELS = 12;

  private final Inspection inspection;
  private final TimelineViewModel model;

  TimelineCanvas(Inspection inspection, TimelineViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.inspection = inspection;
    this.model = model;
    layoutBoundsProperty()
        .subscribe(bounds -> model.resize(bounds.getWidth(), bounds.getHeight() - RULER_PIXELS));
    repaintOn(
        inspection.lanesProperty(),
        inspection.findingsProperty(),
        inspection.selection().eventProperty(),
        model.axisProperty(),
        model.scrollPixelsProperty(),
        model.playhead().timeNsProperty());
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    IndexedRecording baseline = inspection.baseline();
    int width = (int) getWidth();
    if (baseline == null || width < 1) {
      return;
    }
    List<Ruler.Tick> ticks = Ruler.ticks(model.axis(), model.originNs(), width);
    graphics.translate(0, RULER_PIXELS);
    EventRef event = inspection.selection().event();
    List<Rows.Row> rows = model.visibleRows();
    rows.forEach(row -> backdrop(graphics, colours, row, event));
    grid(graphics, colours, ticks, baseline.index().steps(inspection.rankInView()));
    LanePainter lanes =
        new LanePainter(graphics, colours, model.axis(), width, inspection.candidate() != null);
    for (Rows.Row row : rows) {
      if (row.lane() != null) {
        lanes.paint(row.lane(), model.topOf(row));
      }
    }
    Overlay overlay = new Overlay(lanes, model, getHeight() - RULER_PIXELS);
    ScheduleDivergenceMark.of(inspection).ifPresent(overlay::parting);
    overlay.playhead();
    if (event != null) {
      overlay.selection(event, FrameLink.of(inspection, event));
    }
    ruler(graphics, colours, ticks);
    overlay.playheadHandle();
  }

  private void backdrop(
      GraphicsContext graphics, Palette colours, Rows.Row row, @Nullable EventRef event) {
    double top = model.topOf(row);
    Lane lane = row.lane();
    if (lane == null || (event != null && event.lane().isSameAs(lane))) {
      graphics.setFill(
          lane == null
              ? colours.subtle()
              : colours.background().interpolate(colours.accent(), 0.07));
      graphics.fillRect(0, top, getWidth(), row.heightPixels());
    }
    graphics.setFill(colours.background().interpolate(colours.border(), 0.6));
    graphics.fillRect(0, top + row.heightPixels() - 1, getWidth(), 1);
  }

  /** Step boundaries once they can be told apart, and until then the ruler's ticks. */
  private void grid(
      GraphicsContext graphics, Palette colours, List<Ruler.Tick> ticks, Steps steps) {
    TimeAxis axis = model.axis();
    int from = steps.firstAtOrAfter(axis.timeAt(0));
    int to = steps.firstAtOrAfter(axis.timeAt(getWidth()));
    if (to == from || to - from > getWidth() / LEAST_STEP_PIXELS) {
      graphics.setFill(colours.background().interpolate(colours.border(), 0.45));
      ticks.forEach(tick -> graphics.fillRect(Math.floor(tick.x()), 0, 1, getHeight()));
      return;
    }
    graphics.setFont(Typeface.SMALL.font());
    List<Rows.Row> headings =
        model.visibleRows().stream().filter(row -> row.lane() == null).limit(1).toList();
    double labelledTo = 0;
    for (int index = from; index < to; index++) {
      double x = Math.floor(axis.xOf(steps.timeNs(index)));
      graphics.setFill(colours.border());
      graphics.fillRect(x, 0, 1, getHeight());
      if (!headings.isEmpty() && x >= labelledTo && to - from <= getWidth() / 60) {
        String label = "step " + steps.step(index);
        graphics.setFill(colours.mutedText());
        graphics.fillText(
            label, x + 4, model.topOf(headings.getFirst()) + Rows.HEADING_PIXELS / 2.0);
        labelledTo = x + 8 + Typeface.SMALL.width(label);
      }
    }
  }

  private void ruler(GraphicsContext graphics, Palette colours, List<Ruler.Tick> ticks) {
    graphics.setFill(colours.subtle());
    graphics.fillRect(0, -RULER_PIXELS, getWidth(), RULER_PIXELS);
    graphics.setFill(colours.border());
    graphics.fillRect(0, -1, getWidth(), 1);
    ticks.forEach(
        tick -> graphics.fillRect(Math.floor(tick.x()), -RULER_PIXELS + 6, 1, RULER_PIXELS - 6));
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.mutedText());
    double labelPixels = ticks.isEmpty() ? 0 : 8 + Typeface.SMALL.width(ticks.getLast().label());
    ticks.stream()
        .filter(tick -> tick.x() + labelPixels < getWidth())
        .forEach(
            tick -> graphics.fillText(tick.label(), Math.floor(tick.x()) + 5, -RULER_PIXELS / 2.0));
  }
}
