package dev.reprise.views.timeline;

import dev.reprise.engine.index.Events;
import dev.reprise.engine.index.NodeFires;
import dev.reprise.engine.pair.Side;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.Palette;
import javafx.scene.canvas.GraphicsContext;

/** Draws one lane's events and marks. The work depends on the width, not on how many there are. */
record LanePainter(
    GraphicsContext graphics, Palette palette, TimeAxis axis, int widthPixels, boolean compared) {
  private static final int GLYPH_SPACING_PIXELS = 48;
  private static final int GLYPH_PIXELS = 10;
  private static final int DENSITY_LEVELS = 6;
  private static final int SMOOTHING_PIXELS = 8;

  void paint(Lane lane, double top) {
    int[] recorded = Columns.edges(lane.events(Side.BASELINE), axis, widthPixels);
    int[] replayed = Columns.edges(lane.events(Side.CANDIDATE), axis, widthPixels);
    events(lane, Side.BASELINE, recorded, top);
    events(lane, Side.CANDIDATE, replayed, top);
    double middle = top + TimelineViewModel.LANE_PIXELS / 2.0;
    glyphs(lane, Side.CANDIDATE, replayed, middle);
    glyphs(lane, Side.BASELINE, recorded, middle);
  }

  double bandTop(Side side, double laneTop) {
    return laneTop + (!compared ? 7 : side == Side.BASELINE ? 5 : 16);
  }

  double bandHeight() {
    return compared ? 9 : 16;
  }

  /** Neighbouring columns that look the same become one rectangle. */
  private void events(Lane lane, Side side, int[] edges, double laneTop) {
    double y = bandTop(side, laneTop);
    int fullest = 1;
    for (int x = 0; x < widthPixels; x++) {
      fullest = Math.max(fullest, around(edges, x));
    }
    NodeFires fires = lane instanceof NodeLane node ? node.fires(side) : null;
    if (fires != null) {
      graphics.setFill(Palette.faded(palette.of(side), 0.4));
      durations(fires, lane.events(side), edges, y);
    }

    int start = 0;
    int level = 0;
    Mark mark = null;
    for (int x = 0; x <= widthPixels; x++) {
      int count = x == widthPixels ? 0 : edges[x + 1] - edges[x];
      if (count == 0 && x < widthPixels && level > 0 && isNarrowGap(edges, x)) {
        continue;
      }
      Mark markHere = count == 0 ? null : lane.markIn(side, edges[x], edges[x + 1]);
      int levelHere =
          count == 0
              ? 0
              : markHere != null
                  ? DENSITY_LEVELS
                  : (int) Math.ceil(DENSITY_LEVELS * (double) around(edges, x) / fullest);
      if (levelHere != level || markHere != mark) {
        if (level > 0) {
          graphics.setFill(
              mark != null
                  ? palette.of(mark)
                  : Palette.faded(palette.of(side), 0.4 + 0.55 * level / DENSITY_LEVELS));
          graphics.fillRect(start, y, Math.max(levelHere == 0 ? 2 : 1, x - start), bandHeight());
        }
        start = x;
        level = levelHere;
        mark = markHere;
      }
    }
  }

  /** Counted over several columns, or a steady rate would beat against the pixel grid. */
  private int around(int[] edges, int x) {
    int from = Math.max(0, Math.min(x - SMOOTHING_PIXELS / 2, widthPixels - SMOOTHING_PIXELS));
    return edges[Math.min(widthPixels, from + SMOOTHING_PIXELS)] - edges[from];
  }

  /** Whether this empty column is one of at most two in a row, which would only show as stripes. */
  private boolean isNarrowGap(int[] edges, int x) {
    return edges[Math.min(widthPixels, x + 2)] > edges[x]
        || (edges[x] > edges[x - 1] && edges[Math.min(widthPixels, x + 3)] > edges[x]);
  }

  /** Of each column's last fire, and of the one that began before the view. */
  private void durations(NodeFires fires, Events placed, int[] edges, double y) {
    for (int x = 0; x <= widthPixels; x++) {
      int last = edges[x] - 1;
      if (last >= 0 && (x == 0 || edges[x] > edges[x - 1])) {
        double left = axis.xOf(placed.timeNs(last));
        double right = Math.min(widthPixels, left + fires.durationNs(last) / axis.nsPerPixel());
        if (right - Math.max(0, left) > 2) {
          graphics.fillRect(Math.max(0, left), y, right - Math.max(0, left), bandHeight());
        }
      }
    }
  }

  /** One wherever marks start or change, and then at intervals, so that they never form a smear. */
  private void glyphs(Lane lane, Side side, int[] edges, double y) {
    int drawnX = -GLYPH_SPACING_PIXELS;
    Mark drawn = null;
    boolean interrupted = false;
    for (int x = 0; x < widthPixels; x++) {
      if (edges[x] == edges[x + 1]) {
        continue;
      }
      Mark mark = lane.markIn(side, edges[x], edges[x + 1]);
      if (mark == null) {
        interrupted = true;
      } else if (x - drawnX >= (interrupted || mark != drawn ? GLYPH_PIXELS : GLYPH_SPACING_PIXELS)
          || (mark == Mark.CAUSE && drawn != Mark.CAUSE)) {
        Glyphs.draw(graphics, palette, mark, x + 0.5, y);
        drawn = mark;
        drawnX = x;
        interrupted = false;
      }
    }
  }
}
