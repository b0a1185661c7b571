package dev.reprise.engine.meaning;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Iterator;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Reads compressedDepth, and PNG and JPEG with Image I/O, which tells an image's size before it
 * decodes it.
 */
public final class CompressedImages {
  private static final MemorySegment PNG_START =
      MemorySegment.ofArray(new byte[] {(byte) 0x89, 'P', 'N', 'G'});

  private CompressedImages() {}

  /** Whether the format keeps every pixel, so that two unequal files may well hold equal images. */
  public static boolean isLossless(MessageFields message) {
    return hasPngAt(message.bytes(Meaning.DATA), 0);
  }

  public static Raster read(MessageFields message) {
    MemorySegment bytes = message.bytes(Meaning.DATA);
    byte[] data = bytes.toArray(ValueLayout.JAVA_BYTE);
    String format = message.text("format");
    // The format of an old depth image names only its encoding.
    boolean depth =
        !hasPngAt(bytes, 0)
            && (format.contains("compressedDepth")
                || hasPngAt(bytes, CompressedDepth.HEADER_BYTES));
    return depth ? CompressedDepth.read(data, format) : decode(data, format);
  }

  private static boolean hasPngAt(MemorySegment bytes, long offset) {
    return offset <= bytes.byteSize()
        && bytes.asSlice(offset).mismatch(PNG_START) == PNG_START.byteSize();
  }

  /**
   * @param label the message's format, which starts with the image's encoding before compression
   */
  static Raster decode(byte[] data, String label) {
    try (ImageInputStream input = new MemoryCacheImageInputStream(new ByteArrayInputStream(data))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
      if (!readers.hasNext()) {
        throw new UnreadableException(
            String.format(
                Locale.ROOT,
                "The %,d B of data, labelled \"%.40s\", are neither PNG nor JPEG.",
                data.length,
                label));
      }
      ImageReader reader = readers.next();
      try {
        reader.setInput(input, true, true);
        Raster.requireReadable(reader.getWidth(0), reader.getHeight(0));
        return raster(reader.read(0), reader.getFormatName().toUpperCase(Locale.ROOT), label);
      } finally {
        reader.dispose();
      }
    } catch (IOException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | NegativeArraySizeException damaged) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "The compressed image is damaged: %s",
              String.valueOf(damaged.getMessage())));
    }
  }

  private static Raster raster(BufferedImage image, String format, String label) {
    int width = image.getWidth();
    int height = image.getHeight();
    if (image.getColorModel() instanceof IndexColorModel) {
      return new Raster(
          width,
          height,
          format,
          image.getColorModel().hasAlpha() ? 4 : 3,
          255,
          (x, y, channel) -> (image.getRGB(x, y) >>> (((2 - channel) & 3) * Byte.SIZE)) & 0xff,
          (x, y) -> image.getRGB(x, y) | 0xff000000);
    }
    WritableRaster stored = image.getRaster();
    Raster.Samples samples = stored::getSampleDouble;
    int channels = stored.getNumBands();
    int dataType = stored.getDataBuffer().getDataType();
    double peak =
        dataType == DataBuffer.TYPE_FLOAT || dataType == DataBuffer.TYPE_DOUBLE
            ? Double.NaN
            : Math.pow(2, image.getColorModel().getComponentSize(0)) - 1;
    if (channels >= 3) {
      return new Raster(
          width,
          height,
          format,
          channels,
          peak,
          samples,
          (x, y) -> image.getRGB(x, y) | 0xff000000);
    }
    // getRGB would take grey for linear light, and brighten it.
    Raster.Samples grey = Bayer.over(samples, label, width, height);
    return new Raster(
        width,
        height,
        format,
        channels,
        peak,
        grey,
        image.getColorModel().getComponentSize(0) > Byte.SIZE
            ? null
            : Raster.colours(grey, 1, 0, 1));
  }
}
