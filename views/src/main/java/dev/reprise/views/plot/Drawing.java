package dev.reprise.views.plot;

import dev.reprise.views.theme.Palette;
import java.util.Optional;
import javafx.scene.canvas.GraphicsContext;

/** A chart laid out for one size. Pixels count from the right of the value labels. */
sealed interface Drawing permits StripsDrawing, XyDrawing {
  int LABEL_PIXELS = 64;
  int RULER_PIXELS = 16;

  void paint(GraphicsContext graphics, Palette colours);

  /** What a click there means. */
  Optional<Sample> at(double x, double y);
}
