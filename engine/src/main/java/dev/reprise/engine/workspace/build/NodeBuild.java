package dev.reprise.engine.workspace.build;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.workspace.cpp.NativeStack;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A node type, ready to run. */
public sealed interface NodeBuild extends Serializable {
  /**
   * The hash of the node's folder and of what its node.yaml names. Early recordings store nothing
   * else about their code, so the way it is computed must never change.
   */
  String sourceHash();

  /** As far as it is known before the node runs. */
  NodeCode code();

  /**
   * @param classpath absolute paths, the node's own classes first
   */
  record Classes(String className, List<String> classpath, String sourceHash, NodeCode code)
      implements NodeBuild {}

  /**
   * A child process that speaks the node protocol.
   *
   * @param folder where it runs
   * @param environment set on top of what it inherits
   * @param clientFolder where Reprise's part of the program lies; empty if it has none
   * @param buildLock the file that is locked while a build may rewrite the program; empty if none
   *     does
   */
  record Program(
      List<String> command,
      String folder,
      Map<String, String> environment,
      String clientFolder,
      String buildLock,
      String sourceHash,
      NodeCode code)
      implements NodeBuild {
    public Program withCommand(List<String> other) {
      return new Program(other, folder, environment, clientFolder, buildLock, sourceHash, code);
    }

    /** Waits for any other command's build, and keeps the next one waiting until this is closed. */
    public Closeable holdBuilds() throws IOException {
      if (buildLock.isEmpty()) {
        return () -> {};
      }
      FileChannel lock = FileChannel.open(Path.of(buildLock));
      lock.lock(0, Long.MAX_VALUE, true);
      return lock;
    }

    /** The stack, one line for each frame, without Reprise's own frames. */
    public String ownFrames(String stack) {
      return NativeStack.withLines(stack)
          .lines()
          .filter(line -> clientFolder.isEmpty() || !line.contains("File \"" + clientFolder))
          .collect(joining("\n"));
    }
  }
}
