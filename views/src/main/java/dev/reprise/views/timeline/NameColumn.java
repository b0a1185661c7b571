package dev.reprise.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Printable;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.HashMap;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;

/** The clock, the headings and the lanes' names. Panning and zooming do not repaint it. */
final class NameColumn extends PaintedPane {
  static final int WIDTH_PIXELS = 240;
  static final int TOP_PIXELS = Overview.HEIGHT_PIXELS + TimelineCanvas.RULER_PIXELS;

  private final Inspection inspection;
  private final TimelineViewModel model;
  private final Captions captions;

  /** Measuring text costs more than drawing a lane. */
  private final Map<String, String> fittedNames = new HashMap<>();

  NameColumn(Inspection inspection, TimelineViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.inspection = inspection;
    this.model = model;
    captions = new Captions(inspection, model);
    setMinWidth(WIDTH_PIXELS);
    setPrefWidth(WIDTH_PIXELS);
    inspection.lanesProperty().addListener((_, _, _) -> fittedNames.clear());
    repaintOn(
        inspection.lanesProperty(),
        inspection.findingsProperty(),
        inspection.selection().eventProperty().map(event -> requireNonNull(event).lane()),
        model.scrollPixelsProperty(),
        model.maxScrollPixelsProperty());
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    if (inspection.baseline() == null) {
      return;
    }
    graphics.setFill(colours.subtle());
    graphics.fillRect(0, 0, getWidth(), getHeight());
    for (Rows.Row row :
        model
            .rows()
            .between(
                model.scrollPixelsProperty().get(),
                model.scrollPixelsProperty().get() + getHeight())) {
      double top = TOP_PIXELS + model.topOf(row);
      graphics.setFill(colours.background().interpolate(colours.border(), 0.6));
      graphics.fillRect(0, top + row.heightPixels() - 1, getWidth(), 1);
      if (row.lane() == null) {
        graphics.setFont(Typeface.SMALL.font());
        graphics.setFill(colours.mutedText());
        graphics.fillText(row.title(), 8, top + Rows.HEADING_PIXELS / 2.0);
      } else {
        name(graphics, colours, row.lane(), top + Rows.LANE_PIXELS / 2.0);
      }
    }
    graphics.setFill(colours.subtle());
    graphics.fillRect(0, 0, getWidth(), TOP_PIXELS);
    graphics.setFill(colours.border());
    graphics.fillRect(0, TOP_PIXELS - 1, getWidth(), 1);
    graphics.fillRect(getWidth() - 1, 0, 1, getHeight());
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.mutedText());
    graphics.fillText(captions.offset(), 8, Overview.HEIGHT_PIXELS / 2.0 + 2, WIDTH_PIXELS - 12);
    graphics.fillText(
        captions.clock(), 8, TOP_PIXELS - TimelineCanvas.RULER_PIXELS / 2.0, WIDTH_PIXELS - 12);
  }

  private void name(GraphicsContext graphics, Palette colours, Lane lane, double middle) {
    String loss = captions.loss(lane);
    double lossPixels = loss.isEmpty() ? 0 : Typeface.SMALL.width(loss) + 6;
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.cause());
    graphics.fillText(loss, WIDTH_PIXELS - 16 - lossPixels, middle);
    EventRef event = inspection.selection().event();
    graphics.setFont(Typeface.PLAIN.font());
    graphics.setFill(
        event != null && event.lane().isSameAs(lane) ? colours.accent() : colours.text());
    graphics.fillText(
        fittedNames.computeIfAbsent(
            lane.name(),
            name -> Typeface.PLAIN.fit(Printable.line(name), WIDTH_PIXELS - 38 - lossPixels)),
        14,
        middle);
    Mark mark = lane.mark();
    if (mark != null) {
      Glyphs.draw(graphics, colours, mark, WIDTH_PIXELS - 12, middle);
    }
  }
}
