package dev.reprise.mcap.container;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * One message. Times are unsigned.
 *
 * @param sequence the container's unsigned 32-bit counter, 0 where it has none
 * @param data valid until the cursor that gave it moves on; {@link #copy} keeps it
 * @param locator opaque and never negative for a stored frame; see {@link Recording#frameAt}
 */
public record Frame(
    Channel channel,
    long sequence,
    long logTimeNs,
    long publishTimeNs,
    MemorySegment data,
    long locator) {

  /** The locator of a frame that is not stored in any recording. */
  public static final long NOT_STORED = -1;

  /** A frame that is in no recording. */
  public Frame(
      Channel channel, long sequence, long logTimeNs, long publishTimeNs, MemorySegment data) {
    this(channel, sequence, logTimeNs, publishTimeNs, data, NOT_STORED);
  }

  /** The same frame with its bytes on the heap, valid for good and from any thread. */
  public Frame copy() {
    return new Frame(
        channel, sequence, logTimeNs, publishTimeNs, MemorySegment.ofArray(bytes()), locator);
  }

  public byte[] bytes() {
    if (!HeapLimit.COPY.admits(data.byteSize())) {
      throw HeapLimit.COPY.refusal(
          "The message on %s at %s ns".formatted(channel.topic(), Long.toUnsignedString(logTimeNs)),
          data.byteSize());
    }
    return data.toArray(ValueLayout.JAVA_BYTE);
  }
}
