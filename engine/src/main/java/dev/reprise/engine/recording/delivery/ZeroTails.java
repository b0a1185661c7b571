package dev.reprise.engine.recording.delivery;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.encoding.Decoders;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.DecodedFrame;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.TypeCatalog;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Cuts off the zeros that Fast DDS leaves after a message. It serializes into as many bytes as it
 * estimated, which is too many where an array is empty, and Cyclone DDS does not.
 */
final class ZeroTails {
  private static final int MOST_PADDING_BYTES = 3;

  private final Decoders decoders;

  ZeroTails(Recording log) {
    decoders = Decoders.of(log, TypeCatalog.builtIn());
  }

  synchronized byte[] trimmed(Channel channel, byte[] cdr) {
    int end = cdr.length;
    while (end > 0 && cdr[end - 1] == 0) {
      end--;
    }
    if (cdr.length - end <= MOST_PADDING_BYTES) {
      return cdr;
    }
    try {
      Value.Struct fields =
          decoders.forChannel(channel).decode(MemorySegment.ofArray(cdr)).fields();
      Value tail = fields.get(DecodedFrame.TRAILING_BYTES);
      return tail != null && tail.offset() >= end ? Arrays.copyOf(cdr, tail.offset()) : cdr;
    } catch (DecodeException comparedAsBytes) {
      return cdr;
    }
  }
}
