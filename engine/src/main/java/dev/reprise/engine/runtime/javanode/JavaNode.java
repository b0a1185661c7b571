package dev.reprise.engine.runtime.javanode;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.runtime.link.NodeMarker;
import dev.reprise.engine.runtime.link.NodeOutput;
import dev.reprise.engine.runtime.scheduler.Delivery;
import dev.reprise.engine.runtime.scheduler.HostedNode;
import dev.reprise.engine.workspace.binding.SplitMix64;
import dev.reprise.engine.workspace.binding.TickBudget;
import dev.reprise.engine.workspace.build.NodeBuild;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.Encoder;
import dev.reprise.node.Node;
import dev.reprise.node.RandomSource;
import dev.reprise.node.Setup;
import dev.reprise.node.SignalSource;
import dev.reprise.node.Stateful;
import dev.reprise.node.Tick;
import dev.reprise.node.internal.Lease;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One Java node in a run: its instance, its ports, and every call into its code. */
public final class JavaNode implements HostedNode, Tick {

  private final Graph.Node spec;
  private final int index;
  private final NodeBuild.Classes build;
  private final NodeMarker marker;
  private final NodeLoader loader;
  private final SplitMix64 random;
  private final Thread thread = Thread.currentThread();
  private final NodeSetup setup;
  private final TickBudget published = new TickBudget();
  private @Nullable Node instance;
  private @Nullable Declaration declaration;
  private @Nullable Lease lease;
  private @Nullable RepriseException refusal;
  private long step = NodeFailure.NO_STEP;

  private long clockNs;
  private long dueNs;
  private String captureReason = "";
  private boolean warnedOfSaving;

  @FunctionalInterface
  private interface NodeCode {
    void run() throws Throwable;
  }

  /**
   * @param index the node's place in its graph
   */
  public JavaNode(
      Graph.Node spec, int index, NodeBuild.Classes build, long seed, NodeMarker marker) {
    this.spec = spec;
    this.index = index;
    this.build = build;
    this.marker = marker;
    loader = new NodeLoader(spec.id(), build.classpath());
    random = SplitMix64.forNode(seed, spec.id());
    setup = new NodeSetup(this, spec);
  }

  @Override
  public @Nullable NodeFailure construct() {
    return call(
        () -> {
          instance = instantiate();
          declaration = setup.declaration();
        });
  }

  @Override
  public Declaration declaration() {
    return requireNonNull(declaration);
  }

  @Override
  public void connectInput(String name, Channel channel, Decoding decoding) {
    requireNonNull(setup.inputs.get(name)).connect(channel, decoding);
  }

  @Override
  public void connectOutput(String name, Channel channel, Encoder encoder) {
    requireNonNull(setup.outputs.get(name)).binding.connect(channel, encoder);
  }

  /** An exception from the source reaches the uncaught-exception handler of its thread. */
  @Override
  public void startSignalSource(Runnable signal) {
    SignalSource source = setup.signalSource().orElse(null);
    if (source != null) {
      Thread sourceThread =
          Thread.ofPlatform()
              .daemon()
              .name(id() + " signals")
              .unstarted(() -> listen(source, signal));
      sourceThread.setContextClassLoader(loader);
      sourceThread.start();
    }
  }

  private static void listen(SignalSource source, Runnable signal) {
    try {
      source.run(signal);
    } catch (Exception thrown) {
      Thread current = Thread.currentThread();
      current.getUncaughtExceptionHandler().uncaughtException(current, thrown);
    }
  }

  @Override
  public Result fire(long atStep, long atClockNs, long atDueNs, List<@Nullable Delivery> inputs) {
    step = atStep;
    clockNs = atClockNs;
    dueNs = atDueNs;
    int next = 0;
    for (InputPort<?> input : setup.inputs.values()) {
      input.give(inputs.get(next++));
    }

    captureReason = "";
    Lease views = new Lease();
    lease = views;
    long startNs = System.nanoTime();
    NodeFailure failure = call(() -> requireNonNull(instance).tick(this));
    long durationNs = System.nanoTime() - startNs;
    views.end();
    lease = null;
    return new Result(published.take(), durationNs, failure, captureReason);
  }

  @Override
  public Checkpoint.Body save() {
    Map<String, Long> sequences = new LinkedHashMap<>();
    setup.outputs.forEach((name, output) -> sequences.put(name, output.binding.nextSequence()));
    long randomState = random.state();
    ByteArrayOutputStream state = new ByteArrayOutputStream();
    Node node = instance;
    String problem = "";
    if (node instanceof Stateful stateful) {
      NodeFailure failure = call(() -> stateful.save(new DataOutputStream(state)));
      instance = node;
      problem =
          failure != null
              ? failure.reason()
              : (state.size() > Checkpoint.MAX_STATE_BYTES ? "it is over 64 MiB" : "");
    }
    if (!problem.isEmpty() && !warnedOfSaving) {
      warnedOfSaving = true;
      NodeOutput.print(id(), "WARNING: the state of node '" + id() + "' is not saved: " + problem);
    }
    boolean saved = canRestore() && problem.isEmpty();
    return new Checkpoint.Body(
        randomState, sequences, saved, saved ? state.toByteArray() : new byte[0]);
  }

  @Override
  public boolean canRestore() {
    return instance instanceof Stateful;
  }

  @Override
  public @Nullable NodeFailure restore(Checkpoint.Body saved) {
    random.restore(saved.randomState());
    setup.outputs.forEach(
        (name, output) -> output.binding.resumeAt(saved.sequences().getOrDefault(name, 0L)));
    if (!saved.saved() || !(instance instanceof Stateful stateful)) {
      return null;
    }
    String whole = saved.state().length + " byte(s) that the recorded save() wrote";
    return call(
        () -> {
          ByteArrayInputStream state = new ByteArrayInputStream(saved.state());
          try {
            stateful.restore(new DataInputStream(state));
          } catch (EOFException tooShort) {
            throw new IllegalStateException("restore() reads more than the " + whole);
          }
          if (state.available() > 0) {
            throw new IllegalStateException(
                "restore() reads only "
                    + (saved.state().length - state.available())
                    + " of the "
                    + whole);
          }
        });
  }

  @Override
  public void capture(String reason) {
    requireTicking();
    captureReason = reason.isBlank() ? "no reason given" : reason;
  }

  @Override
  public @Nullable NodeFailure close() {
    step = NodeFailure.NO_STEP;
    return instance instanceof AutoCloseable closeable ? call(closeable::close) : null;
  }

  /** Unloads a node that has been closed, and returns whether nothing of it stays in the JVM. */
  public boolean unload() {
    try (loader) {
      return loader.isConfined();
    } catch (IOException jarStillOpen) {
      return false;
    }
  }

  @Override
  public long timeNs() {
    requireTicking();
    return clockNs;
  }

  @Override
  public long dueNs() {
    requireTicking();
    return dueNs;
  }

  @Override
  public long step() {
    requireTicking();
    return step;
  }

  @Override
  public RandomSource random() {
    return random;
  }

  String id() {
    return spec.id();
  }

  Lease lease() {
    return requireNonNull(lease);
  }

  void publish(Frame frame) {

    published.add(frame);
  }

  /** Marks a fault of the input, which stops the run even if the node catches the exception. */
  RepriseException refuse(RepriseException fault) {
    refusal = fault;
    return fault;
  }

  void requireConstructing() {
    if (instance != null) {
      throw new IllegalStateException(
          "ports, parameters and the trigger belong in the node's constructor");
    }
  }

  void requireTicking() {
    if (lease == null || !Thread.currentThread().equals(thread)) {
      throw new IllegalStateException(
          "ports and the clock can be used only inside tick(), on its thread");
    }
  }

  private Node instantiate() throws Throwable {
    String name = build.className();
    try {
      Class<?> type = Class.forName(name, true, loader);
      if (!Node.class.isAssignableFrom(type)) {
        throw new IllegalStateException(name + " does not implement " + Node.class.getName());
      }
      var constructor = type.asSubclass(Node.class).getDeclaredConstructor(Setup.class);
      constructor.setAccessible(true);
      return constructor.newInstance(setup);
    } catch (ClassNotFoundException missing) {
      throw new IllegalStateException(
          "the class " + name + ", which node.yaml names, is not on the node's classpath");
    } catch (NoSuchMethodException missing) {
      throw new IllegalStateException(
          name + " needs a constructor that takes a Setup and nothing else");
    } catch (InvocationTargetException thrown) {
      throw requireNonNull(thrown.getCause());
    }
  }

  private @Nullable NodeFailure call(NodeCode code) {
    NodeFailure failure = null;
    ClassLoader ours = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    marker.enter(index, step);
    try {
      code.run();
    } catch (RepriseException fault) {
      refusal = fault;
    } catch (Throwable thrown) {
      // Drop the node, so that one which filled the heap leaves enough memory to report its
      // failure.
      instance = null;
      failure = NodeStacks.failure(id(), step, thrown);
    } finally {
      marker.leave();
      thread.setContextClassLoader(ours);
      // An interrupt left set would close the next file or socket that this thread touches.
      boolean _ = Thread.interrupted();
    }
    if (refusal != null) {
      throw refusal;
    }
    return failure;
  }
}
