package dev.reprise.views.timeline;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;

/**
 * The whole run in one strip, with its marks and a box that shows the part in view and drags it.
 */
final class Overview extends PaintedPane {
  static final int HEIGHT_PIXELS = 20;
  private static final int COLUMN_PIXELS = 3;
  private static final int GLYPH_PIXELS = 14;
  private static final int LEAST_WINDOW_PIXELS = 6;

  private final Inspection inspection;
  private final TimelineViewModel model;

  /** A node of its own, so that panning does not repaint the strip. */
  private final Region viewport = new Region();

  private double grabbedPixels;
  private long[] counts = new long[0];

  Overview(Inspection inspection, TimelineViewModel model, ObservableValue<Palette> palette) {
    super(palette);
    this.inspection = inspection;
    this.model = model;
    setId("overview");
    setAccessibleText("Overview of the run");
    setMinHeight(HEIGHT_PIXELS);
    setPrefHeight(HEIGHT_PIXELS);
    viewport.setManaged(false);
    viewport.getStyleClass().add("overview-viewport");
    getChildren().add(viewport);
    inspection.lanesProperty().addListener((_, _, _) -> counts = new long[0]);
    repaintOn(inspection.lanesProperty(), inspection.findingsProperty());
    model.axisProperty().addListener((_, _, _) -> placeViewport());
    setOnMousePressed(
        event -> {
          double fromMiddle = event.getX() - viewport.getLayoutX() - viewport.getWidth() / 2;
          grabbedPixels =
              Math.abs(fromMiddle) <= viewport.getWidth() / 2
                  ? event.getX() - whole().xOf(model.axis().timeAt(model.widthPixels() / 2))
                  : 0;
          if (grabbedPixels == 0) {
            model.centreOn(whole().timeAt(event.getX()));
          }
        });
    setOnMouseDragged(
        event ->
            model.centreOn(
                whole().timeAt(Math.clamp(event.getX() - grabbedPixels, 0, getWidth()))));
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    placeViewport();
    int columns = (int) getWidth() / COLUMN_PIXELS;
    if (columns < 1) {
      return;
    }
    TimeAxis coarse = whole().zoomed(1.0 / COLUMN_PIXELS, 0);
    if (counts.length != columns) {
      count(coarse, columns);
    }
    double fullest = Math.max(1, Arrays.stream(counts).max().orElse(1));
    graphics.setFill(colours.background().interpolate(colours.baseline(), 0.3));
    for (int column = 0; column < columns; column++) {
      double height = Math.ceil((HEIGHT_PIXELS - 6) * counts[column] / fullest);
      graphics.fillRect(column * COLUMN_PIXELS, HEIGHT_PIXELS - 1 - height, COLUMN_PIXELS, height);
    }
    graphics.setFill(colours.border());
    graphics.fillRect(0, HEIGHT_PIXELS - 1, getWidth(), 1);
    marks(graphics, colours, worst(coarse, columns));
  }

  private void count(TimeAxis coarse, int columns) {
    counts = new long[columns];
    for (Lane lane : inspection.lanes()) {
      int[] edges = Columns.edges(lane.events(Side.BASELINE), coarse, columns);
      Arrays.setAll(counts, column -> counts[column] + edges[column + 1] - edges[column]);
    }
  }

  private Map<Mark, BitSet> worst(TimeAxis coarse, int columns) {
    Map<Mark, BitSet> marked = new EnumMap<>(Mark.class);
    for (Lane lane : inspection.lanes()) {
      for (Side side : lane.mark() == null ? List.<Side>of() : List.of(Side.values())) {
        int[] edges = Columns.edges(lane.events(side), coarse, columns);
        for (int column = 0; column < columns; column++) {
          Mark mark = lane.markIn(side, edges[column], edges[column + 1]);
          if (mark != null) {
            marked.computeIfAbsent(mark, _ -> new BitSet()).set(column);
          }
        }
      }
    }
    return marked;
  }

  /** A bar under each stretch and a glyph at its start, the worst on top. */
  private static void marks(GraphicsContext graphics, Palette colours, Map<Mark, BitSet> marked) {
    for (Mark mark : List.copyOf(marked.keySet()).reversed()) {
      int previous = -GLYPH_PIXELS;
      for (int column : requireNonNull(marked.get(mark)).stream().toArray()) {
        int x = column * COLUMN_PIXELS;
        graphics.setFill(colours.of(mark));
        graphics.fillRect(x, HEIGHT_PIXELS - 5, COLUMN_PIXELS, 4);
        if (x - previous >= GLYPH_PIXELS) {
          Glyphs.draw(graphics, colours, mark, x + 1.5, 8);
        }
        previous = x;
      }
    }
  }

  private TimeAxis whole() {
    return TimeAxis.fitting(model.span().startNs(), model.span().endNs(), getWidth());
  }

  private void placeViewport() {
    double room = Math.max(LEAST_WINDOW_PIXELS, getWidth());
    double left = Math.clamp(whole().xOf(model.axis().timeAt(0)), 0, room - LEAST_WINDOW_PIXELS);
    double right =
        Math.clamp(
            whole().xOf(model.axis().timeAt(model.widthPixels())),
            left + LEAST_WINDOW_PIXELS,
            room + 1);
    viewport.setVisible(inspection.baseline() != null);
    viewport.resizeRelocate(
        Math.floor(left), 0, Math.floor(Math.min(room, right) - left), HEIGHT_PIXELS - 1);
  }
}
