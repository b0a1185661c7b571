package dev.reprise.mcap.encoding;

import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.cdr.CdrDecoder;
import dev.reprise.mcap.encoding.cdr.RosSchema;
import dev.reprise.mcap.encoding.ros1.Ros1Decoder;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.MessageType;
import dev.reprise.mcap.schema.Ros1Text;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;

/**
 * Decodes with a definition that the recording does not hold. It refuses a frame that does not fit
 * exactly, since another version of the type may have written it, with its fields in other places.
 */
final class ExactDecoder implements Decoder {
  private final Decoder lenient;

  ExactDecoder(Decoder lenient) {
    this.lenient = lenient;
  }

  /**
   * @throws DecodeException also if bytes are left over, beyond those that may round CDR up to 4
   */
  static DecodedFrame decodeExactly(Decoder decoder, MemorySegment frame) {
    DecodedFrame decoded = decoder.decode(frame);
    Value rest = decoded.fields().get(DecodedFrame.TRAILING_BYTES);
    if (rest != null
        && !(decoder instanceof CdrDecoder && rest.length() < 4 && frame.byteSize() % 4 == 0)) {
      throw new DecodeException(
          "%s ends at byte %d, but the frame has %d bytes"
              .formatted(decoder.type().name(), rest.offset(), frame.byteSize()));
    }
    return decoded;
  }

  /** The whole definition, for a channel that stores less under this name. */
  Schema schema(String name) {
    return lenient instanceof Ros1Decoder
        ? new Schema(
            name, Ros1Decoder.SCHEMA_ENCODING, Ros1Text.of(type()).getBytes(StandardCharsets.UTF_8))
        : new Schema(name, CdrDecoder.MSG_SCHEMA_ENCODING, RosSchema.asRecorded(type()).data());
  }

  @Override
  public MessageType type() {
    return lenient.type();
  }

  @Override
  public boolean hasPlainNumbers(MemorySegment frame) {
    return lenient.hasPlainNumbers(frame);
  }

  @Override
  public DecodedFrame decode(MemorySegment frame) {
    return decodeExactly(lenient, frame);
  }
}
