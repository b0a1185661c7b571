package dev.reprise.engine.runtime;

import dev.reprise.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JVMs that wait to run a workspace's nodes. A JVM serves a second run only if the code of its
 * first could reach nothing that outlives a run, as {@link
 * dev.reprise.engine.runtime.javanode.ConfinedCode} decides. Any thread may call it.
 */
public final class NodeJvms implements AutoCloseable {
  private final boolean reuses;
  private final List<Waiting> waiting = new ArrayList<>();
  private boolean closed;

  /** A JVM's working folder. The key tells a folder from a later one of the same name. */
  private record Folder(Path path, @Nullable Object key) {
    static Folder of(Workspace workspace) {
      Path path = workspace.root().toAbsolutePath();
      try {
        return new Folder(path, Files.readAttributes(path, BasicFileAttributes.class).fileKey());
      } catch (IOException gone) {
        return new Folder(path, null);
      }
    }
  }

  private record Waiting(Folder folder, ChildJvm jvm) {}

  private NodeJvms(boolean reuses) {
    this.reuses = reuses;
  }

  /** Each JVM serves one run. */
  public static NodeJvms fresh() {
    return new NodeJvms(false);
  }

  public static NodeJvms reusing() {
    return new NodeJvms(true);
  }

  /** Starts a JVM for the workspace, unless one is waiting, and returns at once. */
  public synchronized void prepare(Workspace workspace) {
    Folder folder = Folder.of(workspace);
    for (Waiting stale : List.copyOf(waiting)) {
      if (!stale.folder().equals(folder) || !stale.jvm().isAlive()) {
        waiting.remove(stale);
        stale.jvm().close();
      }
    }
    if (waiting.isEmpty() && !closed) {
      waiting.add(new Waiting(folder, ChildJvm.start(workspace, false)));
    }
  }

  /** Ends those that are waiting. One that is at work ends with its run. */
  @Override
  public synchronized void close() {
    closed = true;
    waiting.forEach(each -> each.jvm().close());
    waiting.clear();
  }

  boolean reuses() {
    return reuses;
  }

  synchronized ChildJvm take(Workspace workspace) {
    prepare(workspace);
    return waiting.isEmpty() ? ChildJvm.start(workspace, false) : waiting.removeLast().jvm();
  }

  synchronized void giveBack(Workspace workspace, ChildJvm jvm) {
    if (closed) {
      jvm.close();
    } else {
      waiting.add(new Waiting(Folder.of(workspace), jvm));
    }
  }
}
