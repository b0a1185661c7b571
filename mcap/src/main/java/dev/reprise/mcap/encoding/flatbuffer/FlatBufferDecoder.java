package dev.reprise.mcap.encoding.flatbuffer;

import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.schema.MessageType;
import java.lang.foreign.MemorySegment;

/**
 * Decodes FlatBuffers. An absent number has its default, with an empty range, unless it is
 * optional. A stored field that the schema lacks appears as {@code (slot 7)}, and a deprecated one
 * as {@code (deprecated name)}.
 */
public final class FlatBufferDecoder implements Decoder {
  public static final String ENCODING = "flatbuffer";

  /** The runs of bytes that no known field leads to, unless they are all zeros. */
  static final String UNREACHABLE_BYTES = "(unreachable bytes)";

  /**
   * A digest of where the known fields lie. It accompanies unknown slots, because one of those may
   * be an offset, whose meaning depends on the layout.
   */
  static final String LAYOUT = "(layout)";

  private final FlatSchema schema;
  private final MessageType type;

  private FlatBufferDecoder(FlatSchema schema) {
    this.schema = schema;
    this.type = schema.rootType();
  }

  /**
   * @throws SchemaException if the bytes are not a reflection schema with such a table or a root
   */
  public static Decoder of(String typeName, byte[] reflectionSchema) {
    return new FlatBufferDecoder(ReflectionReader.read(typeName, reflectionSchema));
  }

  @Override
  public MessageType type() {
    return type;
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    try {
      return new FlatFrame(schema, frame).read();
    } catch (FieldFault fault) {
      throw new DecodeException(fault.describe(type.name()));
    }
  }
}
