package dev.reprise.engine.live.attach;

import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.runtime.RunWriter;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.TimeUnit;

/** Checks that a recording still fits on the disk, and reserves the space needed to finish it. */
final class DiskSpace implements AutoCloseable {
  private static final int RESERVE_BYTES = 1 << 20;
  private static final long LOOK_AGAIN_NS = TimeUnit.MILLISECONDS.toNanos(100);

  private final FileStore disk;
  private final FileChannel reserve;
  private long roomBytes;
  private long lookedAtNs = System.nanoTime() - LOOK_AGAIN_NS;

  DiskSpace(Path target) throws IOException {
    Path file = OutputFiles.partialFor(target);
    disk = Files.getFileStore(OutputFiles.createParent(target));
    // The file is unlinked at once, so that it is not left behind if this process is killed.
    reserve =
        FileChannel.open(
            file,
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try {
      Channels.newOutputStream(reserve).write(new byte[RESERVE_BYTES]);
    } catch (IOException full) {
      reserve.close();
      throw full;
    }
  }

  /** Whether this many more bytes fit on the disk. If so, they are counted as written. */
  boolean fits(long bytes) throws IOException {
    if (System.nanoTime() - lookedAtNs >= LOOK_AGAIN_NS) {
      lookedAtNs = System.nanoTime();
      // The writer may hold a chunk that the disk has not seen yet.
      roomBytes = disk.getUsableSpace() - 2L * RunWriter.CHUNK_BYTES;
    }
    boolean fits = bytes <= roomBytes;
    roomBytes -= fits ? bytes : 0;
    return fits;
  }

  @Override
  public void close() throws IOException {
    reserve.close();
  }
}
