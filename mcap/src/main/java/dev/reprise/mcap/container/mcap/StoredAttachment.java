package dev.reprise.mcap.container.mcap;

import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.HeapLimit;
import dev.reprise.mcap.container.io.FileWindow;
import dev.reprise.mcap.container.io.InputFile;
import java.lang.foreign.MemorySegment;
import java.util.zip.CRC32;

/** Where an attachment lies in its file. */
public record StoredAttachment(Attachment attachment, long fileOffset, long dataOffset, int crc) {
  private static final int PIECE_BYTES = 1 << 20;

  public void checkCrc(FileWindow window) {
    if (crc != 0) {
      requireCrc(
          window.file(),
          window.update(
              new CRC32(), fileOffset + Mcap.PREFIX_BYTES, dataOffset + attachment.sizeBytes()));
    }
  }

  /** The content, its CRC checked. */
  public byte[] read(InputFile file) {
    file.at(fileOffset)
        .requireRoom(HeapLimit.COPY, "The attachment " + attachment.name(), attachment.sizeBytes());
    byte[] data = new byte[(int) attachment.sizeBytes()];
    // In pieces, because the JDK passes each read into the heap through direct memory of its size.
    for (int done = 0; done < data.length; done += PIECE_BYTES) {
      file.read(
          dataOffset + done,
          MemorySegment.ofArray(data).asSlice(done, Math.min(PIECE_BYTES, data.length - done)));
    }
    long contentOffset = fileOffset + Mcap.PREFIX_BYTES;
    CRC32 computed = new CRC32();
    computed.update(file.bytes(contentOffset, (int) (dataOffset - contentOffset)));
    computed.update(data);
    requireCrc(file, computed.getValue());
    return data;
  }

  private void requireCrc(InputFile file, long computed) {
    file.at(fileOffset).requireCrc("the attachment " + attachment.name(), crc, computed);
  }
}
