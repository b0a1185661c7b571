package dev.reprise.mcap.container;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * An open recording, never written to. Cursors are independent, and any method may be called from
 * any thread. Every failure to read is a {@link RecordingException}.
 */
public interface Recording extends AutoCloseable {
  /** The file or folder as the user named it. */
  Path path();

  RecordingInfo info();

  /**
   * Every frame. A cursor that reaches its end without throwing has read the whole recording and
   * checked every non-zero CRC, declared count and listed file. Whatever judges must use this.
   */
  FrameCursor readAll(FrameOrder order);

  /**
   * The frames of some channels. It uses the indexes to skip what it can and checks only what it
   * reads, but still ends by throwing where {@link RecordingInfo#damage} is set.
   */
  FrameCursor read(FrameOrder order, Predicate<Channel> wanted);

  /** A heap copy of the frame that a cursor gave with this {@link Frame#locator}. */
  Frame frameAt(long locator);

  /** The content of the last attachment of this name, its CRC checked. */
  Optional<byte[]> attachment(String name);

  @Override
  void close();
}
