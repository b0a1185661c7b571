package dev.reprise.engine.base.process;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Removes a temporary file or folder if this JVM ends, in any way, before {@link #close}. Closing
 * removes nothing: the owner must have deleted or renamed it by then.
 */
public final class TetheredPath implements AutoCloseable {
  /** The second attempt is for a folder that a dying child was still writing to. */
  private static final String SCRIPT =
      "read -r never; rm -rf -- \"$1\" || { sleep 2; rm -rf -- \"$1\"; }";

  private @Nullable CleanupShell cleanup;

  public TetheredPath(Path path) {
    try {
      cleanup = new CleanupShell(SCRIPT, path.toAbsolutePath().toString());
    } catch (IOException noShell) {
      // The owner still removes it on every orderly end.
    }
  }

  @Override
  public void close() {
    if (cleanup != null) {
      cleanup.cancel();
      cleanup.awaitEnd();
    }
  }
}
