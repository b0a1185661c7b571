package dev.reprise.engine.compare.cerulion;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.cerulion.Descriptor;
import dev.reprise.mcap.encoding.value.Bits;
import dev.reprise.mcap.schema.SchemaException;
import java.lang.foreign.MemorySegment;
import java.util.IdentityHashMap;
import java.util.Set;

/** Where the parts of a Cerulion frame header lie, for comparisons that must pass over some. */
public final class FrameHeaders {
  /**
   * The header fields that carry information of their own. The others only describe the payload.
   */
  public static final Set<String> CONTENT = Set.of("sequence", "timestamp_ns", "step_tag");

  private static final int TOTAL_SIZE_OFFSET = 8;
  public static final int SEQUENCE_OFFSET = 20;
  public static final int TIMES_OFFSET = 24;
  private static final int FIRST_VERSION_BYTES = 32;

  private final IdentityHashMap<Channel, Integer> bytesByChannel = new IdentityHashMap<>();

  /** 0 for other encodings, and for a message that does not really begin with such a header. */
  public int headerBytes(Frame frame) {
    int bytes = bytesByChannel.computeIfAbsent(frame.channel(), FrameHeaders::declaredBytes);
    MemorySegment data = frame.data();
    return bytes > 0
            && data.byteSize() >= bytes
            && data.get(Bits.INT_LE, TOTAL_SIZE_OFFSET) == data.byteSize()
        ? bytes
        : 0;
  }

  public MemorySegment payload(Frame frame) {
    return frame.data().asSlice(headerBytes(frame));
  }

  private static int declaredBytes(Channel channel) {
    if (!channel.messageEncoding().equals(Descriptor.ENCODING)) {
      return 0;
    }
    try {
      return channel.schema() == null
          ? FIRST_VERSION_BYTES
          : Descriptor.parse(channel.schema().data()).headerBytes();
    } catch (SchemaException unknownLayout) {
      return 0;
    }
  }
}
