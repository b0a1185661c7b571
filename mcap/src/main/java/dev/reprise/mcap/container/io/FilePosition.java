package dev.reprise.mcap.container.io;

import dev.reprise.mcap.container.HeapLimit;
import java.nio.file.Path;

/** A byte offset in a file, for error messages. */
public record FilePosition(Path path, long fileOffset) {
  public DamageException damaged(String fault) {
    return new DamageException(
        "%s is damaged at byte %s: %s. Restore it from a sound copy, or record it again. %s"
            .formatted(path, fileOffset, fault, DamageException.RECOVERY));
  }

  public DamageException cut(String evidence) {
    return new DamageException(
        "%s is cut short at byte %s: %s. Its recorder was stopped or still runs, or a copy did not finish. %s"
            .formatted(path, fileOffset, evidence, DamageException.RECOVERY));
  }

  /** Refuses an unsigned size over {@link Limits#RECORD_BYTES}. */
  public void requireWithinLimit(String what, long sizeBytes) {
    if (Long.compareUnsigned(sizeBytes, Limits.RECORD_BYTES) > 0) {
      throw new DamageException(
          "%s has %s of %s bytes at byte %s, over the limit of 1 GiB. Unless it is damaged, write it again with smaller chunks."
              .formatted(path, what, Long.toUnsignedString(sizeBytes), fileOffset));
    }
  }

  /** Throws if the data is too large for the heap, even though it may be valid. */
  public void requireRoom(HeapLimit limit, String what, long amount) {
    if (!limit.admits(amount)) {
      throw limit.refusal("%s at byte %s of %s".formatted(what, fileOffset, path), amount);
    }
  }

  /** A stored CRC of zero means that none was computed. */
  public void requireCrc(String what, int stored, long computed) {
    if (stored != 0 && stored != (int) computed) {
      throw damaged(
          "the CRC of %s is %08x, but %08x was recorded".formatted(what, computed, stored));
    }
  }
}
