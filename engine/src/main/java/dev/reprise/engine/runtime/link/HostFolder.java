package dev.reprise.engine.runtime.link;

import java.nio.file.Path;

/** The private folder through which a child JVM and its parent talk. */
public record HostFolder(Path path) {
  /** For the {@link Link}. */
  public Path socket() {
    return path.resolve("link");
  }

  /** For the {@link NodeMarker}. */
  public Path marker() {
    return path.resolve("marker");
  }

  /** For the {@link SharedRing}. */
  public Path ring() {
    return path.resolve("ring");
  }

  /** For the {@link MappedPipe} that carries what nodes print. */
  public Path output() {
    return path.resolve("output");
  }

  /** For the files of node processes. The parent empties it before each run. */
  public Path run() {
    return path.resolve("r");
  }
}
