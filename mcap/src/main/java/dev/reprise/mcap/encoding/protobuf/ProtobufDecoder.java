package dev.reprise.mcap.encoding.protobuf;

import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.MessageType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/**
 * Decodes proto2, proto3 and editions. Only fields that are set appear, in declaration order. A map
 * is a sequence of entries sorted by key, and an extension is named {@code [pkg.name]}. A record
 * that the schema does not fully explain appears, with its tag, as {@code (field 7)}.
 */
public final class ProtobufDecoder implements Decoder {
  public static final String ENCODING = "protobuf";

  private final MessageShapes shapes;
  private final MessageShapes.Shape root;

  private final boolean implicitZeros;

  private ProtobufDecoder(MessageShapes shapes, MessageShapes.Shape root, boolean implicitZeros) {
    this.shapes = shapes;
    this.root = root;
    this.implicitZeros = implicitZeros;
  }

  /**
   * @throws SchemaException if the set is invalid or lacks the type
   */
  public static Decoder of(String typeName, byte[] fileDescriptorSet) {
    MessageShapes shapes = new MessageShapes(DescriptorSet.link(typeName, fileDescriptorSet));
    return new ProtobufDecoder(
        shapes, shapes.named(typeName.startsWith(".") ? typeName.substring(1) : typeName), false);
  }

  @Override
  public Decoder withImplicitZeros() {
    return new ProtobufDecoder(shapes, root, true);
  }

  @Override
  public MessageType type() {
    return root.type();
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    var reader = new WireReader(frame, ByteOrder.LITTLE_ENDIAN);
    var draft = new MessageDraft(shapes, root, 1, 0, implicitZeros);
    try {
      draft.merge(new WireCursor(reader, 0, reader.sizeBytes()), MessageDraft.NO_END_TAG);
    } catch (FieldFault fault) {
      throw new DecodeException(fault.describe(type().name()));
    }
    return reader.finish(draft.finish(), Value.Struct.NO_HEADER);
  }
}
