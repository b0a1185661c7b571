package dev.reprise.mcap.container.db3;

import dev.reprise.mcap.container.io.DamageException;
import dev.reprise.mcap.container.io.FilePosition;
import dev.reprise.mcap.container.io.InputFile;
import dev.reprise.mcap.container.io.IoFailures;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the damage that SQLite would pass over, and words the damage that it reports. */
final class Db3Damage {
  private static final int HEADER_BYTES = 100;
  private static final int PAGE_SIZE = 16;
  private static final int CHANGE_COUNTER = 24;
  private static final int PAGE_COUNT = 28;
  private static final int PAGE_COUNT_VALID_FOR = 92;

  private Db3Damage() {}

  /** SQLite reads the missing end of a page as zeros. */
  static @Nullable String ofLength(InputFile file) {
    FilePosition end = file.at(file.sizeBytes());
    if (file.sizeBytes() < HEADER_BYTES) {
      throw end.cut("it ends within the SQLite header");
    }
    ByteBuffer header = ByteBuffer.wrap(file.bytes(0, HEADER_BYTES));
    int storedPageSize = Short.toUnsignedInt(header.getShort(PAGE_SIZE));
    long pageBytes = storedPageSize == 1 ? 1 << 16 : storedPageSize;
    if (!isPageSize(pageBytes)) {
      throw file.at(PAGE_SIZE).damaged("SQLite has no pages of %s bytes".formatted(pageBytes));
    }
    long declaredBytes = pageBytes * Integer.toUnsignedLong(header.getInt(PAGE_COUNT));
    if (hasPageCount(file) && declaredBytes > file.sizeBytes()) {
      return end.cut("its header declares %s bytes".formatted(declaredBytes)).getMessage();
    }
    return file.sizeBytes() % pageBytes == 0
        ? null
        : end.cut("it ends within a page of %s bytes".formatted(pageBytes)).getMessage();
  }

  static boolean isPageSize(long bytes) {
    return bytes >= 512 && bytes <= 1 << 16 && Long.bitCount(bytes) == 1;
  }

  /** Whether the header's page count is up to date, so that {@link #ofLength} sees any cut. */
  static boolean hasPageCount(InputFile file) {
    ByteBuffer header = ByteBuffer.wrap(file.bytes(0, HEADER_BYTES));
    return header.getInt(PAGE_COUNT) != 0
        && header.getInt(CHANGE_COUNTER) == header.getInt(PAGE_COUNT_VALID_FOR);
  }

  /** A recorder that closes its database leaves neither journal, or zeroes the start of one. */
  static @Nullable String ofJournals(Path database) {
    for (String suffix : List.of("-wal", "-journal")) {
      Path path = beside(database, suffix);
      if (Files.exists(path)) {
        try (InputFile journal = InputFile.open(path)) {
          if (journal.sizeBytes() > 0 && (suffix.equals("-wal") || journal.bytes(0, 1)[0] != 0)) {
            return "%s is unfinished: %s shows that its recorder was killed or still runs. %s"
                .formatted(database, path.getFileName(), DamageException.RECOVERY);
          }
        }
      }
    }
    return null;
  }

  /** Where SQLite keeps a database's journal. */
  static Path beside(Path database, String suffix) {
    try {
      return Path.of((Files.isSymbolicLink(database) ? database.toRealPath() : database) + suffix);
    } catch (IOException e) {
      throw IoFailures.cannot("read", database, e);
    }
  }

  static DamageException in(InputFile file, String where, String fault) {
    return new DamageException(
        "%s is damaged %s: %s. Restore it from a sound copy, or record it again. %s"
            .formatted(file.path(), where, fault, DamageException.RECOVERY));
  }

  static DamageException in(InputFile file, String where, SQLException cause) {
    requireReadable(file);
    return in(file, where, "SQLite reports " + cause.getMessage());
  }

  /**
   * Throws if the file shrank or was closed, or the thread is interrupted. None of these means that
   * the file is damaged.
   */
  static void requireReadable(InputFile file) {
    file.read(file.sizeBytes() - 1, MemorySegment.ofArray(new byte[1]));
  }
}
