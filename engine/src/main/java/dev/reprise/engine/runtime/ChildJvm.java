package dev.reprise.engine.runtime;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.TetheredPath;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.runtime.host.NodeHost;
import dev.reprise.engine.runtime.link.NodeMarker;
import dev.reprise.engine.runtime.link.SharedRing;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.LoadedFiles;
import dev.reprise.engine.workspace.graph.Graph;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The JVM in which a run's nodes execute, with its output and a private folder for its socket and
 * shared memory.
 */
public final class ChildJvm implements AutoCloseable {

  /**
   * If this JVM is killed, how long the child gets to kill descendants that left its process group.
   */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** How long the child gets to exit. A JVM that is training needs minutes, to write its cache. */
  private final Duration exitTimeout = Duration.ofSeconds(HostOptions.isTraining() ? 300 : 2);

  private final Path folder;
  private final TetheredPath tether;
  private final ServerSocketChannel server;
  private final NodeMarker marker;
  private final TetheredProcess child;

  private final Consumer<String> log;
  private volatile NodeOutputFilter text = new NodeOutputFilter(List.of());
  private boolean closed;

  /** Returns at once. The JVM then waits for its plan, so it can start while that is made. */
  public static ChildJvm start(Workspace workspace, boolean live, Consumer<String> log) {
    try {
      return new ChildJvm(workspace, live, log);
    } catch (IOException failure) {
      throw new RepriseException(
          ExitCode.INTERNAL_ERROR, "cannot start a JVM for the nodes: " + failure.getMessage());
    }
  }

  private ChildJvm(Workspace workspace, boolean live, Consumer<String> log) throws IOException {
    this.log = log;
    folder = Files.createTempDirectory("reprise");
    tether = new TetheredPath(folder);
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      Path socket = folder.resolve("link");
      server.bind(UnixDomainSocketAddress.of(socket));
      marker = new NodeMarker(folder.resolve("marker"));
      SharedRing.create(folder.resolve("ring"));
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(HostOptions.of(live));
      command.addAll(
          List.of(
              "-cp",
              classpath(),
              NodeHost.class.getName(),
              socket.toString(),
              folder.resolve("marker").toString(),
              folder.resolve("ring").toString()));
      child =
          new TetheredProcess(
              new ProcessBuilder(command).directory(workspace.root().toFile()), GRACE);

    } catch (IOException failure) {
      server.close();
      OutputFiles.deleteTree(folder);
      tether.close();
      throw failure;
    }
    child.relayLines(line -> log.accept(text.line(line))).onExit(this::closeServer);
  }

  /** Waits for the child to connect, and throws if it dies first. */
  SocketChannel connect() throws IOException {
    return server.accept();
  }

  SharedRing ring(SocketChannel socket) throws IOException {
    return new SharedRing(folder.resolve("ring"), socket);
  }

  LoadedFiles loadedFiles() {
    return new LoadedFiles(folder);
  }

  /** Sets the nodes whose output is labelled and masked. Call it before the child gets its plan. */
  void expect(List<Graph.Node> nodes) {
    text = new NodeOutputFilter(nodes);
  }

  NodeOutputFilter text() {
    return text;
  }

  NodeMarker marker() {
    return marker;
  }

  void kill() {
    child.kill();
  }

  /** The exit status, once the child has ended by itself or, failing that, been killed. */
  int awaitEnd() {
    if (!child.awaitEnd(exitTimeout)) {
      kill();
    }
    child.awaitOutput();
    return child.awaitStatus();
  }

  /**
   * Kills the child once it has sent its last event, since a JVM that exits by itself waits 0.3 s
   * for blocked threads.
   */
  void end() {
    if (!HostOptions.isTraining()) {
      kill();
    }
    awaitEnd();
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    child.close();
    awaitEnd();
    try (tether) {
      server.close();
      OutputFiles.deleteTree(folder);
    } catch (IOException leftover) {
      log.accept("WARNING: a temporary folder could not be removed: " + leftover.getMessage());
    }
  }

  /** Wakes a {@link #connect} that still waits. */
  private void closeServer() {
    try {
      server.close();
    } catch (IOException alreadyClosed) {
      // Nobody waits on it.
    }
  }

  private static String classpath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, 0))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }
}
