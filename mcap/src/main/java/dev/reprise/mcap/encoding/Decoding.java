package dev.reprise.mcap.encoding;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Schema;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Decoder;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A channel's decoder, or the reason why it has none.
 *
 * @param problem empty when there is a decoder
 */
public record Decoding(@Nullable Decoder decoder, String problem) {
  public static final Decoding NO_SCHEMA = none("no schema");

  /**
   * @throws DecodeException also where there is no decoder, with the reason
   */
  public DecodedFrame decode(MemorySegment frame) {
    if (decoder == null) {
      throw new DecodeException(problem);
    }
    return decoder.decode(frame);
  }

  /** Whether the definition, or a part of it, came from outside the recording. */
  public boolean isSupplied() {
    return decoder instanceof ExactDecoder;
  }

  /** The channel with a schema that holds all that this decoding used, so that it can be copied. */
  public Channel complete(Channel channel) {
    Schema stored = channel.schema();
    return decoder instanceof ExactDecoder exact && stored != null
        ? new Channel(
            channel.index(),
            channel.topic(),
            channel.messageEncoding(),
            exact.schema(stored.name()),
            channel.metadata())
        : channel;
  }

  /** See {@link Decoder#withImplicitZeros}. */
  public Decoding withImplicitZeros() {
    return decoder == null ? this : by(decoder.withImplicitZeros());
  }

  public static Decoding by(Decoder decoder) {
    return new Decoding(decoder, "");
  }

  static Decoding none(String problem) {
    return new Decoding(null, problem);
  }
}
