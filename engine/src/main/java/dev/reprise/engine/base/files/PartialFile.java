package dev.reprise.engine.base.files;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.process.TetheredPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A new recording that is written under a hidden name. Unless it is finished it is removed, also if
 * this process is killed.
 */
public final class PartialFile implements AutoCloseable {
  private final Path target;
  private final Path path;
  private final TetheredPath tether;
  private boolean finished;

  public PartialFile(Path target) {
    this.target = target;
    try {
      path = OutputFiles.partialFor(target);
    } catch (IOException failure) {
      throw RepriseException.cannot("write " + target, failure);
    }
    tether = new TetheredPath(path);
  }

  /** Where to write it. Nothing is there yet. */
  public Path path() {
    return path;
  }

  /**
   * Renames the file to its target. If the target exists, this throws and the file keeps its hidden
   * name.
   */
  public void finish() {
    finished = true;
    try (tether) {
      Files.move(path, target);
    } catch (IOException failure) {
      throw RepriseException.cannot(
          "rename the finished recording " + path + " to " + target, failure);
    }
  }

  @Override
  public void close() {
    try (tether) {
      if (!finished) {
        Files.deleteIfExists(path);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("remove the unfinished " + path, failure);
    }
  }
}
