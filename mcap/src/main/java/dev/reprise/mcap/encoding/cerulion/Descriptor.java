package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.schema.SchemaException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The data of a Cerulion schema record. It identifies a type, and holds none of its fields.
 *
 * @param schemaHash 0 for a reserved channel, and for a topic that stayed silent
 * @param fixedBytes the fixed section's size; 0 can also mean unknown
 * @param headerBytes the size of each frame's header: 32, or in version 2 also 40
 */
public record Descriptor(
    int version, int recipe, long schemaHash, int fixedBytes, int headerBytes) {
  /** The name of both the schema encoding and the message encoding. */
  public static final String ENCODING = "cerulion";

  private static final int VERSION_1_BYTES = 18;
  private static final int VERSION_2_BYTES = 20;

  /** As Cerulion 1.0 writes it. */
  public static Descriptor of(long hash, int fixedBytes) {
    return new Descriptor(1, SchemaHash.RECIPE, hash, fixedBytes, FrameHeader.BYTES);
  }

  /**
   * @throws SchemaException if the bytes are not a descriptor of version 1 or 2
   */
  public static Descriptor parse(byte[] data) {
    if (data.length < VERSION_1_BYTES) {
      throw new SchemaException(
          "the schema descriptor has "
              + data.length
              + " bytes; it needs at least "
              + VERSION_1_BYTES);
    }
    ByteBuffer in = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    int version = Short.toUnsignedInt(in.getShort());
    if (version != 1 && version != 2) {
      throw new SchemaException(
          "the schema descriptor has version " + version + "; versions 1 and 2 are supported");
    }
    if (data.length != sizeOf(version)) {
      throw new SchemaException(
          "the schema descriptor has %d bytes; version %d has %d"
              .formatted(data.length, version, sizeOf(version)));
    }
    int recipe = in.getInt();
    long hash = in.getLong();
    int fixedBytes = in.getInt();
    int headerVersion = version == 1 ? 1 : Short.toUnsignedInt(in.getShort());
    if (headerVersion != 1 && headerVersion != 2) {
      throw new SchemaException(
          "the frame header has version " + headerVersion + "; versions 1 and 2 are supported");
    }
    return new Descriptor(
        version,
        recipe,
        hash,
        fixedBytes,
        headerVersion == 1 ? FrameHeader.BYTES : FrameHeader.TAGGED_BYTES);
  }

  public byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(sizeOf(version)).order(ByteOrder.LITTLE_ENDIAN);
    out.putShort((short) version).putInt(recipe).putLong(schemaHash).putInt(fixedBytes);
    if (version != 1) {
      out.putShort((short) (headerBytes == FrameHeader.BYTES ? 1 : 2));
    }
    return out.array();
  }

  private static int sizeOf(int version) {
    return version == 1 ? VERSION_1_BYTES : VERSION_2_BYTES;
  }
}
