package dev.reprise.engine.runtime.link;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file that Reprise's JVM and the nodes' both map. */
final class SharedMemory {
  /** Reads and writes the long at a byte offset of the mapping, in order with other accesses. */
  static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private SharedMemory() {}

  /** Every byte is written, so that a full disk fails here and not later in mapped memory. */
  static Path create(Path file, int sizeBytes) throws IOException {
    return Files.write(file, new byte[sizeBytes]);
  }

  static ByteBuffer map(Path file) throws IOException {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      return channel
          .map(FileChannel.MapMode.READ_WRITE, 0, channel.size())
          .order(ByteOrder.nativeOrder());
    }
  }
}
