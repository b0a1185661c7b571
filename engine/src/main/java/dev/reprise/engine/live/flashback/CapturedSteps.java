package dev.reprise.engine.live.flashback;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.mcap.write.OffHeap;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import net.openhft.chronicle.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * Frames of consecutive steps, off the heap. Once it is no longer added to, any thread that holds
 * it may read it.
 */
final class CapturedSteps {
  private final @Nullable Checkpoint start;
  private final Bytes<?> frames;
  private final AtomicInteger holders = new AtomicInteger(1);

  /**
   * @param start null where it only goes on from the stretch before
   */
  CapturedSteps(@Nullable Checkpoint start, long expectedBytes) {
    this.start = start;
    frames = OffHeap.elastic(Math.max(4096, expectedBytes));
  }

  @Nullable Checkpoint start() {
    return start;
  }

  long frameBytes() {
    return frames.writePosition();
  }

  void add(Frame frame) {
    frames
        .writeInt(frame.channel().index())
        .writeInt((int) frame.data().byteSize())
        .writeLong(frame.sequence())
        .writeLong(frame.logTimeNs())
        .writeLong(frame.publishTimeNs())
        .write(frame.bytes());
  }

  void forEach(List<Channel> channels, Consumer<Frame> sink) {
    for (long at = 0; at < frames.writePosition(); ) {
      byte[] data = new byte[frames.readInt(at + 4)];
      long dataAt = at + 32;
      if (data.length > 0) {
        long _ = frames.read(dataAt, data, 0, data.length);
      }
      sink.accept(
          new Frame(
              channels.get(frames.readInt(at)),
              frames.readLong(at + 8),
              frames.readLong(at + 16),
              frames.readLong(at + 24),
              MemorySegment.ofArray(data)));
      at = dataAt + data.length;
    }
  }

  void hold() {
    holders.incrementAndGet();
  }

  void release() {
    if (holders.decrementAndGet() == 0) {
      frames.releaseLast();
    }
  }
}
