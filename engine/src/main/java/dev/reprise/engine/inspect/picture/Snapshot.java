package dev.reprise.engine.inspect.picture;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A small picture, as PNG or JPEG. */
public record Snapshot(String caption, String mediaType, byte[] data) {
  /** A photograph is several times smaller as JPEG, and a drawing is sharper as PNG. */
  private static final int MAX_PNG_BYTES = 48 << 10;

  static Snapshot of(String caption, BufferedImage image) {
    byte[] png = encode(image, "png");
    return png.length <= MAX_PNG_BYTES
        ? new Snapshot(caption, "image/png", png)
        : new Snapshot(caption, "image/jpeg", encode(image, "jpeg"));
  }

  /**
   * @param format as Image I/O names it
   */
  public static byte[] encode(BufferedImage image, String format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, format, out);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
