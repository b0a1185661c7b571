package dev.reprise.mcap.container.block;

import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.io.NativeBuffer;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The frames of one loaded block, as rows that point into its bytes. Reused from block to block.
 */
public final class FrameTable implements AutoCloseable {
  private static final int LOG_TIME = 0;
  private static final int PUBLISH_TIME = 8;
  private static final int CHANNEL_ID = 16;
  private static final int SEQUENCE = 20;
  private static final int DATA_OFFSET = 24;
  private static final int DATA_LENGTH = 28;
  private static final int ROW_BYTES = 32;
  private static final int FIRST_ROWS = 1024;
  private static final ByteBuffer NO_ROWS = ByteBuffer.allocateDirect(0);

  private final NativeBuffer buffer = new NativeBuffer();
  private final NativeBuffer rowBuffer = new NativeBuffer();
  private MemorySegment bytes = MemorySegment.NULL;

  /**
   * A view of {@link #rowBuffer}, which is off the heap because a chunk of tiny messages can have
   * millions of rows.
   */
  private ByteBuffer rows = NO_ROWS;

  private int size;
  private boolean inTimeOrder;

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
    int start = size * ROW_BYTES;
    if (start == rows.capacity()) {
      grow();
    }
    inTimeOrder &= size == 0 || Long.compareUnsigned(logTimeNs(size - 1), logTimeNs) <= 0;
    rows.putLong(start + LOG_TIME, logTimeNs);
    rows.putLong(start + PUBLISH_TIME, publishTimeNs);
    rows.putInt(start + CHANNEL_ID, channelId);
    rows.putInt(start + SEQUENCE, sequence);
    rows.putInt(start + DATA_OFFSET, dataOffset);
    rows.putInt(start + DATA_LENGTH, dataLength);
    size++;
  }

  /** Takes the content of another table, which is left empty with this one's memory. */
  void takeFrom(FrameTable other) {
    ByteBuffer ownRows = rows;
    bytes = other.bytes;
    rows = other.rows;
    size = other.size;
    inTimeOrder = other.inTimeOrder;
    other.rows = ownRows;
    other.size = 0;
    buffer.swap(other.buffer);
    rowBuffer.swap(other.rowBuffer);
  }

  boolean isInTimeOrder() {
    return inTimeOrder;
  }

  private void grow() {
    try (NativeBuffer larger = new NativeBuffer()) {
      ByteBuffer grown =
          larger.reserve(Math.max(FIRST_ROWS, size + size / 2L) * ROW_BYTES).asByteBuffer();
      rows = grown.order(ByteOrder.nativeOrder()).put(0, rows, 0, rows.capacity());
      rowBuffer.swap(larger);
    }
  }

  public int size() {
    return size;
  }

  public int channelId(int row) {
    return rows.getInt(row * ROW_BYTES + CHANNEL_ID);
  }

  public long logTimeNs(int row) {
    return rows.getLong(row * ROW_BYTES + LOG_TIME);
  }

  Frame frame(int row, Channel channel, long locator) {
    int start = row * ROW_BYTES;
    return new Frame(
        channel,
        Integer.toUnsignedLong(rows.getInt(start + SEQUENCE)),
        rows.getLong(start + LOG_TIME),
        rows.getLong(start + PUBLISH_TIME),
        bytes.asSlice(rows.getInt(start + DATA_OFFSET), rows.getInt(start + DATA_LENGTH)),
        locator);
  }

  long footprintBytes() {
    return buffer.capacityBytes() + rowBuffer.capacityBytes();
  }

  boolean isLarge() {
    return footprintBytes() > NativeBuffer.LARGE_BYTES;
  }

  /** Frees the memory of a large block that is no longer needed. */
  void trim() {
    if (isLarge()) {
      close();
    }
  }

  /** The table may be loaded again. */
  @Override
  public void close() {
    size = 0;
    rows = NO_ROWS;
    buffer.close();
    rowBuffer.close();
  }
}
