package dev.reprise.views.picture;

import dev.reprise.engine.compare.pair.Side;
import dev.reprise.engine.meaning.Raster;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/**
 * An image ready for the screen. A large one keeps every nth pixel, to fit in one texture.
 *
 * @param width of the whole image, as is the height
 */
record Bitmap(int width, int height, Image image) {
  private static final int MAX_SIDE_PIXELS = 2048;

  static Map<Side, Bitmap> of(Map<Side, Raster> rasters) {
    Function<Raster, IntBinaryOperator> palette = Raster.palette(rasters.values());
    Map<Side, Bitmap> bitmaps = new EnumMap<>(Side.class);
    rasters.forEach((side, raster) -> bitmaps.put(side, of(raster, palette.apply(raster))));
    return bitmaps;
  }

  /**
   * @param colours asked for the top left pixel of each square of {@link #stride} pixels
   */
  static Bitmap of(Raster raster, IntBinaryOperator colours) {
    int stride = stride(raster);
    int columns = Math.ceilDiv(raster.width(), stride);
    int rows = Math.ceilDiv(raster.height(), stride);
    WritableImage image = new WritableImage(columns, rows);
    int[] line = new int[columns];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        line[column] = colours.applyAsInt(column * stride, row * stride);
      }
      image
          .getPixelWriter()
          .setPixels(0, row, columns, 1, PixelFormat.getIntArgbPreInstance(), line, 0, columns);
    }
    return new Bitmap(raster.width(), raster.height(), image);
  }

  static int stride(Raster raster) {
    return Math.ceilDiv(Math.max(raster.width(), raster.height()), MAX_SIDE_PIXELS);
  }
}
