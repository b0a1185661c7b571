package dev.reprise.mcap.format;

import dev.reprise.mcap.io.LittleEndian;
import dev.reprise.mcap.io.Place;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Steps through records that are in memory, such as a chunk's, without allocating. */
public final class MemoryRecords {
  private final MemorySegment records;
  private final Place place;
  private int opcode;
  private long contentOffset;
  private long endOffset;

  /**
   * @param place where the file stores them, for messages
   */
  public MemoryRecords(MemorySegment records, Place place) {
    this.records = records;
    this.place = place;
  }

  public boolean next() {
    long startOffset = endOffset;
    if (startOffset == records.byteSize()) {
      return false;
    }
    contentOffset = startOffset + Mcap.PREFIX_BYTES;
    long roomBytes = records.byteSize() - contentOffset;
    long contentBytes = roomBytes < 0 ? -1 : records.get(LittleEndian.LONG, startOffset + 1);
    if (contentBytes < 0 || contentBytes > roomBytes) {
      throw place.damaged(
          "the record %s bytes into the chunk runs past the chunk's %s bytes"
              .formatted(startOffset, records.byteSize()));
    }
    opcode = Byte.toUnsignedInt(records.get(ValueLayout.JAVA_BYTE, startOffset));
    endOffset = contentOffset + contentBytes;
    return true;
  }

  public int opcode() {
    return opcode;
  }

  public long contentOffset() {
    return contentOffset;
  }

  public long contentBytes() {
    return endOffset - contentOffset;
  }

  public McapRecord parse() {
    return RecordParser.parse(opcode, records.asSlice(contentOffset, contentBytes()), place);
  }
}
