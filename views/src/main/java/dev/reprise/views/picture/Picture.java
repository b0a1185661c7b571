package dev.reprise.views.picture;

import dev.reprise.engine.base.text.Phrases;
import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.inspect.picture.Box;
import dev.reprise.engine.meaning.Raster;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import javafx.geometry.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * What is drawn for a selection. Making one takes a pass over its frames, so not on the UI thread.
 */
sealed interface Picture {
  String caption();

  /** What the fitted view holds: a rectangle of pixels. */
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
}
