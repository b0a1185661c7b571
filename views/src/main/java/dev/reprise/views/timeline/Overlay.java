package dev.reprise.views.timeline;

import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.views.model.EventRef;
import dev.reprise.views.model.FrameLink;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.NodeLane;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;

/** What is drawn over the lanes: playhead, selection, arrows and where the schedules diverge. */
record Overlay(LanePainter lanes, TimelineViewModel model, double heightPixels) {
  /** Ends that lie far out of view are pulled in, or a dashed curve would take for ever. */
  private static final int OUTSIDE_PIXELS = 200;

  private static final int BOW_PIXELS = 34;

  void playhead() {
    lanes.graphics().setFill(lanes.palette().accent());
    lanes.graphics().fillRect(x(model.playhead().timeNs()), 0, 1, heightPixels);
  }

  void playheadHandle() {
    double x = x(model.playhead().timeNs()) + 0.5;
    lanes.graphics().setFill(lanes.palette().accent());
    lanes.graphics().fillPolygon(new double[] {x - 5, x + 5, x}, new double[] {-6, -6, 1}, 3);
  }

  void selection(EventRef event, List<FrameLink> arrows) {
    GraphicsContext graphics = lanes.graphics();
    double x = x(event.timeNs());
    double top = model.topOf(event.lane());
    Mark mark = event.mark();
    if (mark != null) {
      Glyphs.draw(
          graphics,
          lanes.palette(),
          mark,
          x + 0.5,
          event.lane() instanceof NodeLane ? y(event) : top + Rows.LANE_PIXELS / 2.0);
    }
    graphics.setStroke(lanes.palette().accent());
    graphics.setLineWidth(2);
    graphics.strokeRoundRect(x - 7.5, top + 1, 16, Rows.LANE_PIXELS - 3, 6, 6);
    for (FrameLink arrow : arrows) {
      if (arrow.written()) {
        arrow(event, arrow.frame(), 1, false);
      } else {
        arrow(arrow.frame(), event, -1, arrow.held());
      }
    }
  }

  void parting(ScheduleDivergenceMark parting) {
    GraphicsContext graphics = lanes.graphics();
    Palette colours = lanes.palette();
    double x = x(parting.timeNs());
    graphics.setFill(colours.cause());
    for (int y = 0; y < heightPixels; y += 7) {
      graphics.fillRect(x - 1, y, 3, 4);
    }
    graphics.setStroke(colours.cause());
    graphics.setLineWidth(1.5);
    parting
        .fires()
        .forEach(fire -> graphics.strokeRoundRect(x(fire.timeNs()) - 7, y(fire) - 6, 15, 12, 4, 4));
    if (x < 0 || x > lanes.widthPixels()) {
      return;
    }
    String label =
        (parting.fires().getFirst().lane() instanceof NodeLane node
                    && node.words() == Vocabulary.PROCESS
                ? "inputs differ at step "
                : "schedules diverge at step ")
            + parting.step();
    double width = Math.ceil(Typeface.SMALL.width(label)) + 10;
    double left = x + 4 + width < lanes.widthPixels() ? x + 4 : x - 3 - width;
    graphics.setFill(colours.cause());
    graphics.fillRoundRect(left, 1, width, 15, 4, 4);
    graphics.setFont(Typeface.SMALL.font());
    graphics.setFill(colours.background());
    graphics.fillText(label, left + 5, 8.5);
  }

  /** Reads bow to the left and writes to the right, since in one step all share an x. */
  private void arrow(EventRef from, EventRef to, int bow, boolean dashed) {
    GraphicsContext graphics = lanes.graphics();
    double fromX = x(from.timeNs());
    double tipX = x(to.timeNs()) + (bow < 0 ? -8 : 4);
    double toY = y(to);
    boolean sameColumn = Math.abs(fromX - tipX) < BOW_PIXELS;
    graphics.setStroke(lanes.palette().text());
    graphics.setFill(lanes.palette().text());
    graphics.setLineWidth(1.25);
    graphics.setLineDashes(dashed ? new double[] {3, 4} : new double[0]);
    graphics.beginPath();
    graphics.moveTo(fromX + (bow > 0 ? 9 : 0), y(from));
    graphics.bezierCurveTo(
        fromX + (sameColumn ? bow : 1) * BOW_PIXELS,
        y(from),
        tipX + bow * BOW_PIXELS,
        toY,
        tipX + bow * 5,
        toY);
    graphics.stroke();
    graphics.setLineDashes();
    graphics.fillPolygon(
        new double[] {tipX, tipX + bow * 7, tipX + bow * 7},
        new double[] {toY, toY - 3.5, toY + 3.5},
        3);
    if (bow < 0) {
      graphics.fillOval(fromX - 2, y(from) - 2.5, 5, 5);
    }
  }

  private double x(long timeNs) {
    return Math.clamp(
        Math.floor(model.axis().xOf(timeNs)),
        -OUTSIDE_PIXELS,
        lanes.widthPixels() + OUTSIDE_PIXELS);
  }

  private double y(EventRef event) {
    return Math.clamp(
        lanes.bandMiddle(event.side(), model.topOf(event.lane())),
        -OUTSIDE_PIXELS,
        Math.max(0, heightPixels) + OUTSIDE_PIXELS);
  }
}
