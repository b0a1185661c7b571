package dev.reprise.mcap.encoding.cerulion;

import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.FieldFault;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.encoding.value.WireReader;
import dev.reprise.mcap.schema.MessageType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;

/** Decodes Cerulion frames, whatever order their variable data was written in. */
public final class CerulionDecoder implements Decoder {
  private final Layout.Message layout;
  private final Descriptor descriptor;

  /**
   * @param descriptor the channel's, whose hash must be this type's
   */
  public CerulionDecoder(MessageType type, Descriptor descriptor) {
    this.layout = Layouts.of(type);
    this.descriptor = descriptor;
  }

  @Override
  public MessageType type() {
    return layout.type();
  }

  @Override
  public boolean hasPlainNumbers(MemorySegment frame) {
    return true;
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    var in = new WireReader(frame, ByteOrder.LITTLE_ENDIAN);
    try {
      Value.Struct header = FrameHeader.read(in, descriptor, layout);
      return in.finish(new PayloadReader(in).body(layout, header.length(), in.sizeBytes()), header);
    } catch (FieldFault fault) {
      throw new DecodeException(fault.describe(type().name()));
    }
  }
}
