package dev.reprise.mcap.container.io;

import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/** A file that is read by its path, as opposed to a {@link TemporaryFile}. */
final class NamedFile extends InputFile {
  private final BasicFileAttributes whenOpened;
  private FileChannel channel;
  private boolean closed;

  NamedFile(Path path) throws IOException {
    super(path);
    whenOpened = Files.readAttributes(path, BasicFileAttributes.class);
    if (!whenOpened.isRegularFile()) {
      throw new RecordingException(
          path + " is not a regular file. Save the recording to a file and open that.");
    }
    channel = FileChannel.open(path);
  }

  @Override
  public long sizeBytes() {
    return whenOpened.size();
  }

  @Override
  void readSome(long fileOffset, ByteBuffer buffer) throws IOException {
    FileChannel current = openChannel();
    try {
      if (current.read(buffer, fileOffset) < 0) {
        throw new RecordingException(
            "%s shrank from %s to %s bytes while it was open. Open it again once nothing is writing to it."
                .formatted(path(), sizeBytes(), current.size()));
      }
    } catch (ClosedChannelException _) {
      // An interrupt of any reader closes the channel. The next attempt finds out whose it was.
    }
  }

  private synchronized FileChannel openChannel() throws IOException {
    if (closed) {
      throw new RecordingException(path() + " was closed while it was being read.");
    }
    if (!channel.isOpen()) {
      BasicFileAttributes now = Files.readAttributes(path(), BasicFileAttributes.class);
      if (!Objects.equals(now.fileKey(), whenOpened.fileKey())) {
        throw new RecordingException(path() + " was replaced while it was open. Open it again.");
      }
      channel = FileChannel.open(path());
    }
    return channel;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      channel.close();
    } catch (IOException e) {
      throw IoFailures.cannot("close", path(), e);
    }
  }
}
