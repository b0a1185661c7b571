package dev.reprise.views.picture;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Box;
import dev.reprise.engine.inspect.picture.Points;
import dev.reprise.engine.meaning.Raster;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * What is drawn for a selection. Making one takes a pass over its frames, so not on the UI thread.
 */
sealed interface Picture {
  String caption();

  /** What the fitted view holds: pixels, or metres with y down the screen. */
  Rectangle2D extent();

  /** Why there is nothing to draw. */
  record Explanation(String caption) implements Picture {
    @Override
    public Rectangle2D extent() {
      return new Rectangle2D(0, 0, 1, 1);
    }
  }

  /**
   * @param bitmaps none where detections have no image to lie on
   */
  record Images(
      Map<Side, Bitmap> bitmaps,
      @Nullable ImageDifference difference,
      Map<Side, List<Box>> boxes,
      Rectangle2D extent,
      String caption)
      implements Picture {
    static Images of(Map<Side, Raster> rasters, Map<Side, List<Box>> boxes, String note) {
      Raster baseline = rasters.get(Side.BASELINE);
      Raster candidate = rasters.get(Side.CANDIDATE);
      ImageDifference difference =
          baseline == null || candidate == null ? null : ImageDifference.of(baseline, candidate);
      List<Box> unplaced =
          rasters.isEmpty()
              ? boxes.values().stream().flatMap(List::stream).filter(Box::isFinite).toList()
              : List.of();
      double width =
          DoubleStream.concat(
                  rasters.values().stream().mapToDouble(Raster::width),
                  unplaced.stream().mapToDouble(box -> box.centreX() + box.width()))
              .reduce(1, Math::max);
      double height =
          DoubleStream.concat(
                  rasters.values().stream().mapToDouble(Raster::height),
                  unplaced.stream().mapToDouble(box -> box.centreY() + box.height()))
              .reduce(1, Math::max);
      String caption =
          Phrases.join(
              " · ",
              rasters.values().stream().findFirst().map(Raster::describe).orElse(""),
              difference == null ? "" : difference.summary(),
              note);
      return new Images(
          Bitmap.of(rasters), difference, boxes, new Rectangle2D(0, 0, width, height), caption);
    }
  }

  record FromAbove(Map<Side, Points> points, Rectangle2D extent, String caption)
      implements Picture {
    /**
     * The extent is in whole metres and holds the origin, so that it seldom changes in playback.
     */
    static FromAbove of(Map<Side, Points> points) {
      double minX = -1;
      double maxX = 1;
      double minY = -1;
      double maxY = 1;
      for (Points run : points.values()) {
        for (int i = 0; i < run.size(); i++) {
          if (run.isThere(i)) {
            minX = Math.min(minX, Math.floor(-run.leftMetres(i)));
            maxX = Math.max(maxX, Math.ceil(-run.leftMetres(i)));
            minY = Math.min(minY, Math.floor(-run.forwardMetres(i)));
            maxY = Math.max(maxY, Math.ceil(-run.forwardMetres(i)));
          }
        }
      }
      Points first = points.values().iterator().next();
      String caption =
          String.format(
              Locale.ROOT,
              "%,d of %,d points valid",
              IntStream.range(0, first.size()).filter(first::isThere).count(),
              first.size());
      if (points.size() > 1) {
        caption +=
            String.format(
                Locale.ROOT,
                " · %,d moved in x or y",
                first.movedFrom(requireNonNull(points.get(Side.CANDIDATE))));
      }
      return new FromAbove(points, new Rectangle2D(minX, minY, maxX - minX, maxY - minY), caption);
    }
  }
}
