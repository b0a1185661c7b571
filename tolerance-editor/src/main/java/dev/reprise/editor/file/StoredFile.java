package dev.reprise.editor.file;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Optional;

/** The tolerance file on disk. Calls block, and throw {@link RepriseException}. */
public final class StoredFile {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_LINKS = 40;

  private StoredFile() {}

  /** Empty if there is no such file. */
  public static Optional<String> read(Path file) {
    try {
      if (Files.notExists(file)) {
        return Optional.empty();
      }
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw RepriseException.refused(file + " is not an ordinary file. Choose a YAML file");
      }
      if (Recordings.looksLikeRecording(file)) {
        throw RepriseException.refused(
            file + " is a recording, and is never edited or overwritten. Choose a YAML file");
      }
      if (Files.size(file) > MAX_BYTES) {
        throw RepriseException.refused(file + " is larger than 4 MiB, the limit for YAML");
      }
      return Optional.of(Files.readString(file));
    } catch (CharacterCodingException notText) {
      throw RepriseException.refused(file + " is not UTF-8 text; save it as UTF-8");
    } catch (IOException failure) {
      throw RepriseException.cannot("read " + file, failure);
    }
  }

  /**
   * Replaces the file, or the one that it links to, by an atomic rename, and keeps its permissions.
   */
  public static void write(Path file, String text) {
    try {
      Path target = followLinks(file);
      boolean exists = Files.exists(target);
      if (exists && !Files.isWritable(target)) {
        throw new AccessDeniedException(target.toString());
      }
      Path partial = OutputFiles.partialFor(target);
      try {
        Files.writeString(partial, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        PosixFileAttributeView posix =
            Files.getFileAttributeView(partial, PosixFileAttributeView.class);
        if (exists && posix != null) {
          posix.setPermissions(Files.getPosixFilePermissions(target));
        }
        Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("save " + file, failure);
    }
  }

  /** Unlike {@link Path#toRealPath}, this also follows a link to a file that is yet to be made. */
  private static Path followLinks(Path file) throws IOException {
    Path target = file;
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MAX_LINKS) {
        throw new IOException("its symbolic links form a loop");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }
}
