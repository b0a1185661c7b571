package dev.reprise.engine.base.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code --record-out}. A later command may replace it while it has its original name.
 * Once the user renames it, it is protected like any other recording.
 */
public final class ReplayOutput {
  public static final String ATTACHMENT = "__reprise/replay.json";

  private ReplayOutput() {}

  /** The content of {@link #ATTACHMENT}. */
  public static ObjectNode mark(Path file) {
    return Json.object().put("written_as", String.valueOf(file.getFileName()));
  }

  /**
   * Removes the earlier replay first, so that a run which stops early cannot leave it behind.
   *
   * @param replay may write the file
   * @throws RepriseException if something else is there
   */
  public static <T> T replacing(@Nullable Path file, Path input, Supplier<T> replay) {
    if (file == null) {
      return replay.get();
    }
    try {
      if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
          && !OutputFiles.isSame(file, input)
          && (isMarked(file) || matchesChecksum(file))) {
        remove(file);
      }
      OutputFiles.requireAbsent(file);
      try {
        return replay.get();
      } finally {
        if (Files.isRegularFile(file) && !isMarked(file)) {
          OutputFiles.replace(checksumFile(file), Json.prettyBytes(checksum(file)));
        }
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("replace " + file, failure);
    }
  }

  /** For a replay that {@link #replacing} has just written. */
  public static void remove(Path file) throws IOException {
    Files.deleteIfExists(file);
    Files.deleteIfExists(checksumFile(file));
  }

  private static boolean isMarked(Path file) {
    try (Recording recording = Recordings.open(file)) {
      return Json.attachment(recording, ATTACHMENT).equals(Optional.of(mark(file)));
    } catch (RecordingException noRecording) {
      return false;
    }
  }

  private static boolean matchesChecksum(Path file) throws IOException {
    return Files.isRegularFile(checksumFile(file))
        && Json.parseObject(Files.readAllBytes(checksumFile(file)))
            .equals(Optional.of(checksum(file)));
  }

  /**
   * The file that marks a replay which a ROS 2 process or Cerulion wrote, since we cannot add an
   * attachment to those.
   */
  private static Path checksumFile(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".replay");
  }

  private static ObjectNode checksum(Path file) throws IOException {
    ContentHash hash = new ContentHash();
    hash.addContents(file);
    return mark(file).put("hash", hash.hex());
  }
}
