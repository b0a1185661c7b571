package dev.reprise.mcap.container.io;

import dev.reprise.mcap.container.RecordingException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Turns the file system's exceptions into messages for users. */
public final class IoFailures {
  private IoFailures() {}

  /**
   * @param action a verb, such as "read"
   */
  public static RecordingException cannot(String action, Path path, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file or folder. Check the path";
          case AccessDeniedException _ -> "permission is denied";
          case FileAlreadyExistsException _ ->
              "it already exists, and a recording is never overwritten. Choose another name";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        };
    return new RecordingException("Cannot " + action + " " + path + ": " + reason + ".", cause);
  }
}
