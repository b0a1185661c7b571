package dev.reprise.mcap.block;

import dev.reprise.mcap.io.NativeBuffer;
import dev.reprise.mcap.recording.Channel;
import dev.reprise.mcap.recording.Frame;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** The frames of one loaded block, as columns over its bytes. Reused from block to block. */
public final class FrameTable implements AutoCloseable {
  private static final int FIRST_ROWS = 64;
  private static final int ROW_BYTES = 32;

  private final NativeBuffer buffer = new NativeBuffer();
  private MemorySegment bytes = MemorySegment.NULL;
  private int size;
  private boolean inTimeOrder;
  private int[] channelIds = new int[FIRST_ROWS];
  private int[] sequences = new int[FIRST_ROWS];
  private long[] logTimesNs = new long[FIRST_ROWS];
  private long[] publishTimesNs = new long[FIRST_ROWS];
  private int[] dataOffsets = new int[FIRST_ROWS];
  private int[] dataLengths = new int[FIRST_ROWS];

  /** Where a loader puts the block's bytes. */
  public NativeBuffer buffer() {
    return buffer;
  }

  /** Empties the table; the rows added next point into {@code blockBytes}. */
  public void reset(MemorySegment blockBytes) {
    bytes = blockBytes.asReadOnly();
    size = 0;
    inTimeOrder = true;
  }

  public void add(
      int channelId,
      int sequence,
      long logTimeNs,
      long publishTimeNs,
      int dataOffset,
      int dataLength) {
    if (size == channelIds.length) {
      grow(size * 2);
    }
    inTimeOrder &= size == 0 || Long.compareUnsigned(logTimesNs[size - 1], logTimeNs) <= 0;
    channelIds[size] = channelId;
    sequences[size] = sequence;
    logTimesNs[size] = logTimeNs;
    publishTimesNs[size] = publishTimeNs;
    dataOffsets[size] = dataOffset;
    dataLengths[size] = dataLength;
    size++;
  }

  /** Exchanges the content of two tables. */
  void swap(FrameTable other) {
    FrameTable own = new FrameTable();
    own.takeColumns(this);
    takeColumns(other);
    other.takeColumns(own);
    buffer.swap(other.buffer);
  }

  boolean isInTimeOrder() {
    return inTimeOrder;
  }

  private void takeColumns(FrameTable from) {
    bytes = from.bytes;
    size = from.size;
    inTimeOrder = from.inTimeOrder;
    channelIds = from.channelIds;
    sequences = from.sequences;
    logTimesNs = from.logTimesNs;
    publishTimesNs = from.publishTimesNs;
    dataOffsets = from.dataOffsets;
    dataLengths = from.dataLengths;
  }

  private void grow(int rows) {
    channelIds = Arrays.copyOf(channelIds, rows);
    sequences = Arrays.copyOf(sequences, rows);
    logTimesNs = Arrays.copyOf(logTimesNs, rows);
    publishTimesNs = Arrays.copyOf(publishTimesNs, rows);
    dataOffsets = Arrays.copyOf(dataOffsets, rows);
    dataLengths = Arrays.copyOf(dataLengths, rows);
  }

  public int size() {
    return size;
  }

  public int channelId(int row) {
    return channelIds[row];
  }

  public long logTimeNs(int row) {
    return logTimesNs[row];
  }

  Frame frame(int row, Channel channel, long locator) {
    return new Frame(
        channel,
        Integer.toUnsignedLong(sequences[row]),
        logTimesNs[row],
        publishTimesNs[row],
        bytes.asSlice(dataOffsets[row], dataLengths[row]),
        locator);
  }

  long footprintBytes() {
    return buffer.capacityBytes() + (long) channelIds.length * ROW_BYTES;
  }

  @Override
  public void close() {
    buffer.close();
  }
}
