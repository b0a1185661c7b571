package dev.reprise.mcap.container.db3;

import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.TemporaryFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The committed pages of a -wal file, as https://sqlite.org/fileformat2.html#walformat lays them
 * out. SQLite itself reads them only where it may write beside the database.
 */
final class WriteAheadLog {
  private static final int MAGIC = 0x377F_0682;
  private static final int HEADER_BYTES = 32;
  private static final int PAGE_SIZE = 8;
  private static final int SALT = 16;
  private static final int CHECKSUM = 24;
  private static final int FRAME_HEADER_BYTES = 24;
  private static final int FRAME_PAGES_AFTER_COMMIT = 4;
  private static final int FRAME_SALT = 8;
  private static final int FRAME_CHECKSUM = 16;
  private static final int TRANSFER_BYTES = 128 << 10;

  private final InputFile file;
  private int pageBytes;
  private long committedEndOffset = HEADER_BYTES;
  private long committedPages;
  private ByteOrder checksumOrder = ByteOrder.LITTLE_ENDIAN;
  private int firstSum;
  private int secondSum;

  /** Finds the last commit. As in SQLite, the log ends at the first frame that is not valid. */
  WriteAheadLog(InputFile file) {
    this.file = file;
    if (file.sizeBytes() < HEADER_BYTES) {
      return;
    }
    ByteBuffer header = ByteBuffer.wrap(file.bytes(0, HEADER_BYTES));
    pageBytes = header.getInt(PAGE_SIZE);
    checksumOrder = (header.getInt(0) & 1) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    sum(header.slice(0, CHECKSUM));
    if ((header.getInt(0) & ~1) == MAGIC
        && Db3Damage.isPageSize(pageBytes)
        && sumsAreAt(header, CHECKSUM)) {
      findLastCommit(header.getLong(SALT));
    }
  }

  boolean hasCommits() {
    return committedPages > 0;
  }

  /** Fills an empty file with the database as it stood after the last commit. */
  void apply(InputFile database, TemporaryFile copy) throws IOException {
    for (long offset = 0; offset < database.sizeBytes(); offset += TRANSFER_BYTES) {
      int length = (int) Math.min(TRANSFER_BYTES, database.sizeBytes() - offset);
      copy.append(database.bytes(offset, length), length);
    }
    for (long offset = HEADER_BYTES; offset < committedEndOffset; offset += frameBytes()) {
      long page =
          Integer.toUnsignedLong(ByteBuffer.wrap(file.bytes(offset, Integer.BYTES)).getInt());
      if (page > 0 && page <= committedPages) {
        copy.write(
            (page - 1) * pageBytes, file.bytes(offset + FRAME_HEADER_BYTES, pageBytes), pageBytes);
      }
    }
    byte[] head = copy.bytes(0, pageBytes);
    Database.clearWalMode(head);
    copy.write(0, head, head.length);
  }

  private void findLastCommit(long salt) {
    for (long offset = HEADER_BYTES;
        offset + frameBytes() <= file.sizeBytes();
        offset += frameBytes()) {
      ByteBuffer frame = ByteBuffer.wrap(file.bytes(offset, frameBytes()));
      sum(frame.slice(0, FRAME_SALT));
      sum(frame.slice(FRAME_HEADER_BYTES, pageBytes));
      if (frame.getLong(FRAME_SALT) != salt || !sumsAreAt(frame, FRAME_CHECKSUM)) {
        return;
      }
      if (frame.getInt(FRAME_PAGES_AFTER_COMMIT) != 0) {
        committedPages = Integer.toUnsignedLong(frame.getInt(FRAME_PAGES_AFTER_COMMIT));
        committedEndOffset = offset + frameBytes();
      }
    }
  }

  private int frameBytes() {
    return FRAME_HEADER_BYTES + pageBytes;
  }

  private void sum(ByteBuffer words) {
    for (words.order(checksumOrder); words.hasRemaining(); ) {
      firstSum += words.getInt() + secondSum;
      secondSum += words.getInt() + firstSum;
    }
  }

  private boolean sumsAreAt(ByteBuffer stored, int offset) {
    return stored.getInt(offset) == firstSum && stored.getInt(offset + Integer.BYTES) == secondSum;
  }
}
