package dev.reprise.engine.base.files;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.process.TetheredPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder that is removed with all it holds, also if this process is killed. */
public final class ScratchFolder implements AutoCloseable {
  private final Path path;
  private final TetheredPath tether;

  /** Takes ownership of an existing folder. */
  public ScratchFolder(Path path) {
    this.path = path;
    tether = new TetheredPath(path);
  }

  public static ScratchFolder create(String prefix) {
    try {
      return new ScratchFolder(Files.createTempDirectory(prefix));
    } catch (IOException failure) {
      throw RepriseException.cannot("make a temporary folder", failure);
    }
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() {
    try (tether) {
      OutputFiles.deleteTree(path);
    } catch (IOException failure) {
      throw RepriseException.cannot("remove the temporary folder " + path, failure);
    }
  }
}
