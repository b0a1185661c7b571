package dev.reprise.engine.runtime.processnode;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.base.debug.NativeDebuggers;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.link.NodeMarker;
import dev.reprise.engine.runtime.scheduler.Delivery;
import dev.reprise.engine.runtime.scheduler.HostedNode;
import dev.reprise.engine.workspace.Workspace;
import dev.reprise.engine.workspace.binding.SplitMix64;
import dev.reprise.engine.workspace.build.LoadedFiles;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.python.PythonClient;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.mcap.schema.TypeCatalog;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A node in a run that is a child process, and every request to it. */
public final class ProcessNode implements HostedNode {
  /** In the run's folder. A Python node makes it once it is being debugged. */
  public static final String DEBUGGED_FILE = "debugged";

  /** The system property that says that someone is there to attach a debugger. */
  public static final String ATTENDED = "reprise.attended";

  private static final Duration DEBUGGER_POLL = Duration.ofMillis(50);

  /**
   * What all process nodes of a run share.
   *
   * @param folder private to this user, and removed after the run
   * @param abort ends the run for a node that died while nothing was asked of it
   */
  public record Host(
      Path folder, NodeMarker marker, long seed, long timeoutNs, Consumer<NodeFailure> abort) {}

  @FunctionalInterface
  private interface Exchange {
    void run() throws IOException;
  }

  private final Graph.Node spec;
  private final int index;
  private final NodeBuild.Program program;
  private final Host host;
  private final Packet packet = new Packet();
  private final long firstRandomState;

  /** Held during a request, so that a death in one is reported by that request alone. */
  private final ReentrantLock asking = new ReentrantLock();

  private volatile @Nullable NodeProcess process;
  private volatile boolean hung;
  private String hungStack = "";
  private @Nullable Declaration declaration;
  private @Nullable ProcessPorts ports;
  private boolean stateful;
  private boolean ended;
  private long step = NodeFailure.NO_STEP;
  private List<Frame> published = List.of();
  private String captureReason = "";
  private Checkpoint.@Nullable Body saved;

  /**
   * @param index the node's place in its graph
   */
  public ProcessNode(Graph.Node spec, int index, NodeBuild.Program program, Host host) {
    this.spec = spec;
    this.index = index;
    this.program = program;
    this.host = host;
    firstRandomState = SplitMix64.forNode(host.seed(), spec.id()).state();
  }

  @Override
  public @Nullable NodeFailure construct() {
    try (Closeable _ = program.holdBuilds()) {
      return start();
    } catch (IOException failure) {
      return new NodeFailure(spec.id(), step, "it cannot be started: " + failure.getMessage(), "");
    }
  }

  private @Nullable NodeFailure start() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(program.command()).directory(new File(program.folder()));
    LoadedFiles loaded = new LoadedFiles(host.folder());
    loaded.prepare(spec.type(), builder.environment());
    builder.environment().putAll(program.environment());
    builder.environment().put("TZ", "UTC");
    builder
        .environment()
        .put("REPRISE_DEBUGGED_FILE", host.folder().resolve(DEBUGGED_FILE).toString());
    builder.environment().put("REPRISE_ATTENDED", Boolean.getBoolean(ATTENDED) ? "1" : "");
    builder.environment().put("PYTHONHASHSEED", Integer.toUnsignedString((int) firstRandomState));
    process = new NodeProcess(spec.id(), builder, host.folder().resolve("node" + index));
    TypeCatalog types = Workspace.types(new Workspace(Path.of("").toAbsolutePath()));
    byte[] start = Handshake.request(spec, firstRandomState);
    NodeFailure failure =
        call(
            () -> {
              process().connect();
              Handshake handshake =
                  new Handshake(
                      spec, types, rest(process().ask(packet.begin(Request.START).put(start))));
              declaration = handshake.declaration();
              stateful = handshake.isStateful();
              ports = new ProcessPorts(spec.id(), declaration);
            });
    if (program.clientFolder().isEmpty()) {
      loaded.addLibraries(spec.type(), process().pid());
      loaded.addModules(spec.type());
    }
    process().onExit(this::reportIdleDeath);
    return failure;
  }

  @Override
  public Declaration declaration() {
    return requireNonNull(declaration);
  }

  @Override
  public void connectInput(String name, Channel channel, Decoding decoding) {
    requireNonNull(ports().inputs.get(name)).connect(channel, decoding);
  }

  @Override
  public void connectOutput(String name, Channel channel, Encoder encoder) {
    requireNonNull(ports().outputs.get(name)).connect(channel, encoder);
  }

  @Override
  public void startSignalSource(Runnable signal) {
    if (declaration().trigger().policy() == Declaration.Policy.EXTERNAL) {
      Thread.ofPlatform().daemon().name(spec.id() + " signals").start(() -> relaySignals(signal));
      abortOn(call(() -> requireEnd(process().ask(packet.begin(Request.SIGNALS)))));
    }
  }

  @Override
  public Result fire(long atStep, long clockNs, long dueNs, List<@Nullable Delivery> inputs) {
    packet.begin(Request.FIRE).room(3 * Long.BYTES).putLong(atStep).putLong(clockNs).putLong(dueNs);
    ports().write(packet, inputs);
    step = atStep;
    long startNs = System.nanoTime();
    NodeFailure failure =
        call(
            () -> {
              ByteBuffer reply = process().ask(packet);
              published = ports().read(reply, clockNs);
              captureReason = PlainLayout.readText(reply);
              requireEnd(reply);
            });
    long durationNs = System.nanoTime() - startNs;
    return failure == null
        ? new Result(published, durationNs, null, captureReason)
        : new Result(List.of(), durationNs, failure, "");
  }

  /**
   * Has the next fire stop for a debugger. A program other than Python gets that fire only once one
   * is attached, which this waits for.
   */
  public void stopInNextFire(int port, Consumer<Debuggee> waiting) {
    if (!program.clientFolder().isEmpty()) {
      packet.begin(Request.DEBUG).room(Integer.BYTES).putInt(port);
      abortOn(
          call(
              () -> {
                ByteBuffer ports = process().ask(packet);
                waiting.accept(
                    new Debuggee.Python(
                        ports.getInt(),
                        ports.getInt(),
                        Path.of(program.clientFolder(), PythonClient.PDB_TERMINAL).toString()));
              }));
      return;
    }
    if (!NativeDebuggers.canBeSeen()) {
      throw RepriseException.refused("--debug can stop a compiled node only on Linux");
    }
    long pid = process().pid();
    waiting.accept(new Debuggee.Program(pid));
    // If the process dies meanwhile, that ends the run.
    while (!NativeDebuggers.isTraced(pid)) {
      LockSupport.parkNanos(DEBUGGER_POLL.toNanos());
    }
  }

  /** A node that cannot save says so in its reply. One that dies while saving ends the run. */
  @Override
  public Checkpoint.Body save() {
    Map<String, Long> sequences = new LinkedHashMap<>();
    ports().outputs.forEach((name, output) -> sequences.put(name, output.nextSequence()));
    abortOn(
        call(
            () -> {
              ByteBuffer reply = process().ask(packet.begin(Request.SAVE));
              saved =
                  new Checkpoint.Body(
                      reply.getLong(), sequences, reply.get() != 0 && stateful, rest(reply));
              if (saved.state().length > Checkpoint.MAX_STATE_BYTES) {
                throw new IllegalArgumentException("the state is over 64 MiB");
              }
            }));
    return requireNonNull(saved);
  }

  @Override
  public boolean canRestore() {
    return stateful;
  }

  @Override
  public @Nullable NodeFailure restore(Checkpoint.Body body) {
    ports()
        .outputs
        .forEach((name, output) -> output.resumeAt(body.sequences().getOrDefault(name, 0L)));
    packet
        .begin(Request.RESTORE)
        .room(Long.BYTES + 1)
        .putLong(body.randomState())
        .put((byte) (body.saved() ? 1 : 0));
    return call(() -> requireEnd(process().ask(packet.put(body.state()))));
  }

  @Override
  public @Nullable NodeFailure close() {
    step = NodeFailure.NO_STEP;
    return call(
        () -> {
          ended = true;
          process().send(packet.begin(Request.CLOSE));
          if (!process().awaitSuccess()) {
            throw new EOFException();
          }
          new LoadedFiles(host.folder()).addModules(spec.type());
        });
  }

  /**
   * Where the node is, for one that has hung. Any thread may ask, and the run must end after it.
   */
  public synchronized String hungAt() {
    if (!hung) {
      hung = true;
      hungStack = program.ownFrames(process().stack());
    }
    return hungStack;
  }

  private @Nullable NodeFailure call(Exchange exchange) {
    asking.lock();
    host.marker().enter(index, step);
    boolean answered = false;
    try {
      exchange.run();
      answered = true;
      return null;
    } catch (IOException gone) {
      // A program that does not handle the request for its stack dies of it.
      return hung
          ? new NodeFailure(spec.id(), step, NodeMarker.hangReason(host.timeoutNs()), hungAt())
          : death();
    } catch (java.nio.BufferUnderflowException cut) {
      return invalidReply("it ends too early");
    } catch (IllegalArgumentException | IllegalStateException invalid) {
      return invalidReply(String.valueOf(invalid.getMessage()));
    } finally {
      ended |= !answered;
      host.marker().leave();
      asking.unlock();
    }
  }

  private NodeFailure death() {
    NodeFailure failure = process().failure(spec.id(), step);
    return new NodeFailure(
        spec.id(), step, failure.reason(), program.ownFrames(failure.stackTrace()));
  }

  private NodeFailure invalidReply(String problem) {
    String what =
        packet.request() == Request.START ? "its declaration" : "its reply to " + packet.request();
    return new NodeFailure(spec.id(), step, what + " is invalid: " + problem, "");
  }

  private void reportIdleDeath() {
    asking.lock();
    try {
      if (!ended && !hung) {
        step = NodeFailure.NO_STEP;
        abortOn(death());
      }
    } finally {
      asking.unlock();
    }
  }

  private void abortOn(@Nullable NodeFailure failure) {
    if (failure != null) {
      host.abort().accept(failure);
    }
  }

  private void relaySignals(Runnable signal) {
    try (SocketChannel signals = process().accept()) {
      ByteBuffer ignored = ByteBuffer.allocate(256);
      while (signals.read(ignored.clear()) > 0) {
        signal.run();
      }
    } catch (IOException processGone) {
      // Its end is reported where it is awaited.
    }
  }

  private NodeProcess process() {
    return requireNonNull(process);
  }

  private ProcessPorts ports() {
    return requireNonNull(ports);
  }

  private static byte[] rest(ByteBuffer reply) {
    byte[] bytes = new byte[reply.remaining()];
    reply.get(bytes);
    return bytes;
  }

  private static void requireEnd(ByteBuffer reply) {
    if (reply.hasRemaining()) {
      throw new IllegalArgumentException(reply.remaining() + " byte(s) are left over");
    }
  }
}
