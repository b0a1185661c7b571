package dev.reprise.engine.meaning;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Locale;

/**
 * Reads the compressedDepth of ROS's image_transport: a header, then 16-bit pixels as PNG or RVL.
 * For a 32FC1 image those are inverse depths, and the header has the two numbers that undo that.
 */
final class CompressedDepth {
  static final int HEADER_BYTES = 12;

  private CompressedDepth() {}

  /**
   * The samples are those of the image before it was compressed. No depth is 0, or NaN in 32FC1.
   */
  static Raster read(byte[] data, String format) {
    ByteBuffer bytes = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    try {
      int _ = bytes.getInt();
      float scale = bytes.getFloat();
      float offset = bytes.getFloat();
      Raster stored =
          format.contains("compressedDepth rvl")
              ? new Rvl(bytes).read()
              : CompressedImages.decode(
                  Arrays.copyOfRange(data, HEADER_BYTES, data.length), format);
      if (stored.channels() != 1) {
        throw new UnreadableException(
            "A depth image has one channel, but this one has " + stored.channels() + ".");
      }
      boolean inverse = format.startsWith("32F");
      Raster.Samples metres =
          (x, y, _) -> {
            float value = (float) stored.samples().at(x, y, 0);
            return value == 0 ? Double.NaN : scale / (value - offset);
          };
      return new Raster(
          stored.width(),
          stored.height(),
          (inverse ? "32FC1" : "16UC1") + " compressedDepth",
          1,
          inverse ? Double.NaN : stored.peak(),
          inverse ? metres : stored.samples(),
          null);
    } catch (BufferUnderflowException cut) {
      throw new UnreadableException(
          String.format(
              Locale.ROOT,
              "The depth image ends after %,d B, before its last pixel.",
              data.length));
    }
  }

  /**
   * Runs of empty and of filled pixels by turns, a filled one as its change from the last (Wilson,
   * "Fast Lossless Depth Image Compression", 2017). Each number is stored three bits at a time,
   * lowest first, in the half-bytes of 32-bit words, highest first.
   */
  private static final class Rvl {
    private final ByteBuffer bytes;
    private int word;
    private int bitsLeft;

    Rvl(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    Raster read() {
      int width = bytes.getInt();
      int height = bytes.getInt();
      Raster.requireReadable(Integer.toUnsignedLong(width), Integer.toUnsignedLong(height));
      char[] depths = new char[width * height];
      char depth = 0;
      for (int pixel = 0; pixel < depths.length; ) {
        pixel += number(depths.length - pixel);
        for (int filled = number(depths.length - pixel); filled > 0; filled--) {
          int zigzag = number(2 * Character.MAX_VALUE);
          depth = (char) (depth + (zigzag % 2 == 0 ? zigzag / 2 : -(zigzag + 1) / 2));
          depths[pixel++] = depth;
        }
      }
      return new Raster(
          width, height, "RVL", 1, Character.MAX_VALUE, (x, y, _) -> depths[y * width + x], null);
    }

    private int number(int most) {
      long number = 0;
      for (int shift = 0; shift < Integer.SIZE && number <= most; shift += 3) {
        if (bitsLeft == 0) {
          word = bytes.getInt();
          bitsLeft = Integer.SIZE;
        }
        bitsLeft -= 4;
        int halfByte = word >>> bitsLeft;
        number |= (halfByte & 7L) << shift;
        if ((halfByte & 8) == 0 && number <= most) {
          return (int) number;
        }
      }
      throw new UnreadableException(
          "The depth image is damaged at byte " + bytes.position() + " of its data.");
    }
  }
}
