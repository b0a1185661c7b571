package dev.reprise.mcap.container.block;

import static dev.reprise.mcap.container.io.LittleEndian.INT;
import static dev.reprise.mcap.container.io.LittleEndian.LONG;
import static java.util.Objects.requireNonNull;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.io.IoFailures;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A temporary file for the runs that do not fit in memory, each read back through a small slot. */
final class Spill implements AutoCloseable {
  private static final int LOG_TIME = 0;
  private static final int PUBLISH_TIME = 8;
  private static final int LOCATOR = 16;
  private static final int CHANNEL_ID = 24;
  private static final int SEQUENCE = 28;
  private static final int DATA_LENGTH = 32;
  private static final int HEADER_BYTES = 36;
  private static final int STAGING_BYTES = 256 << 10;

  private final Path folder = Path.of(System.getProperty("java.io.tmpdir"));
  private final FileChannel file;
  private final NativeBuffer memory = new NativeBuffer();
  private final MemorySegment slots;
  private final MemorySegment staging;
  private final NativeBuffer largeFrame = new NativeBuffer();
  private final Deque<MemorySegment> freeSlots = new ArrayDeque<>();
  private final int slotBytes;
  private long slotsUsed;
  private int stagedBytes;
  private long writtenBytes;
  private int liveRuns;

  /** Shares {@code budgetBytes} of memory among at most {@code maxRuns} runs. */
  Spill(long budgetBytes, int maxRuns) {
    slotBytes = Math.clamp(budgetBytes / maxRuns, 256, 64 << 10);
    try {
      file =
          FileChannel.open(
              Files.createTempFile("reprise-sort", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw failure(e);
    }
    MemorySegment all = memory.reserve(STAGING_BYTES + (long) maxRuns * slotBytes);
    staging = all.asSlice(0, STAGING_BYTES);
    slots = all.asSlice(STAGING_BYTES);
  }

  /**
   * Moves the remaining frames of {@code source} to the file, and returns a run that reads them
   * back.
   */
  SortedRun store(InMemoryRun source) {
    if (liveRuns++ == 0) {
      writtenBytes = 0;
    }
    long startOffset = writtenBytes;
    while (source.step()) {
      append(source.channelId(), source.frame());
    }
    writeStaged();
    return new SpilledRun(startOffset, writtenBytes, source.wanted());
  }

  /** Frees the memory of a large frame that is no longer needed. */
  void trim() {
    largeFrame.trim();
  }

  private void append(int channelId, Frame frame) {
    int length = (int) frame.data().byteSize();
    if (stagedBytes + HEADER_BYTES + length > STAGING_BYTES) {
      writeStaged();
    }
    staging.set(LONG, stagedBytes + LOG_TIME, frame.logTimeNs());
    staging.set(LONG, stagedBytes + PUBLISH_TIME, frame.publishTimeNs());
    staging.set(LONG, stagedBytes + LOCATOR, frame.locator());
    staging.set(INT, stagedBytes + CHANNEL_ID, channelId);
    staging.set(INT, stagedBytes + SEQUENCE, (int) frame.sequence());
    staging.set(INT, stagedBytes + DATA_LENGTH, length);
    stagedBytes += HEADER_BYTES;
    if (stagedBytes + length > STAGING_BYTES) {
      writeStaged();
      write(frame.data());
    } else {
      MemorySegment.copy(frame.data(), 0, staging, stagedBytes, length);
      stagedBytes += length;
    }
  }

  private void writeStaged() {
    write(staging.asSlice(0, stagedBytes));
    stagedBytes = 0;
  }

  private void write(MemorySegment bytes) {
    try {
      for (ByteBuffer buffer = bytes.asByteBuffer(); buffer.hasRemaining(); ) {
        writtenBytes += file.write(buffer, writtenBytes);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private MemorySegment read(long fileOffset, MemorySegment target) {
    try {
      for (ByteBuffer buffer = target.asByteBuffer(); buffer.hasRemaining(); ) {
        if (file.read(buffer, fileOffset + buffer.position()) < 0) {
          throw new EOFException("the temporary file was shortened");
        }
      }
      return target.asReadOnly();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private RecordingException failure(IOException cause) {
    return IoFailures.cannot("sort frames by time in the temporary folder", folder, cause);
  }

  @Override
  public void close() {
    largeFrame.close();
    memory.close();
    try {
      file.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private final class SpilledRun extends SortedRun {
    private final long endOffset;
    private final @Nullable Channel[] channelsById;
    private final MemorySegment slot =
        freeSlots.isEmpty() ? slots.asSlice(slotsUsed++ * slotBytes, slotBytes) : freeSlots.pop();
    private MemorySegment held = MemorySegment.NULL;
    private long heldOffset;
    private long frameOffset;
    private long nextOffset;

    SpilledRun(long startOffset, long endOffset, @Nullable Channel[] channelsById) {
      this.endOffset = endOffset;
      this.channelsById = channelsById;
      nextOffset = startOffset;
    }

    @Override
    boolean step() {
      if (nextOffset == endOffset) {
        freeSlots.push(slot);
        liveRuns--;
        return false;
      }
      frameOffset = nextOffset;
      long header = hold(HEADER_BYTES);
      logTimeNs = held.get(LONG, header + LOG_TIME);
      locator = held.get(LONG, header + LOCATOR);
      nextOffset += HEADER_BYTES + held.get(INT, header + DATA_LENGTH);
      return true;
    }

    @Override
    Frame frame() {
      long storedBytes = nextOffset - frameOffset;
      boolean fits = storedBytes <= slotBytes;
      long header = hold(fits ? storedBytes : HEADER_BYTES);
      long length = storedBytes - HEADER_BYTES;
      return new Frame(
          requireNonNull(channelsById[held.get(INT, header + CHANNEL_ID)]),
          Integer.toUnsignedLong(held.get(INT, header + SEQUENCE)),
          logTimeNs,
          held.get(LONG, header + PUBLISH_TIME),
          fits
              ? held.asSlice(header + HEADER_BYTES, length)
              : read(frameOffset + HEADER_BYTES, largeFrame.reserve(length)),
          locator);
    }

    /** Brings the first bytes of the current frame into the slot, and says where they start. */
    private long hold(long length) {
      if (frameOffset + length > heldOffset + held.byteSize()) {
        heldOffset = frameOffset;
        held = read(heldOffset, slot.asSlice(0, Math.min(slotBytes, endOffset - heldOffset)));
      }
      return frameOffset - heldOffset;
    }
  }
}
