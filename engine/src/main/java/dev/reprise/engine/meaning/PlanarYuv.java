package dev.reprise.engine.meaning;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import java.util.Optional;

/**
 * A YUV layout in which the colour follows a whole plane of brightness, as Video4Linux defines it.
 *
 * @param across how many pixels of a row share one U and V, as {@code down} is for a column
 * @param interleaved whether U and V alternate in one plane, or have a plane each
 */
record PlanarYuv(int across, int down, boolean interleaved, boolean vFirst) {
  static Optional<PlanarYuv> of(String encoding) {
    return Optional.ofNullable(
        switch (encoding.toLowerCase(Locale.ROOT)) {
          case "nv12" -> new PlanarYuv(2, 2, true, false);
          case "nv21" -> new PlanarYuv(2, 2, true, true);
          case "nv16" -> new PlanarYuv(2, 1, true, false);
          case "nv61" -> new PlanarYuv(2, 1, true, true);
          case "nv24" -> new PlanarYuv(1, 1, true, false);
          case "nv42" -> new PlanarYuv(1, 1, true, true);
          case "i420", "yuv420", "yuv420p" -> new PlanarYuv(2, 2, false, false);
          case "yv12" -> new PlanarYuv(2, 2, false, true);
          default -> null;
        });
  }

  /** Each pixel has three samples: its Y, and the U and V that it shares with its neighbours. */
  Raster read(MessageFields image) {
    Raster.requireReadable(image.whole("width"), image.whole("height"));
    int width = (int) image.whole("width");
    int height = (int) image.whole("height");
    String encoding = image.text("encoding");
    MemorySegment data = image.bytes(Meaning.DATA);
    long declared = Math.clamp(image.whole("step"), 0, Integer.MAX_VALUE);
    // Many drivers give the size of all planes divided by the height, or no step at all.
    long stepBytes =
        declared == 0 || (data.byteSize() == sizeBytes(width, height) && declared > width)
            ? width
            : declared;
    if (stepBytes < width || data.byteSize() < sizeBytes(stepBytes, height)) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "data has %,d B with a step of %,d B, but %d × %d %s pixels take %,d B with a step of"
                  + " %,d B.",
              data.byteSize(),
              declared,
              width,
              height,
              encoding,
              sizeBytes(Math.max(width, stepBytes), height),
              Math.max(width, stepBytes)));
    }
    long colourStart = stepBytes * height;
    int pairBytes = interleaved ? 2 : 1;
    long colourStep = Math.ceilDiv(stepBytes, across) * pairBytes;
    long toSecond = interleaved ? 1 : colourStep * Math.ceilDiv(height, down);
    Raster.Samples samples =
        (x, y, channel) -> {
          long offset =
              channel == 0
                  ? y * stepBytes + x
                  : colourStart
                      + y / down * colourStep
                      + (long) (x / across) * pairBytes
                      + ((channel == 1) == vFirst ? toSecond : 0);
          return data.get(ValueLayout.JAVA_BYTE, offset) & 0xff;
        };
    return new Raster(
        width,
        height,
        encoding,
        3,
        255,
        samples,
        (x, y) -> Raster.yuv(samples.at(x, y, 0), samples.at(x, y, 1), samples.at(x, y, 2)));
  }

  private long sizeBytes(long stepBytes, int height) {
    return stepBytes * height + 2 * Math.ceilDiv(stepBytes, across) * Math.ceilDiv(height, down);
  }
}
