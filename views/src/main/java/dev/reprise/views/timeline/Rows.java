package dev.reprise.views.timeline;

import dev.reprise.engine.recording.trace.Vocabulary;
import dev.reprise.views.model.Lane;
import dev.reprise.views.model.NodeLane;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lanes from top to bottom, with a heading over each group where there are nodes. */
final class Rows {
  static final int LANE_PIXELS = 24;
  static final int HEADING_PIXELS = 17;

  /**
   * @param lane null for a heading
   */
  record Row(int top, String title, @Nullable Lane lane) {
    int heightPixels() {
      return lane == null ? HEADING_PIXELS : LANE_PIXELS;
    }
  }

  private final List<Row> rows = new ArrayList<>();

  Rows(List<Lane> lanes) {
    boolean grouped = lanes.stream().anyMatch(NodeLane.class::isInstance);
    boolean ranked =
        lanes.stream().anyMatch(lane -> lane instanceof NodeLane node && node.rank() > 0);
    String current = "";
    for (Lane lane : lanes) {
      String group =
          lane instanceof NodeLane node
              ? (ranked ? "Rank " + node.rank() : node.words().nodes)
                  + (node.words() == Vocabulary.GRAPH ? " · level " + node.level() : "")
              : "Topics";
      if (grouped && !group.equals(current)) {
        rows.add(new Row(heightPixels(), group, null));
        current = group;
      }
      rows.add(new Row(heightPixels(), lane.name(), lane));
    }
  }

  int heightPixels() {
    return rows.isEmpty() ? 0 : rows.getLast().top() + rows.getLast().heightPixels();
  }

  List<Row> between(double top, double bottom) {
    return rows.stream()
        .filter(row -> row.top() < bottom && row.top() + row.heightPixels() > top)
        .toList();
  }

  /** -1 for a lane that is not here. */
  int topOf(Lane lane) {
    return rows.stream()
        .filter(row -> row.lane() != null && lane.isSameAs(row.lane()))
        .mapToInt(Row::top)
        .findFirst()
        .orElse(-1);
  }
}
