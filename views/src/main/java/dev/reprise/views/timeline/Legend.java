package dev.reprise.views.timeline;

import dev.reprise.engine.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;

/** Says what the timeline's colours, shapes and keys are. */
final class Legend extends PaintedPane {
  private static final int HEIGHT_PIXELS = 24;
  private static final String KEYS =
      "W/S zoom · A/D pan · F fit · comma/period step · N divergence";

  private final Inspection inspection;

  Legend(Inspection inspection, ObservableValue<Palette> palette) {
    super(palette);
    this.inspection = inspection;
    setMinHeight(HEIGHT_PIXELS);
    setPrefHeight(HEIGHT_PIXELS);
    repaintOn(inspection.candidateProperty());
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    double y = HEIGHT_PIXELS / 2.0;
    graphics.setFill(colours.border());
    graphics.fillRect(0, 0, getWidth(), 1);
    graphics.setFont(Typeface.SMALL.font());
    double x = 14;
    if (inspection.candidate() != null) {
      for (Side side : Side.values()) {
        graphics.setFill(colours.of(side));
        graphics.fillRect(x - 5, y - 4, 10, 9);
        x = label(graphics, colours, side == Side.BASELINE ? "recorded" : "replayed", x);
      }
      for (Mark mark : Mark.values()) {
        Glyphs.draw(graphics, colours, mark, x, y);
        x = label(graphics, colours, mark.name().toLowerCase(Locale.ROOT), x);
      }
    }
    double keysX = getWidth() - Typeface.SMALL.width(KEYS) - 10;
    if (keysX > x) {
      graphics.setFill(colours.mutedText());
      graphics.fillText(KEYS, keysX, y);
    }
  }

  /** Returns where the next entry goes. */
  private static double label(GraphicsContext graphics, Palette colours, String text, double x) {
    graphics.setFill(colours.mutedText());
    graphics.fillText(text, x + 10, HEIGHT_PIXELS / 2.0);
    return Math.rint(x + Typeface.SMALL.width(text) + 30);
  }
}
