package dev.reprise.engine.meaning;

import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An image that is read a pixel at a time, straight from its frame.
 *
 * @param channels how many samples each pixel stores
 * @param peak the greatest value that a sample can hold; NaN for floating-point samples
 * @param colours opaque ARGB by x and y; null where the samples have no fixed white, and are
 *     stretched by {@link #palette}
 */
public record Raster(
    int width,
    int height,
    String encoding,
    int channels,
    double peak,
    Samples samples,
    @Nullable IntBinaryOperator colours) {
  private static final int MAX_SIDE_PIXELS = 1 << 15;
  public static final int MAX_PIXELS = 1 << 25;

  /** The stored values, so that a difference too small to see is still found. */
  public interface Samples {
    double at(int x, int y, int channel);

    /** Fills the array with one channel of one row. */
    default void row(int y, int channel, float[] into) {
      for (int x = 0; x < into.length; x++) {
        into[x] = (float) at(x, y, channel);
      }
    }
  }

  /**
   * Reads a raw or a compressed image.
   *
   * @throws UnreadableException if it is damaged, too large, or in an unknown encoding
   */
  public static Raster read(MessageFields image) {
    if (VideoPacket.isOne(image)) {
      throw new UnreadableException(
          "This is a frame of "
              + VideoPacket.read(image).codec().title()
              + " video, which has no pixels without the frames before it.");
    }
    return image.has("encoding") ? RawImages.read(image) : CompressedImages.read(image);
  }

  /**
   * The colours of each image. Those without a fixed white share one scale, so that equal values
   * look equal.
   */
  public static Function<Raster, IntBinaryOperator> palette(Collection<Raster> rasters) {
    DoubleSummaryStatistics range = new DoubleSummaryStatistics();
    for (Raster raster : rasters) {
      for (int y = 0; raster.colours() == null && y < raster.height(); y++) {
        for (int x = 0; x < raster.width(); x++) {
          for (int channel = 0; channel < Math.min(3, raster.channels()); channel++) {
            double value = raster.samples().at(x, y, channel);
            if (Double.isFinite(value)) {
              range.accept(value);
            }
          }
        }
      }
    }
    double black = Math.min(0, range.getMin());
    double scale = 255 / (range.getMax() - black);
    return raster ->
        Objects.requireNonNullElseGet(
            raster.colours(), () -> colours(raster.samples(), raster.channels(), black, scale));
  }

  /** Two channels are shown as red and green. More are taken as OpenCV stores them, blue first. */
  static IntBinaryOperator colours(Samples samples, int channels, double black, double scale) {
    if (channels == 1 && !(samples instanceof Bayer)) {
      return (x, y) -> grey((samples.at(x, y, 0) - black) * scale);
    }
    Samples rgb =
        samples instanceof Bayer mosaic
            ? mosaic::colour
            : channels == 2
                ? (x, y, colour) -> colour < 2 ? samples.at(x, y, colour) : black
                : (x, y, colour) -> samples.at(x, y, 2 - colour);
    return (x, y) ->
        rgb(
            (rgb.at(x, y, 0) - black) * scale,
            (rgb.at(x, y, 1) - black) * scale,
            (rgb.at(x, y, 2) - black) * scale);
  }

  /** ITU-R BT.601, full range. */
  static int yuv(double luma, double storedU, double storedV) {
    double u = storedU - 128;
    double v = storedV - 128;
    return rgb(luma + 1.402 * v, luma - 0.344136 * u - 0.714136 * v, luma + 1.772 * u);
  }

  /** Whether each sample has a partner in the other image, whatever the encodings are called. */
  public boolean hasSameLayout(Raster other) {
    return width == other.width
        && height == other.height
        && channels == other.channels
        && Double.compare(peak, other.peak) == 0;
  }

  /** The samples are counted by row, then by column, then by channel. */
  public double sample(int index) {
    int pixel = index / channels;
    return samples.at(pixel % width, pixel / width, index % channels);
  }

  public boolean hasSamePixels(Raster other) {
    return hasSameLayout(other)
        && IntStream.range(0, sampleCount()).allMatch(i -> sample(i) == other.sample(i));
  }

  public int sampleCount() {
    return width * height * channels;
  }

  public boolean liesOver(Raster other) {
    return width == other.width
        && height == other.height
        && encoding.equals(other.encoding)
        && channels == other.channels;
  }

  /**
   * @throws UnreadableException if an image of this size is empty or too large
   */
  public static void requireReadable(long width, long height) {
    if (width <= 0 || height <= 0) {
      throw new UnreadableException(
          String.format(Locale.ROOT, "The image is empty: %d × %d pixels.", width, height));
    }
    if (width > MAX_SIDE_PIXELS || height > MAX_SIDE_PIXELS || width * height > MAX_PIXELS) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "The image claims %,d × %,d pixels; the limit is %,d in all and %,d a side.",
              width,
              height,
              MAX_PIXELS,
              MAX_SIDE_PIXELS));
    }
  }

  public static int rgb(double red, double green, double blue) {
    return 0xff000000 | level(red) << 16 | level(green) << 8 | level(blue);
  }

  public static int grey(double level) {
    return rgb(level, level, level);
  }

  public String describe() {
    return width + " × " + height + " " + encoding;
  }

  private static int level(double value) {
    return Math.clamp(Math.round(value), 0, 255);
  }
}
