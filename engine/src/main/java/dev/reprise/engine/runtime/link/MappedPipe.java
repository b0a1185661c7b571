package dev.reprise.engine.runtime.link;

import static dev.reprise.engine.runtime.link.SharedMemory.WORD;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A pipe in a file that two processes have mapped. A write costs no system call, and can still be
 * read when the writer has crashed. Nothing wakes the reader, which must poll. One thread at a time
 * may write, and one may read.
 */
public final class MappedPipe extends OutputStream {
  private static final int CAPACITY_BYTES = 1 << 20;
  private static final long FULL_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(2);

  // Each on a cache line of its own.
  private static final int WRITTEN = CAPACITY_BYTES;
  private static final int READ = WRITTEN + 128;

  private final ByteBuffer ring;

  public MappedPipe(Path file) throws IOException {
    ring = SharedMemory.map(file);
  }

  public static Path create(Path file) throws IOException {
    return SharedMemory.create(file, READ + Long.BYTES);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  /** Waits while the pipe is full. */
  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      long written = writtenBytes();
      int free = CAPACITY_BYTES - (int) (written - (long) WORD.getAcquire(ring, READ));
      int at = offsetOf(written);
      int count = Math.min(length - done, Math.min(free, CAPACITY_BYTES - at));
      if (count == 0) {
        LockSupport.parkNanos(FULL_PAUSE_NS);
      }
      ring.put(at, bytes, offset + done, count);
      WORD.setRelease(ring, WRITTEN, written + count);
      done += count;
    }
  }

  /** Returns how many bytes it took, which is 0 while the pipe is empty. */
  public int read(byte[] bytes) {
    long read = (long) WORD.getAcquire(ring, READ);
    int at = offsetOf(read);
    int count = (int) Math.min(writtenBytes() - read, Math.min(bytes.length, CAPACITY_BYTES - at));
    ring.get(at, bytes, 0, count);
    WORD.setRelease(ring, READ, read + count);
    return count;
  }

  /** How many bytes were ever written. */
  public long writtenBytes() {
    return (long) WORD.getAcquire(ring, WRITTEN);
  }

  private static int offsetOf(long count) {
    return (int) count & (CAPACITY_BYTES - 1);
  }
}
