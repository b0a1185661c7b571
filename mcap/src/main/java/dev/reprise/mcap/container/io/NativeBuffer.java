package dev.reprise.mcap.container.io;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reusable native memory, outside the heap and the direct-memory quota. One thread at a time. */
public final class NativeBuffer implements AutoCloseable {
  /** A buffer over this size is not kept for reuse, nor held several at a time. */
  public static final long LARGE_BYTES = 16 << 20;

  private static final long MAX_SLACK_BYTES = 1 << 20;
  private static final long PAGE_BYTES = 4096;

  private @Nullable Arena arena;
  private MemorySegment memory = MemorySegment.NULL;

  /** Exactly this many bytes, of any content. Invalidates what was reserved before. */
  @SuppressWarnings("MustBeClosedChecker") // The arena outlives the call; close() frees it.
  public MemorySegment reserve(long sizeBytes) {
    if (sizeBytes > memory.byteSize()) {
      close();
      arena = Arena.ofShared();
      // Chunks differ a little in size; the slack saves growing for each new largest one.
      memory =
          arena.allocate(
              sizeBytes + Math.min(sizeBytes / 8, MAX_SLACK_BYTES) + PAGE_BYTES, Long.BYTES);
    }
    return memory.asSlice(0, sizeBytes);
  }

  /** Frees the memory if it is large. Invalidates what was reserved. */
  public void trim() {
    if (memory.byteSize() > LARGE_BYTES) {
      close();
    }
  }

  public long capacityBytes() {
    return memory.byteSize();
  }

  /** Exchanges the memory of two buffers; segments reserved from either stay valid. */
  public void swap(NativeBuffer other) {
    Arena ownArena = arena;
    MemorySegment ownMemory = memory;
    arena = other.arena;
    memory = other.memory;
    other.arena = ownArena;
    other.memory = ownMemory;
  }

  @Override
  public void close() {
    if (arena != null) {
      arena.close();
      arena = null;
      memory = MemorySegment.NULL;
    }
  }
}
