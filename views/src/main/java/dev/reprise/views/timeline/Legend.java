package dev.reprise.views.timeline;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.views.model.Inspection;
import dev.reprise.views.model.Mark;
import dev.reprise.views.model.TopicLane;
import dev.reprise.views.theme.Glyphs;
import dev.reprise.views.theme.PaintedPane;
import dev.reprise.views.theme.Palette;
import dev.reprise.views.theme.Typeface;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.GraphicsContext;

/** Names the colours and the shapes that are in use, as many as fit, the shapes first. */
final class Legend extends PaintedPane {
  private final Inspection inspection;

  Legend(Inspection inspection, ObservableValue<Palette> palette) {
    super(palette);
    this.inspection = inspection;
    setMinWidth(0);
    setPrefWidth(0);
    repaintOn(inspection.lanesProperty(), inspection.findingsProperty());
  }

  @Override
  protected void paint(GraphicsContext graphics, Palette colours) {
    double y = Math.floor(getHeight() / 2);
    graphics.setFont(Typeface.SMALL.font());
    Map<String, DoubleConsumer> entries = new LinkedHashMap<>();
    for (Mark mark : Mark.values()) {
      if (inspection.lanes().stream().anyMatch(lane -> lane.has(mark))) {
        entries.put(inspection.nameOf(mark), x -> Glyphs.draw(graphics, colours, mark, x, y));
      }
    }
    for (Side side : inspection.candidate() == null ? List.<Side>of() : List.of(Side.values())) {
      entries.put(
          Inspection.nameOf(side),
          x -> {
            graphics.setFill(colours.of(side));
            graphics.fillRect(x - 5, side == Side.BASELINE ? y - 6 : y + 1, 10, 5);
          });
    }
    if (inspection.lanes().stream()
        .anyMatch(
            lane ->
                lane instanceof TopicLane topic
                    && topic.gapIn(Side.BASELINE, 0, Integer.MAX_VALUE))) {
      entries.put("gap", x -> Glyphs.gap(graphics, colours, x - 8, y - 4, 15, 9));
    }
    double x = 14;
    for (Map.Entry<String, DoubleConsumer> entry : entries.entrySet()) {
      double right = x + 10 + Typeface.SMALL.width(entry.getKey());
      if (right > getWidth()) {
        return;
      }
      entry.getValue().accept(x);
      graphics.setFill(colours.mutedText());
      graphics.fillText(entry.getKey(), x + 10, y);
      x = Math.rint(right + 16);
    }
  }
}
