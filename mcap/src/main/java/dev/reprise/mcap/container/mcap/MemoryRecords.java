package dev.reprise.mcap.container.mcap;

import dev.reprise.mcap.container.io.FilePosition;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Steps through records that are in memory, such as a chunk's, without allocating. */
public final class MemoryRecords {
  private final MemorySegment records;

  /** The same bytes. A buffer is quick long before a segment's accessors have been compiled. */
  private final ByteBuffer fields;

  private final FilePosition place;
  private int opcode;
  private int contentOffset;
  private int endOffset;

  /**
   * @param place where the file stores them, for messages
   */
  public MemoryRecords(MemorySegment records, FilePosition place) {
    this.records = records;
    this.place = place;
    fields = records.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  public boolean next() {
    int startOffset = endOffset;
    if (startOffset == fields.limit()) {
      return false;
    }
    contentOffset = startOffset + Mcap.PREFIX_BYTES;
    int roomBytes = fields.limit() - contentOffset;
    long contentBytes = roomBytes < 0 ? -1 : fields.getLong(startOffset + 1);
    if (contentBytes < 0 || contentBytes > roomBytes) {
      throw place.damaged(
          "the record %s bytes into the chunk runs past the chunk's %s bytes"
              .formatted(startOffset, records.byteSize()));
    }
    opcode = Byte.toUnsignedInt(fields.get(startOffset));
    endOffset = contentOffset + (int) contentBytes;
    return true;
  }

  public int opcode() {
    return opcode;
  }

  /** All the records, little-endian. */
  public ByteBuffer fields() {
    return fields;
  }

  public int contentOffset() {
    return contentOffset;
  }

  public int contentBytes() {
    return endOffset - contentOffset;
  }

  public McapRecord parse() {
    return RecordParser.parse(opcode, records.asSlice(contentOffset, contentBytes()), place);
  }
}
