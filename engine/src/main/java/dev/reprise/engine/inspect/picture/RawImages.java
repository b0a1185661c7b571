package dev.reprise.engine.inspect.picture;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads sensor_msgs/Image and foxglove.RawImage. */
public final class RawImages {
  /**
   * @param order a letter for each stored channel; in a 4:2:2 pair of pixels, for each byte
   */
  private record Layout(Primitive sample, int channels, String order) {}

  private RawImages() {}

  public static Raster read(MessageFields image) {
    long width = image.whole("width");
    long height = image.whole("height");
    Raster.requireDrawable(width, height);
    String encoding = image.text("encoding");
    Layout layout = layout(encoding);
    int sampleBytes = layout.sample().sizeBytes();
    long rowBytes = width * layout.channels() * sampleBytes;
    long stepBytes = image.whole("step") == 0 ? rowBytes : image.whole("step");
    MemorySegment data = image.bytes("data");
    if (stepBytes < rowBytes) {
      throw new UndrawableException(
          String.format(
              Locale.ROOT,
              "A row of %d %s pixels takes %,d B, but step is %,d.",
              width,
              encoding,
              rowBytes,
              stepBytes));
    }
    if (data.byteSize() < rowBytes
        || (height > 1 && stepBytes > (data.byteSize() - rowBytes) / (height - 1))) {
      throw new UndrawableException(
          String.format(
              Locale.ROOT,
              "data has %,d B, too few for %d rows with a step of %,d B.",
              data.byteSize(),
              height,
              stepBytes));
    }
    ByteOrder order = image.order();
    Raster.Samples samples =
        (x, y, channel) ->
            Bits.toDouble(
                layout.sample(),
                Bits.read(
                    layout.sample(),
                    data,
                    y * stepBytes + ((long) x * layout.channels() + channel) * sampleBytes,
                    order));
    return new Raster(
        (int) width,
        (int) height,
        encoding,
        layout.channels(),
        samples,
        colours(layout, samples, (int) width));
  }

  private static Layout layout(String encoding) {
    return switch (encoding) {
      case "mono8", "8UC1" -> new Layout(Primitive.UINT8, 1, "");
      case "mono16", "16UC1" -> new Layout(Primitive.UINT16, 1, "");
      case "32FC1" -> new Layout(Primitive.FLOAT32, 1, "");
      case "rgb8" -> new Layout(Primitive.UINT8, 3, "rgb");
      // The name 8UC3 comes from OpenCV, which stores blue first.
      case "bgr8", "8UC3" -> new Layout(Primitive.UINT8, 3, "bgr");
      case "rgba8" -> new Layout(Primitive.UINT8, 4, "rgba");
      case "bgra8", "8UC4" -> new Layout(Primitive.UINT8, 4, "bgra");
      case "yuv422", "uyvy" -> new Layout(Primitive.UINT8, 2, "uyvy");
      case "yuv422_yuy2", "yuyv" -> new Layout(Primitive.UINT8, 2, "yuyv");
      case String bayer when bayer.matches("bayer_[rgb]{4}(8|16)") ->
          new Layout(bayer.endsWith("8") ? Primitive.UINT8 : Primitive.UINT16, 1, "");
      default ->
          throw new UndrawableException(
              String.format(
                  Locale.ROOT,
                  "The encoding \"%.40s\" cannot be drawn. Fields and Bytes still show the frame.",
                  encoding));
    };
  }

  private static @Nullable IntBinaryOperator colours(
      Layout layout, Raster.Samples samples, int width) {
    if (layout.channels() == 1) {
      return layout.sample() == Primitive.UINT8 ? (x, y) -> Raster.grey(samples.at(x, y, 0)) : null;
    }
    if (layout.channels() == 2) {
      int luma = layout.order().indexOf('y');
      return (x, y) ->
          yuv(
              samples.at(x, y, luma),
              samples.at(x & ~1, y, 1 - luma) - 128,
              (x | 1) < width ? samples.at(x | 1, y, 1 - luma) - 128 : 0);
    }
    int red = layout.order().indexOf('r');
    return (x, y) ->
        Raster.rgb(samples.at(x, y, red), samples.at(x, y, 1), samples.at(x, y, 2 - red));
  }

  /** ITU-R BT.601, full range. */
  private static int yuv(double luma, double u, double v) {
    return Raster.rgb(luma + 1.402 * v, luma - 0.344136 * u - 0.714136 * v, luma + 1.772 * u);
  }
}
