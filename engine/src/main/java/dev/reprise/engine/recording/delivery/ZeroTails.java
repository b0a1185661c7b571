package dev.reprise.engine.recording.delivery;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Cuts off the zeros that Fast DDS leaves after a message. It serializes into as many bytes as it
 * estimated, which is too many where an array is empty, and Cyclone DDS does not.
 */
public final class ZeroTails {
  private static final int MOST_PADDING_BYTES = 3;

  private final Function<Channel, Decoding> decodings;

  ZeroTails(Recording log) {
    this(Decoders.of(log, TypeCatalog.builtIn())::forChannel);
  }

  public ZeroTails(Function<Channel, Decoding> decodings) {
    this.decodings = decodings;
  }

  public synchronized byte[] trimmed(Channel channel, byte[] cdr) {
    int end = cdr.length;
    while (end > 0 && cdr[end - 1] == 0) {
      end--;
    }
    if (cdr.length - end <= MOST_PADDING_BYTES) {
      return cdr;
    }
    try {
      Value.Struct fields = decodings.apply(channel).decode(MemorySegment.ofArray(cdr)).fields();
      Value tail = fields.get(DecodedFrame.TRAILING_BYTES);
      return tail != null && tail.offset() >= end ? Arrays.copyOf(cdr, tail.offset()) : cdr;
    } catch (DecodeException comparedAsBytes) {
      return cdr;
    }
  }
}
