package dev.reprise.engine.runtime.processnode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.process.TetheredProcess;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.workspace.binding.TickBudget;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The process of one node, with its socket and the file to which it writes why it failed. */
final class NodeProcess {
  private static final Duration TIMEOUT = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(20);
  private static final int MAX_REPORT_BYTES = 1 << 16;
  private static final int FIRST_REPLY_BYTES = 1 << 16;
  private static final int SIGNALLED = 128;

  /**
   * How long to poll for a reply, since waking a sleeping thread takes longer than a short fire.
   * Polling is useless on one core.
   */
  private static final long SPIN_NS =
      Runtime.getRuntime().availableProcessors() > 1 ? TimeUnit.MICROSECONDS.toNanos(100) : 0;

  private final Path failureFile;
  private final ServerSocketChannel server;
  private final TetheredProcess child;
  private volatile @Nullable SocketChannel socket;
  private ByteBuffer reply = Packet.allocate(FIRST_REPLY_BYTES);
  private boolean repliesSoon;

  /**
   * @param socketPath in a folder that only this user can enter, and that the caller removes
   */
  NodeProcess(String nodeId, ProcessBuilder builder, Path socketPath) throws IOException {
    failureFile = Path.of(socketPath + ".failure");
    server =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(socketPath));
    builder.environment().put("REPRISE_SOCKET", socketPath.toString());
    builder.environment().put("REPRISE_FAILURE_FILE", failureFile.toString());
    child = new TetheredProcess(builder);
    NodeOutput.relay(nodeId, child.process().getInputStream());
    // A process that the node forked may hold the socket open after the node has died.
    onExit(this::disconnect);
  }

  void onExit(Runnable action) {
    child.onExit(action);
  }

  long pid() {
    return child.process().pid();
  }

  void connect() throws IOException {
    socket = accept();
    if (!child.process().isAlive()) {
      disconnect();
    }
  }

  SocketChannel accept() throws IOException {
    return server.accept();
  }

  void send(Packet packet) throws IOException {
    if (packet.request() == Request.CLOSE) {
      child.noteDescendants();
    }
    for (ByteBuffer bytes = packet.finish(); bytes.hasRemaining(); ) {
      requireNonNull(socket).write(bytes);
    }
  }

  /**
   * The reply, positioned at its body, and valid until the next call.
   *
   * @throws IllegalArgumentException if what comes back is not one reply to this request
   */
  ByteBuffer ask(Packet packet) throws IOException {
    send(packet);
    reply.clear();
    awaitReply();
    if (packet.request() == Request.START) {
      child.noteDescendants();
    }
    int code = reply.getInt(0);
    long bodyBytes = Integer.toUnsignedLong(reply.getInt(Integer.BYTES));
    if (code != packet.request().code) {
      throw new IllegalArgumentException(
          "its kind is " + Integer.toUnsignedString(code) + ", not " + packet.request().code);
    }
    long limitBytes = Math.min(Packet.MAX_BODY_BYTES, TickBudget.MAX_BYTES);
    if (bodyBytes > limitBytes) {
      throw new IllegalArgumentException(
          "it has " + bodyBytes + " bytes, and the limit is " + limitBytes);
    }
    int wholeBytes = Packet.HEADER_BYTES + (int) bodyBytes;
    if (wholeBytes > reply.capacity()) {
      reply = Packet.allocate(wholeBytes + wholeBytes / 2).put(reply.flip());
    }
    fill(wholeBytes);
    if (reply.position() > wholeBytes) {
      throw new IllegalArgumentException("more follows it than its length says");
    }
    return reply.flip().position(Packet.HEADER_BYTES);
  }

  /** Blocks until the process ends, and says whether it ended well. */
  boolean awaitSuccess() {
    boolean succeeded = child.awaitStatus() == 0;
    child.close();
    return succeeded;
  }

  /** Why the process has stopped answering. */
  NodeFailure failure(String nodeId, long step) {
    boolean ended = child.awaitEnd(TIMEOUT);
    if (ended) {
      child.close();
    }
    List<String> parts = List.of(report().split("\n", 2));
    if (!parts.getFirst().isBlank()) {
      return new NodeFailure(
          nodeId, step, parts.getFirst(), parts.size() > 1 ? parts.getLast().stripLeading() : "");
    }
    if (!ended) {
      return new NodeFailure(
          nodeId, step, "it closed its connection before the run had finished", "");
    }
    int status = child.process().exitValue();
    String how = status > SIGNALLED ? " (signal " + (status - SIGNALLED) + ")" : "";
    return new NodeFailure(nodeId, step, "its process ended with status " + status + how, "");
  }

  /** Asks the process where it is, and waits until the answer has stopped growing. */
  String stack() {
    child.signal("USR1");
    String seen = "";
    for (long polls = TIMEOUT.dividedBy(POLL); polls > 0; polls--) {
      boolean ended = child.awaitEnd(POLL);
      String now = report();
      if (ended || (!now.isEmpty() && now.equals(seen))) {
        return now;
      }
      seen = now;
    }
    return seen;
  }

  /** Waits for a reply. Polls briefly before it blocks, if the last reply came that quickly. */
  private void awaitReply() throws IOException {
    long startNs = System.nanoTime();
    if (repliesSoon) {
      SocketChannel open = requireNonNull(socket);
      open.configureBlocking(false);
      while (open.read(reply) == 0 && System.nanoTime() - startNs < SPIN_NS) {
        Thread.onSpinWait();
      }
      open.configureBlocking(true);
    }
    fill(Packet.HEADER_BYTES);
    repliesSoon = System.nanoTime() - startNs < SPIN_NS;
  }

  private void fill(int bytes) throws IOException {
    while (reply.position() < bytes) {
      if (requireNonNull(socket).read(reply) < 0) {
        throw new EOFException();
      }
    }
  }

  private String report() {
    try (InputStream file = Files.newInputStream(failureFile)) {
      return new String(file.readNBytes(MAX_REPORT_BYTES), UTF_8);
    } catch (IOException noneWritten) {
      return "";
    }
  }

  private void disconnect() {
    try (server) {
      SocketChannel connected = socket;
      if (connected != null) {
        connected.close();
      }
    } catch (IOException alreadyClosed) {
      // Whoever waited on it has been woken.
    }
  }
}
