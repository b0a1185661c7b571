package dev.reprise.mcap.container.open;

import com.github.luben.zstd.Zstd;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.Limits;
import dev.reprise.mcap.container.io.NativeBuffer;
import dev.reprise.mcap.container.mcap.Chunks;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A rosbag2 recording in which each message is a zstd frame. They are unpacked one at a time, since
 * a block of blank images can stand for gigabytes.
 */
final class ZstdMessages implements Recording {
  private static final int MAX_FRAME_HEADER_BYTES = 18;
  private static final Pattern DECLARATION =
      Pattern.compile("(?im)^ {0,2}compression_mode: [\"']?message\\b");

  private final Recording stored;
  private final RecordingInfo info;

  ZstdMessages(Recording stored) {
    this.stored = stored;
    info = stored.info().withCompression("zstd");
  }

  /**
   * Unpacks messages if the file's own copy of metadata.yaml, which recent versions of rosbag2
   * store, says that they are compressed.
   */
  static Recording ifDeclaredWithin(Recording stored) {
    boolean declared =
        stored.info().metadata().stream()
            .filter(metadata -> metadata.name().equals("rosbag2"))
            .map(metadata -> metadata.values().getOrDefault("serialized_metadata", ""))
            .anyMatch(yaml -> DECLARATION.matcher(yaml).find());
    return declared ? new ZstdMessages(stored) : stored;
  }

  @Override
  public Path path() {
    return stored.path();
  }

  @Override
  public RecordingInfo info() {
    return info;
  }

  @Override
  public FrameCursor readAll(FrameOrder order) {
    return new Cursor(stored.readAll(order));
  }

  @Override
  public FrameCursor read(FrameOrder order, Predicate<Channel> wanted) {
    return new Cursor(stored.read(order, wanted));
  }

  @Override
  public Frame frameAt(long locator) {
    try (NativeBuffer source = new NativeBuffer();
        NativeBuffer target = new NativeBuffer()) {
      return unpack(stored.frameAt(locator), source, target).copy();
    }
  }

  @Override
  public Optional<byte[]> attachment(String name) {
    return stored.attachment(name);
  }

  @Override
  public void close() {
    stored.close();
  }

  private Frame unpack(Frame frame, NativeBuffer sourceBuffer, NativeBuffer targetBuffer) {
    MemorySegment target = targetBuffer.reserve(declaredBytes(frame));
    MemorySegment source = sourceBuffer.reserve(frame.data().byteSize()).copyFrom(frame.data());
    long result =
        Zstd.decompressUnsafe(
            target.address(), target.byteSize(), source.address(), source.byteSize());
    if (Zstd.isError(result)) {
      throw damaged(frame, "cannot be decompressed (" + Zstd.getErrorName(result) + ")");
    }
    return new Frame(
        frame.channel(),
        frame.sequence(),
        frame.logTimeNs(),
        frame.publishTimeNs(),
        target.asSlice(0, result).asReadOnly(),
        frame.locator());
  }

  /** rosbag2 always states the size, and reads no message without it. */
  private long declaredBytes(Frame frame) {
    long storedBytes = frame.data().byteSize();
    byte[] header =
        frame
            .data()
            .asSlice(0, Math.min(storedBytes, MAX_FRAME_HEADER_BYTES))
            .toArray(ValueLayout.JAVA_BYTE);
    long declared = storedBytes == 0 ? -1 : Zstd.getFrameContentSize(header);
    if (declared < 0) {
      throw damaged(
          frame,
          "is not a zstd frame of a stated size, though the bag's compression_mode is MESSAGE");
    }
    if (declared > Limits.RECORD_BYTES) {
      throw damaged(frame, "declares %s bytes, over the limit of 1 GiB".formatted(declared));
    }
    if (declared > storedBytes * Chunks.MAX_ZSTD_RATIO) {
      throw damaged(
          frame,
          "declares %s bytes, more than its %s compressed bytes can hold"
              .formatted(declared, storedBytes));
    }
    if (!HeapLimit.CHUNK.admits(declared)) {
      throw HeapLimit.CHUNK.refusal(
          "The message on %s at %s ns of %s"
              .formatted(frame.channel().topic(), Long.toUnsignedString(frame.logTimeNs()), path()),
          declared);
    }
    return declared;
  }

  private DamageException damaged(Frame frame, String fault) {
    return new DamageException(
        "%s is damaged: the message on %s at %s ns %s. Restore it from a sound copy, or record it again."
            .formatted(
                path(), frame.channel().topic(), Long.toUnsignedString(frame.logTimeNs()), fault));
  }

  private final class Cursor implements FrameCursor {
    private final FrameCursor packed;
    private final NativeBuffer source = new NativeBuffer();
    private final NativeBuffer target = new NativeBuffer();
    private @Nullable DamageException damage;

    Cursor(FrameCursor packed) {
      this.packed = packed;
    }

    @Override
    public @Nullable Frame next() {
      if (damage != null) {
        throw damage;
      }
      try {
        Frame frame = packed.next();
        return frame == null ? null : unpack(frame, source, target);
      } catch (DamageException e) {
        damage = e;
        throw e;
      }
    }

    @Override
    public void close() {
      packed.close();
      source.close();
      target.close();
    }
  }
}
