package dev.reprise.engine.files;

import dev.reprise.engine.outcome.RepriseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder that is removed with all it holds. */
public record ScratchFolder(Path path) implements AutoCloseable {
  public static ScratchFolder create(String prefix) {
    try {
      return new ScratchFolder(Files.createTempDirectory(prefix));
    } catch (IOException failure) {
      throw RepriseException.cannot("make a temporary folder", failure);
    }
  }

  @Override
  public void close() {
    try {
      OutputFiles.deleteTree(path);
    } catch (IOException failure) {
      throw RepriseException.cannot("remove the temporary folder " + path, failure);
    }
  }
}
