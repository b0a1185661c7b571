package dev.reprise.mcap.container.mcap;

import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Streams the records in a range of a file. Content is read only when asked for. */
public final class FileRecords {
  private final FileWindow window;
  private int opcode;
  private long fileOffset;
  private long endOffset;

  /** From {@code fileOffset} to the window's end, which the records must fill exactly. */
  public FileRecords(FileWindow window, long fileOffset) {
    this.window = window;
    this.fileOffset = fileOffset;
    endOffset = fileOffset;
  }

  public boolean next() {
    fileOffset = endOffset;
    long roomBytes = window.endOffset() - fileOffset;
    if (roomBytes == 0) {
      return false;
    }
    if (roomBytes < Mcap.PREFIX_BYTES) {
      throw overrun("only %s bytes remain for a record".formatted(roomBytes));
    }
    MemorySegment prefix = window.slice(fileOffset, Mcap.PREFIX_BYTES);
    opcode = Byte.toUnsignedInt(prefix.get(ValueLayout.JAVA_BYTE, 0));
    long contentBytes = prefix.get(LittleEndian.LONG, 1);
    if (opcode == 0) {
      throw place().damaged("there is a zero where a record should start");
    }
    place().requireWithinLimit("a record", contentBytes);
    if (contentBytes > roomBytes - Mcap.PREFIX_BYTES) {
      throw overrun(
          "the record there needs %s bytes, but %s remain"
              .formatted(contentBytes + Mcap.PREFIX_BYTES, roomBytes));
    }
    endOffset = contentOffset() + contentBytes;
    return true;
  }

  private DamageException overrun(String evidence) {
    return window.endOffset() == window.file().sizeBytes()
        ? place().cut(evidence + " before the file ends at byte " + window.endOffset())
        : place().damaged(evidence);
  }

  public int opcode() {
    return opcode;
  }

  public long fileOffset() {
    return fileOffset;
  }

  long contentOffset() {
    return fileOffset + Mcap.PREFIX_BYTES;
  }

  public long endOffset() {
    return endOffset;
  }

  public FilePosition place() {
    return window.file().at(fileOffset);
  }

  /** Any segment in the result is valid until the window is next used. */
  public McapRecord parse() {
    place().requireRoom(HeapLimit.CHUNK, "The record", endOffset - contentOffset());
    return RecordParser.parse(
        opcode, window.slice(contentOffset(), endOffset - contentOffset()), place());
  }

  /** Reads the current attachment's fields and leaves its data, however large, in the file. */
  public StoredAttachment attachment() {
    long timesBytes = 2L * Long.BYTES;
    long nameBytes = fieldsAt(timesBytes, Integer.BYTES).u32();
    long mediaTypeOffset = timesBytes + Integer.BYTES + nameBytes;
    long mediaTypeBytes = fieldsAt(mediaTypeOffset, Integer.BYTES).u32();
    long headBytes = mediaTypeOffset + Integer.BYTES + mediaTypeBytes + Long.BYTES;
    RecordFields head = fieldsAt(timesBytes, headBytes - timesBytes);
    Attachment attachment = new Attachment(head.string(), head.string(), head.u64());
    place().requireWithinLimit("an attachment", attachment.sizeBytes());
    int crc = fieldsAt(headBytes + attachment.sizeBytes(), Integer.BYTES).bits32();
    return new StoredAttachment(attachment, fileOffset, contentOffset() + headBytes, crc);
  }

  private RecordFields fieldsAt(long offsetInContent, long length) {
    if (contentOffset() + offsetInContent + length > endOffset) {
      throw place().damaged("the fields of a record run past its end at byte " + endOffset);
    }
    place().requireRoom(HeapLimit.DEFINITIONS, "The name of the attachment", length);
    return new RecordFields(window.slice(contentOffset() + offsetInContent, length), place());
  }
}
