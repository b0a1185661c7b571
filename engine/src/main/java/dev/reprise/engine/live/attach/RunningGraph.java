package dev.reprise.engine.live.attach;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.runtime.link.Link;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection to one of the user's running graphs. */
public final class RunningGraph implements AutoCloseable {
  final Link<AttachRequest, AttachEvent> link;
  private final AttachEvent.Hello hello;

  private RunningGraph(Link<AttachRequest, AttachEvent> link, AttachEvent.Hello hello) {
    this.link = link;
    this.hello = hello;
  }

  /**
   * @param wanted a graph's name or its command's process id; null if only one is running
   */
  public static RunningGraph find(@Nullable String wanted, Consumer<String> log) {
    List<RunningGraph> all = new ArrayList<>();
    try {
      RunFolder folder = new RunFolder();
      for (Path socket : folder.sockets()) {
        connect(socket, folder, log).ifPresent(all::add);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("look for running graphs", failure);
    }
    List<RunningGraph> matches =
        all.stream()
            .filter(
                graph ->
                    wanted == null
                        || wanted.equals(graph.hello.graph())
                        || wanted.equals(String.valueOf(graph.hello.pid())))
            .toList();
    all.stream()
        .filter(graph -> matches.size() != 1 || !matches.contains(graph))
        .forEach(RunningGraph::close);
    if (matches.size() != 1) {
      throw RepriseException.refused(
          all.isEmpty()
              ? "no graph of yours is running on this machine. `reprise graph run NAME` starts one"
              : (matches.isEmpty()
                      ? "no running graph is called '" + wanted + "'"
                      : "several graphs are running")
                  + ". Give the name or the process id of one:"
                  + all.stream().map(graph -> "\n" + graph.describe()).collect(joining()));
    }
    return matches.getFirst();
  }

  /** Once the link has closed. A dying process closes it a moment before it is gone. */
  boolean hasEnded() {
    return ProcessHandle.of(hello.pid())
        .map(
            process ->
                process.onExit().thenApply(_ -> true).completeOnTimeout(false, 2, SECONDS).join())
        .orElse(true);
  }

  public String describe() {
    return "graph '"
        + hello.graph()
        + "' (process "
        + hello.pid()
        + ", in "
        + hello.workspace()
        + ")";
  }

  /** Asks the graph to write a Flashback capture, and returns the file. */
  public Path capture() {
    try {
      link.send(AttachRequest.CAPTURE);
      if (!(link.receive(List.of()) instanceof AttachEvent.Captured answer)) {
        throw new IOException("no answer to the request");
      }
      if (answer.file().isEmpty()) {
        throw RepriseException.refused(describe() + " wrote no capture: " + answer.problem());
      }
      return Path.of(answer.file());
    } catch (IOException gone) {
      throw RepriseException.refused(describe() + " ended before it had written the capture");
    }
  }

  @Override
  public void close() {
    try {
      link.close();
    } catch (IOException alreadyGone) {
      // There is nothing left to say to it.
    }
  }

  private static Optional<RunningGraph> connect(Path socket, RunFolder folder, Consumer<String> log)
      throws IOException {
    SocketChannel peer = SocketChannel.open(StandardProtocolFamily.UNIX);
    var link = new Link<>(peer, AttachRequest.CODEC, AttachEvent.CODEC);
    // A run that was suspended accepts, and then never answers.
    CompletableFuture<Boolean> answered =
        new CompletableFuture<Boolean>().completeOnTimeout(false, 5, TimeUnit.SECONDS);
    var _ =
        answered.thenAccept(
            inTime -> {
              if (!inTime) {
                log.accept("WARNING: the run behind " + socket + " does not answer");
                new RunningGraph(link, new AttachEvent.Hello("", 0, "")).close();
              }
            });
    try {
      peer.connect(UnixDomainSocketAddress.of(socket));
      String greeting = folder.isSameUser(peer) ? link.readText() : "another user's command";
      if (greeting.equals(AttachEvent.greeting())
          && link.receive(List.of()) instanceof AttachEvent.Hello hello) {
        return Optional.of(new RunningGraph(link, hello));
      }
      log.accept(
          "WARNING: the run behind "
              + socket
              + " is of "
              + greeting
              + ", which "
              + AttachEvent.greeting()
              + " cannot join");
    } catch (ConnectException killed) {
      Files.deleteIfExists(socket);
    } catch (IOException ending) {
      // It is no longer running.
    } finally {
      answered.complete(true);
    }
    link.close();
    return Optional.empty();
  }
}
