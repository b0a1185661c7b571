package dev.reprise.views.picture;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Points;
import dev.reprise.views.theme.Palette;
import java.util.BitSet;
import java.util.Map;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Draws points from above on a metre grid, with x up the screen and y to the left. */
record PointPainter(
    GraphicsContext graphics, Palette colours, Viewport viewport, Rectangle2D panel) {
  private static final int CELL_PIXELS = 2;
  private static final double LEAST_GRID_PIXELS = 16;

  /** One metre, or a power of ten of them where that would be too dense or too sparse. */
  double gridMetres() {
    return Math.pow(10, Math.ceil(Math.log10(LEAST_GRID_PIXELS / viewport.pixelsPerUnit())));
  }

  void grid() {
    Rectangle2D shown = viewport.shownIn(panel);
    double metres = gridMetres();
    graphics.setFill(Palette.faded(colours.border(), 0.7));
    for (int line = 0; line <= shown.getWidth() / metres; line++) {
      graphics.fillRect(
          Math.floor(viewport.xOf((Math.ceil(shown.getMinX() / metres) + line) * metres, panel)),
          panel.getMinY(),
          1,
          panel.getHeight());
    }
    for (int line = 0; line <= shown.getHeight() / metres; line++) {
      graphics.fillRect(
          panel.getMinX(),
          Math.floor(viewport.yOf((Math.ceil(shown.getMinY() / metres) + line) * metres, panel)),
          panel.getWidth(),
          1);
    }
    double x = viewport.xOf(0, panel);
    double y = viewport.yOf(0, panel);
    graphics.setFill(colours.text());
    graphics.fillPolygon(
        new double[] {x, x + 4, x, x - 4}, new double[] {y - 7, y + 5, y + 2, y + 5}, 4);
  }

  /** One mark for each small cell of the screen, so that the cost of drawing has a bound. */
  void points(Map<Side, Points> runs) {
    BitSet recorded = cells(runs.get(Side.BASELINE));
    BitSet replayed = cells(runs.get(Side.CANDIDATE));
    BitSet both = (BitSet) recorded.clone();
    both.and(replayed);
    recorded.andNot(both);
    replayed.andNot(both);
    marks(both, null);
    marks(recorded, Side.BASELINE);
    marks(replayed, Side.CANDIDATE);
  }

  /** A square for the baseline, a cross for the candidate, and a dot for both. */
  static void mark(
      GraphicsContext graphics, Palette colours, @Nullable Side side, double x, double y) {
    graphics.setFill(side == null ? colours.mutedText() : colours.of(side));
    switch (side) {
      case null -> graphics.fillRect(x - 1, y - 1, 2, 2);
      case BASELINE -> graphics.fillRect(x - 2, y - 2, 4, 4);
      case CANDIDATE -> {
        graphics.fillRect(x - 3, y, 7, 1);
        graphics.fillRect(x, y - 3, 1, 7);
      }
    }
  }

  private void marks(BitSet cells, @Nullable Side side) {
    int columns = columns();
    cells.stream()
        .forEach(
            cell -> {
              int row = cell / columns;
              mark(
                  graphics,
                  colours,
                  side,
                  panel.getMinX() + cell % columns * CELL_PIXELS + 1,
                  panel.getMinY() + row * CELL_PIXELS + 1);
            });
  }

  private BitSet cells(@Nullable Points points) {
    BitSet cells = new BitSet();
    int columns = columns();
    for (int i = 0; points != null && i < points.size(); i++) {
      double x = viewport.xOf(-points.leftMetres(i), panel) - panel.getMinX();
      double y = viewport.yOf(-points.forwardMetres(i), panel) - panel.getMinY();
      if (x >= 0 && x < panel.getWidth() && y >= 0 && y < panel.getHeight()) {
        cells.set((int) y / CELL_PIXELS * columns + (int) x / CELL_PIXELS);
      }
    }
    return cells;
  }

  private int columns() {
    return (int) panel.getWidth() / CELL_PIXELS + 1;
  }
}
