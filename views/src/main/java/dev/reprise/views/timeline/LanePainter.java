package dev.reprise.views.timeline;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.recording.index.Events;
import dev.reprise.engine.recording.index.NodeFires;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.model.RateChange;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.Arrays;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws one lane's events and marks. The work depends on the width, not on how many there are. */
record LanePainter(
    GraphicsContext graphics, Palette palette, TimeAxis axis, int widthPixels, boolean compared) {
  private static final int GLYPH_SPACING_PIXELS = 48;
  private static final int GLYPH_PIXELS = 22;
  private static final int DENSITY_LEVELS = 6;
  private static final int SMOOTHING_PIXELS = 8;

  /**
   * Events that are no further apart are drawn as a band. Single ticks would only show as stripes,
   * and each costs the software renderer as much as a whole band.
   */
  private static final int JOINED_PIXELS = 6;

  void paint(Lane lane, double top) {
    int[] baseline = Columns.forDrawing(lane, Side.BASELINE, axis, widthPixels);
    int[] candidate = Columns.forDrawing(lane, Side.CANDIDATE, axis, widthPixels);
    events(lane, Side.BASELINE, baseline, top);
    events(lane, Side.CANDIDATE, candidate, top);
    if (lane instanceof TopicLane topic) {
      gaps(topic, Side.BASELINE, baseline, top);
      gaps(topic, Side.CANDIDATE, candidate, top);
    }
    if (lane.mark() != null) {
      double middle = top + Rows.LANE_PIXELS / 2.0;
      boolean ofNode = lane instanceof NodeLane;
      glyphs(lane, Side.CANDIDATE, candidate, ofNode ? bandMiddle(Side.CANDIDATE, top) : middle);
      glyphs(lane, Side.BASELINE, baseline, ofNode ? bandMiddle(Side.BASELINE, top) : middle);
    }
    RateChange rate = lane.rateChange();
    if (rate != null) {
      rate(lane, rate, top);
    }
  }

  /** The bands keep their runs' colours, which show both rates, and one label names them. */
  private void rate(Lane lane, RateChange rate, double top) {
    Events baseline = lane.events(Side.BASELINE);
    double fromX = axis.xOf(baseline.timeNs(Math.min(rate.fromIndex(), baseline.size() - 1)));
    String words = rate.describe();
    double width = Typeface.SMALL.width(words) + 30;
    double x = Math.rint(Math.max(fromX, widthPixels - width - 24));
    double middle = top + Rows.LANE_PIXELS / 2.0;
    graphics.setFill(palette.background());
    graphics.fillRoundRect(x, middle - 9, width, 17, 8, 8);
    graphics.setStroke(palette.of(Mark.RETIMED));
    graphics.strokeRoundRect(x + 0.5, middle - 8.5, width, 17, 8, 8);
    Glyphs.draw(graphics, palette, Mark.RETIMED, x + 12, middle);
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(palette.text());
    graphics.fillText(words, x + 24, middle);
  }

  double bandTop(Side side, double laneTop) {
    return laneTop + (!compared ? 5 : side == Side.BASELINE ? 3 : 12);
  }

  double bandHeight() {
    return compared ? 8 : 13;
  }

  double bandMiddle(Side side, double laneTop) {
    return bandTop(side, laneTop) + bandHeight() / 2;
  }

  /** Dots from frame to frame, or a notch under the band where the gap is too narrow for one. */
  private void gaps(TopicLane lane, Side side, int[] edges, double laneTop) {
    if (!lane.gapIn(side, Math.max(0, edges[0] - 1), edges[widthPixels])) {
      return;
    }
    Events frames = lane.events(side);
    double y = bandTop(side, laneTop);
    for (int x = 0; x <= widthPixels; x++) {
      int from = x == 0 ? Math.max(0, edges[0] - 1) : edges[x - 1];
      if (from == edges[x] || !lane.gapIn(side, from, edges[x])) {
        continue;
      }
      int last = edges[x] - 1;
      double left = x == 0 ? 0 : x + 1;
      double right =
          lane.gapIn(side, last, last + 1)
              ? Math.min(widthPixels, Math.floor(axis.xOf(frames.timeNs(last + 1))))
              : left;
      if (right - left > 3) {
        Glyphs.gap(graphics, palette, left, y, right - left, bandHeight());
      } else {
        graphics.setFill(palette.mutedText());
        graphics.fillRect(x, y + bandHeight() - 2, 1, 3);
      }
    }
  }

  /** Neighbouring columns that look the same become one rectangle. */
  private void events(Lane lane, Side side, int[] edges, double laneTop) {
    if (lane.events(side).size() == 0) {
      return;
    }
    double y = bandTop(side, laneTop);
    int fullest = 1;
    for (int x = 0; x < widthPixels; x++) {
      fullest = Math.max(fullest, around(edges, x));
    }
    NodeFires fires = lane instanceof NodeLane node ? node.fires(side) : null;
    if (fires != null) {
      graphics.setFill(palette.background().interpolate(palette.of(side), 0.3));
      durations(fires, lane.events(side), edges, y);
    }

    // Opaque, since the software renderer fills much faster than it blends.
    Color[] shades = new Color[DENSITY_LEVELS + 1];
    Arrays.setAll(
        shades,
        shade ->
            palette
                .background()
                .interpolate(
                    palette.of(side), 0.4 + (compared ? 0.25 : 0.45) * shade / DENSITY_LEVELS));
    boolean marked = lane.mark() != null;
    // With so few events, their count in a few columns only flickers.
    boolean sparse = fullest <= SMOOTHING_PIXELS;
    Color fill = null;
    int lastFilled = 0;
    int start = 0;
    int level = 0;
    Mark mark = null;
    for (int x = 0; x <= widthPixels; x++) {
      int count = x == widthPixels ? 0 : edges[x + 1] - edges[x];
      if (count == 0
          && x < widthPixels
          && level > 0
          && edges[Math.min(widthPixels, lastFilled + JOINED_PIXELS + 1)] > edges[x]) {
        continue;
      }
      lastFilled = count > 0 ? x : lastFilled;
      Mark markHere = count == 0 || !marked ? null : lane.markIn(side, edges[x], edges[x + 1]);
      markHere = markHere == Mark.RETIMED ? null : markHere;
      int levelHere =
          count == 0
              ? 0
              : markHere != null || sparse
                  ? DENSITY_LEVELS
                  : (int) Math.ceil(DENSITY_LEVELS * (double) around(edges, x) / fullest);
      if (levelHere != level || markHere != mark) {
        if (level > 0) {
          Color wanted = mark != null ? palette.of(mark) : shades[level];
          if (!wanted.equals(fill)) {
            fill = wanted;
            graphics.setFill(fill);
          }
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
      if (mark == null || (mark == Mark.RETIMED && (drawn == mark || side == Side.CANDIDATE))) {
        interrupted = true;
      } else if (x - drawnX >= (interrupted || mark != drawn ? GLYPH_PIXELS : GLYPH_SPACING_PIXELS)
          || drawn == null
          || gravity(mark) > gravity(drawn)) {
        Glyphs.draw(graphics, palette, mark, x + 0.5, y);
        drawn = mark;
        drawnX = x;
        interrupted = false;
      }
    }
  }

  private static int gravity(Mark mark) {
    if (mark == Mark.CAUSE) {
      return 2;
    }
    return mark.fails() ? 1 : 0;
  }
}
