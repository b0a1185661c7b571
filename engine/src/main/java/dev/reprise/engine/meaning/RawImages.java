package dev.reprise.engine.meaning;

import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.Primitive;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads sensor_msgs/Image and foxglove.RawImage. */
public final class RawImages {
  /**
   * @param order a letter for each stored channel; in a 4:2:2 pair of pixels, for each byte
   */
  private record Layout(Primitive sample, int channels, String order) {}

  private static final Pattern OPENCV_TYPE =
      Pattern.compile("(8U|8S|16U|16S|32S|32F|64F)C([1-9]\\d?)?");
  private static final Map<String, Primitive> OPENCV_SAMPLES =
      Map.of(
          "8U",
          Primitive.UINT8,
          "8S",
          Primitive.INT8,
          "16U",
          Primitive.UINT16,
          "16S",
          Primitive.INT16,
          "32S",
          Primitive.INT32,
          "32F",
          Primitive.FLOAT32,
          "64F",
          Primitive.FLOAT64);

  private record StoredSamples(PackedField stored) implements Raster.Samples {
    @Override
    public double at(int x, int y, int channel) {
      return Bits.toDouble(
          stored.primitive(),
          Bits.read(
              stored.primitive(),
              stored.data().bytes(),
              byteOf(x, y, channel),
              stored.data().order()));
    }

    private int byteOf(int x, int y, int channel) {
      return y * stored.data().rowBytes()
          + x * stored.data().elementBytes()
          + channel * stored.primitive().sizeBytes();
    }
  }

  /** Most images have samples of one byte, and this reads those several times faster. */
  private record ByteSamples(MemorySegment bytes, int rowBytes, int channels)
      implements Raster.Samples {
    @Override
    public double at(int x, int y, int channel) {
      return bytes.get(ValueLayout.JAVA_BYTE, (long) y * rowBytes + (long) x * channels + channel)
          & 0xff;
    }

    @Override
    public void row(int y, int channel, float[] into) {
      byte[] row =
          bytes
              .asSlice((long) y * rowBytes, (long) into.length * channels)
              .toArray(ValueLayout.JAVA_BYTE);
      for (int x = 0; x < into.length; x++) {
        into[x] = row[x * channels + channel] & 0xff;
      }
    }
  }

  private RawImages() {}

  public static Raster read(MessageFields image) {
    return PlanarYuv.of(image.text("encoding"))
        .map(planes -> planes.read(image))
        .orElseGet(() -> interleaved(image));
  }

  private static Raster interleaved(MessageFields image) {
    PackedField stored = samples(image);
    Primitive type = stored.primitive();
    Raster.Samples plain =
        type == Primitive.UINT8
            ? new ByteSamples(stored.data().bytes(), stored.data().rowBytes(), stored.perElement())
            : new StoredSamples(stored);
    int width = stored.data().columns();
    String encoding = image.text("encoding");
    Raster.Samples samples = Bayer.over(plain, encoding, width, stored.data().rows());
    return new Raster(
        width,
        stored.data().rows(),
        encoding,
        stored.perElement(),
        type.isFloat() ? Double.NaN : Math.pow(2, type.sizeBytes() * Byte.SIZE) - 1,
        samples,
        colours(layout(encoding), samples, width));
  }

  /**
   * Every channel of every pixel, row by row.
   *
   * @throws UnreadableException if the encoding is unknown or planar, or the data is too short
   */
  public static PackedField samples(MessageFields image) {
    long width = image.whole("width");
    long height = image.whole("height");
    Raster.requireReadable(width, height);
    String encoding = image.text("encoding");
    Layout layout = layout(encoding);
    int pixelBytes = layout.channels() * layout.sample().sizeBytes();
    long rowBytes = width * pixelBytes;
    long stepBytes = image.whole("step") == 0 ? rowBytes : image.whole("step");
    MemorySegment data = image.bytes(Meaning.DATA);
    if (stepBytes < rowBytes) {
      throw new UnreadableException(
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
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "data has %,d B, too few for %d rows with a step of %,d B.",
              data.byteSize(),
              height,
              stepBytes));
    }
    return new PackedField(
        "",
        layout.sample(),
        PackedData.of(image, data, height, width, pixelBytes, stepBytes, "pixels"),
        0,
        layout.channels());
  }

  private static Layout layout(String encoding) {
    Matcher openCv = OPENCV_TYPE.matcher(encoding);
    return switch (encoding) {
      case "mono8" -> new Layout(Primitive.UINT8, 1, "");
      case "mono16" -> new Layout(Primitive.UINT16, 1, "");

      case "rgb8" -> new Layout(Primitive.UINT8, 3, "rgb");
      case "bgr8" -> new Layout(Primitive.UINT8, 3, "bgr");
      case "rgba8" -> new Layout(Primitive.UINT8, 4, "rgba");
      case "bgra8" -> new Layout(Primitive.UINT8, 4, "bgra");
      case "rgb16", "bgr16", "rgba16", "bgra16" ->
          new Layout(Primitive.UINT16, encoding.length() - 2, encoding.replace("16", ""));
      case "yuv422", "uyvy" -> new Layout(Primitive.UINT8, 2, "uyvy");
      case "yuv422_yuy2", "yuyv" -> new Layout(Primitive.UINT8, 2, "yuyv");
      case String bayer when bayer.matches("bayer_[rgb]{4}(8|16)") ->
          new Layout(bayer.endsWith("8") ? Primitive.UINT8 : Primitive.UINT16, 1, "");
      case String _ when openCv.matches() ->
          new Layout(
              requireNonNull(OPENCV_SAMPLES.get(openCv.group(1))),
              openCv.group(2) == null ? 1 : Integer.parseInt(openCv.group(2)),
              "");
      default ->
          throw new UnreadableException(
              String.format(
                  Locale.ROOT, "The encoding \"%.40s\" cannot be read as pixels.", encoding));
    };
  }

  private static @Nullable IntBinaryOperator colours(
      Layout layout, Raster.Samples samples, int width) {
    if (layout.order().isEmpty()) {
      return layout.sample() == Primitive.UINT8
          ? Raster.colours(samples, layout.channels(), 0, 1)
          : null;
    }
    if (layout.channels() == 2) {
      int luma = layout.order().indexOf('y');
      return (x, y) ->
          Raster.yuv(
              samples.at(x, y, luma),
              samples.at(x & ~1, y, 1 - luma),
              (x | 1) < width ? samples.at(x | 1, y, 1 - luma) : 128);
    }
    int red = layout.order().indexOf('r');
    double scale = layout.sample() == Primitive.UINT8 ? 1 : 255.0 / 65535;
    return (x, y) ->
        Raster.rgb(
            scale * samples.at(x, y, red),
            scale * samples.at(x, y, 1),
            scale * samples.at(x, y, 2 - red));
  }
}
