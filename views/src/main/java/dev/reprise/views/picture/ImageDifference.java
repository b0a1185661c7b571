package dev.reprise.views.picture;

import dev.reprise.engine.inspect.picture.PixelDifference;
import dev.reprise.engine.meaning.Raster;
import javafx.geometry.Rectangle2D;
import org.jspecify.annotations.Nullable;

/**
 * Where two images differ: black where they are equal, and from red to yellow as they differ more.
 *
 * @param bitmap null where the images cannot be laid over one another
 * @param bounds around the differing pixels, so that a single one can be found
 */
record ImageDifference(@Nullable Bitmap bitmap, @Nullable Rectangle2D bounds, String summary) {
  static ImageDifference of(Raster baseline, Raster candidate) {
    if (!baseline.liesOver(candidate)) {
      return new ImageDifference(null, null, "cannot be subtracted from " + candidate.describe());
    }
    PixelDifference difference = PixelDifference.of(baseline, candidate, Bitmap.stride(baseline));
    int left = difference.xs().nextSetBit(0);
    int top = difference.ys().nextSetBit(0);
    return new ImageDifference(
        Bitmap.of(baseline, difference::colour),
        difference.pixels() == 0
            ? null
            : new Rectangle2D(
                left, top, difference.xs().length() - left, difference.ys().length() - top),
        difference.summary());
  }
}
