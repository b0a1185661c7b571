package dev.reprise.engine.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.debug.Breakpoint;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.process.TetheredPath;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.base.text.OutputTail;
import dev.reprise.engine.runtime.host.NodeHost;
import dev.reprise.engine.runtime.javanode.DebugStop;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.HostFolder;
import dev.reprise.engine.runtime.link.HostRequest;
import dev.reprise.engine.runtime.link.Link;
import dev.reprise.engine.runtime.link.MappedPipe;
import dev.reprise.engine.runtime.link.NodeMarker;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.runtime.link.SharedRing;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.build.LoadedFiles;
import dev.reprise.mcap.container.Channel;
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
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A JVM in which nodes execute, one run at a time, and the ways to talk to it. */
final class ChildJvm implements AutoCloseable {
  /**
   * If this JVM is killed, how long the child gets to kill descendants that left its process group.
   */
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** How long the child gets to exit. A JVM that is training needs minutes, to write its cache. */
  private final Duration exitTimeout = Duration.ofSeconds(HostOptions.isTraining() ? 300 : 2);

  private final HostFolder folder;
  private final TetheredPath tether;
  private final ServerSocketChannel server;
  private final NodeMarker marker;
  private final TetheredProcess child;
  private final PipeRelay printed;
  private final OutputTail beforeFirstRun = new OutputTail();
  private volatile @Nullable Listener listener;
  private volatile @Nullable Link<HostRequest, HostEvent> link;
  private @Nullable SharedRing ring;
  private boolean closed;

  /** Where the lines of the current run go. */
  private record Listener(NodeOutputFilter filter, RunControl control) {}

  /** Returns at once. The JVM then waits for its plan, so it can start while that is made. */
  static ChildJvm start(Workspace workspace, boolean live) {
    return start(workspace, HostOptions.of(live, List.of()));
  }

  /** One that can stop a Java node for a debugger, and then listens on this port, or any if 0. */
  static ChildJvm startForDebugger(Workspace workspace, int port) {
    return start(workspace, HostOptions.of(false, DebugStop.jvmOptions(port)));
  }

  private static ChildJvm start(Workspace workspace, List<String> options) {
    try {
      return new ChildJvm(workspace, options);
    } catch (IOException failure) {
      throw new RepriseException(
          ExitCode.INTERNAL_ERROR, "cannot start a JVM for the nodes: " + failure.getMessage());
    }
  }

  private ChildJvm(Workspace workspace, List<String> options) throws IOException {
    folder = new HostFolder(Files.createTempDirectory("reprise"));
    tether = new TetheredPath(folder.path());
    server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    MappedPipe pipe;
    try {
      server.bind(UnixDomainSocketAddress.of(folder.socket()));
      marker = new NodeMarker(NodeMarker.create(folder.marker()));
      SharedRing.create(folder.ring());
      pipe = new MappedPipe(MappedPipe.create(folder.output()));
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(options);
      command.addAll(
          List.of("-cp", classpath(), NodeHost.class.getName(), folder.path().toString()));
      child =
          new TetheredProcess(
              new ProcessBuilder(command).directory(workspace.root().toFile()), GRACE);
    } catch (IOException failure) {
      server.close();
      OutputFiles.deleteTree(folder.path());
      tether.close();
      throw failure;
    }
    printed = new PipeRelay(pipe, this::logNodeLines);
    child.relayLines(this::logJvmLine).onExit(this::closeServer);
  }

  /**
   * Starts a run, and waits for the child if it is still starting.
   *
   * @param keep whether the child is to wait for another run, if this one leaves no state in it
   * @throws IOException if the child has died
   */
  void begin(RunPlan plan, boolean keep, NodeOutputFilter filter, RunControl control)
      throws IOException {
    synchronized (beforeFirstRun) {
      if (listener == null) {
        beforeFirstRun.lines().forEach(line -> control.log(filter.jvmLine(line)));
      }
      listener = new Listener(filter, control);
    }
    OutputFiles.deleteTree(folder.run());
    Files.createDirectory(folder.run());
    if (link == null) {
      SocketChannel socket = server.accept();
      ring = new SharedRing(folder.ring(), socket);
      link = new Link<>(socket, HostRequest.CODEC, HostEvent.CODEC);
    }
    send(
        new HostRequest.Start(
            plan, keep, control.breakpoint() instanceof Breakpoint.InStep at ? at : null));
  }

  /** Any thread may send, once a run has begun. */
  void send(HostRequest request) throws IOException {
    requireNonNull(link).send(request);
  }

  HostEvent receive(List<Channel> channels) throws IOException {
    return requireNonNull(ring).receive(channels);
  }

  LoadedFiles loadedFiles() {
    return new LoadedFiles(folder.run());
  }

  NodeMarker marker() {
    return marker;
  }

  boolean isAlive() {
    return child.process().isAlive();
  }

  void kill() {
    child.kill();
  }

  /** Returns whether all that the nodes have printed is in the log. */
  boolean awaitPrinted() {
    return printed.awaitRelayed();
  }

  /** The exit status, once the child has ended by itself or, failing that, been killed. */
  int awaitEnd() {
    if (!child.awaitEnd(exitTimeout)) {
      kill();
    }
    boolean _ = awaitPrinted();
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
    try (tether;
        printed;
        server;
        var _ = link) {
      OutputFiles.deleteTree(folder.path());
    } catch (IOException leftover) {
      logJvmLine("WARNING: a temporary folder could not be removed: " + leftover.getMessage());
    }
  }

  private void logNodeLines(List<String> lines) {
    Listener current = requireNonNull(listener);
    lines.replaceAll(current.filter()::nodeLine);
    current.control().logAll(lines);
  }

  private void logJvmLine(String line) {
    Listener current;
    synchronized (beforeFirstRun) {
      current = listener;
      if (current == null) {
        beforeFirstRun.accept(line);
        return;
      }
    }
    OptionalInt port =
        current.control().breakpoint() == null ? OptionalInt.empty() : DebugStop.portIn(line);
    if (port.isPresent()) {
      current.control().reachedBreakpoint(new Debuggee.Jvm(port.getAsInt()));
    } else {
      current.control().log(current.filter().jvmLine(line));
    }
  }

  /** Wakes a {@link #begin} that still waits. */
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
