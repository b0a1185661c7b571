package dev.reprise.engine.runtime.scheduler;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.text.Printable;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a graph one step at a time. A step runs the levels in order, and a level its nodes in graph
 * order. What a level publishes arrives when that level ends.
 */
public final class Scheduler {
  /** What {@link #nextDueNs} gives when time alone will make nothing fire. */
  public static final long NEVER = FirePolicy.NEVER;

  private final TraceLog log;
  private final Map<String, Topic> topics = new HashMap<>();
  private final Map<String, Executed> executed = new LinkedHashMap<>();
  private final List<List<Turn>> levels;
  private final List<InFlight> inFlight = new ArrayList<>();
  private long step = -1;
  private long clockNs;
  private String captureReason = "";

  private static final class Topic {
    final List<InputQueue> readers = new ArrayList<>();
    long published;
  }

  private record InFlight(Topic topic, Delivery delivery) {}

  /**
   * @param executed null for a node that is copied
   */
  private record Turn(String nodeId, @Nullable Executed executed) {}

  private record Executed(
      Graph.Node node,
      int index,
      int level,
      NodeBody body,
      List<InputQueue> inputs,
      List<Topic> outputs,
      FirePolicy policy) {}

  /**
   * @param bodies by node id; a node without one is copied from {@link Step#copied}
   */
  public Scheduler(
      Wiring wiring, Map<String, ? extends NodeBody> bodies, long originNs, TraceLog log) {
    this.log = log;
    clockNs = originNs;
    SortedMap<Integer, List<Turn>> turnsByLevel = new TreeMap<>();
    List<Graph.Node> nodes = wiring.graph().nodes();
    for (int index = 0; index < nodes.size(); index++) {
      Graph.Node node = nodes.get(index);
      int level = wiring.level(node.id());

      NodeBody body = bodies.get(node.id());
      if (body != null) {
        Declaration declared = wiring.declaration(node.id());
        List<InputQueue> inputs = subscribe(node, index, declared);
        List<Topic> outputs = node.outputs().stream().map(output -> topic(output.topic())).toList();
        FirePolicy policy =
            new FirePolicy(
                declared.trigger(),
                inputs.stream().filter(InputQueue::triggers).toList(),
                originNs);
        executed.put(node.id(), new Executed(node, index, level, body, inputs, outputs, policy));
      }
      turnsByLevel
          .computeIfAbsent(level, _ -> new ArrayList<>())
          .add(new Turn(node.id(), executed.get(node.id())));
    }
    levels = new ArrayList<>(turnsByLevel.values());
  }

  /** Runs one step, or as much of it as precedes a node's failure, which it returns. */
  public @Nullable NodeFailure run(Step given) {
    clockNs = given.clockNs();
    step = log.begin(clockNs);
    given.inputs().forEach(this::publish);
    deliver();
    for (String id : given.signalled()) {
      log.signal(id);
      Executed node = executed.get(id);
      if (node != null) {
        node.policy().signal();
      }
    }
    for (List<Turn> level : levels) {
      for (Turn turn : level) {
        Executed node = turn.executed();
        if (node == null) {
          given.copied().getOrDefault(turn.nodeId(), List.of()).forEach(this::copy);
          continue;
        }
        NodeFailure failure = fireWhileDue(node);
        if (failure != null) {
          return failure;
        }
      }
      deliver();
    }
    return null;
  }

  public long clockNs() {
    return clockNs;
  }

  public long nextStep() {
    return step + 1;
  }

  /** Who asked for a capture since the last call, and why; or empty. */
  public String takeCaptureReason() {
    String reason = captureReason;
    captureReason = "";
    return reason;
  }

  /** Call it between steps. */
  public Checkpoint save(Function<String, Checkpoint.Body> bodyOfNode) {
    Map<String, Long> published = new TreeMap<>();
    topics.forEach((name, topic) -> published.put(name, topic.published));
    Map<String, Checkpoint.Node> nodes = new LinkedHashMap<>();
    executed.forEach(
        (id, node) -> {
          Map<String, Checkpoint.Input> inputs = new LinkedHashMap<>();
          for (InputQueue input : node.inputs()) {
            inputs.put(input.name(), input.save(node.node().input(input.name()).topic()));
          }
          nodes.put(id, new Checkpoint.Node(node.policy().save(), inputs, bodyOfNode.apply(id)));
        });
    return new Checkpoint(Checkpoint.FORMAT_VERSION, step + 1, clockNs, published, nodes);
  }

  /**
   * Before the first step. Nodes and inputs go by name, and those that the checkpoint lacks start
   * afresh.
   *
   * @param channelFor this run's channel for an index of the recorded run's
   */
  public void restore(Checkpoint checkpoint, IntFunction<Optional<Channel>> channelFor) {
    step = checkpoint.step() - 1;
    clockNs = checkpoint.clockNs();
    log.resumeAt(checkpoint.step());
    executed.forEach(
        (id, node) -> {
          Checkpoint.Node saved = checkpoint.nodes().get(id);
          node.policy().restore(saved == null ? null : saved.timing(), clockNs);
          for (InputQueue input : node.inputs()) {
            Checkpoint.Input queue = saved == null ? null : saved.inputs().get(input.name());
            if (queue != null && queue.topic().equals(node.node().input(input.name()).topic())) {
              input.restore(
                  queue,
                  message ->
                      channelFor
                          .apply(message.channel())
                          .map(channel -> revive(message, channel, checkpoint, queue.topic())));
            }
          }
        });
  }

  /** The first time after the current clock at which a period or a throttle runs out. */
  public long nextDueNs() {
    long earliestNs = NEVER;
    for (Executed node : executed.values()) {
      earliestNs = Math.min(earliestNs, node.policy().nextDueNs(clockNs));
    }
    return earliestNs;
  }

  /**
   * For each node that would fire before a time if it were given a step, the first such fire.
   *
   * @param nearestStep what the results give as their step
   */
  public List<MissedFire> firesBefore(long limitNs, long nearestStep) {
    return executed.values().stream()
        .filter(node -> !isHeldBack(node) && !isBlocked(node))
        .map(
            node ->
                new MissedFire(
                    node.node().id(),
                    node.level(),
                    node.policy().nextFireNs(clockNs),
                    nearestStep,
                    log.fires()))
        .filter(fire -> fire.timeNs() < limitNs)
        .sorted(Comparator.comparingLong(MissedFire::timeNs))
        .toList();
  }

  public List<QueueDrops> drops() {
    return executed.values().stream()
        .flatMap(node -> node.inputs().stream().flatMap(input -> input.drops(node.node()).stream()))
        .toList();
  }

  /** The nodes that never ran because an input never had a message. */
  public List<String> starvedNodes() {
    return executed.values().stream()
        .filter(Scheduler::isHeldBack)
        .map(node -> node.node().id())
        .toList();
  }

  private static Delivery revive(
      Checkpoint.Message message, Channel channel, Checkpoint checkpoint, String topic) {
    MemorySegment data = MemorySegment.ofArray(message.data());
    return new Delivery(
        new Frame(channel, 0, message.timeNs(), message.timeNs(), data),
        checkpoint.place(topic, message.position()));
  }

  private List<InputQueue> subscribe(Graph.Node node, int index, Declaration declared) {
    List<InputQueue> queues = new ArrayList<>();
    for (Declaration.Input input : declared.inputs()) {
      InputQueue queue =
          new InputQueue(
              input,
              declared.trigger().inputs().contains(input.name()),
              log.edge(index, queues.size()));
      topic(node.input(input.name()).topic()).readers.add(queue);
      queues.add(queue);
    }
    return queues;
  }

  private @Nullable NodeFailure fireWhileDue(Executed node) {
    if (isHeldBack(node)) {
      node.policy().skipDeadlines(clockNs);
      return null;
    }
    for (int fires = 0; !isBlocked(node) && node.policy().isDue(clockNs, fires); fires++) {
      long dueNs = node.policy().consume(clockNs);
      List<@Nullable Delivery> inputs = new ArrayList<>(node.inputs().size());
      for (InputQueue input : node.inputs()) {
        inputs.add(input.take());
      }
      NodeBody.Result result = node.body().fire(step, clockNs, dueNs, inputs);
      log.record(
          new TraceRecord.Fire(
              step,
              dueNs,
              result.durationNs(),
              node.index(),
              node.level(),
              0,
              result.failure() != null));
      if (result.failure() != null) {
        return result.failure();
      }
      if (!result.captureReason().isEmpty() && captureReason.isEmpty()) {
        captureReason =
            "node '"
                + node.node().id()
                + "' asked at step "
                + step
                + ": "
                + Printable.cut(result.captureReason(), 200);
      }
      for (Frame frame : result.frames()) {
        publish(frame);
      }
    }
    return null;
  }

  private static boolean isHeldBack(Executed node) {
    for (InputQueue input : node.inputs()) {
      if (input.holdsBackNode()) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBlocked(Executed node) {
    for (Topic output : node.outputs()) {
      for (InputQueue reader : output.readers) {
        if (reader.blocksProducer()) {
          return true;
        }
      }
    }
    return false;
  }

  private void copy(Frame frame) {
    if (Reserved.isTrace(frame.channel())) {
      log.record(TraceRecord.decode(frame.data()));
    } else {
      publish(frame);
    }
  }

  private void publish(Frame frame) {
    log.frame(frame);
    Topic topic = topic(frame.channel().topic());
    for (InputQueue reader : topic.readers) {
      reader.expect();
    }
    inFlight.add(new InFlight(topic, new Delivery(frame, topic.published++)));
  }

  private void deliver() {
    for (InFlight sent : inFlight) {
      for (InputQueue reader : sent.topic().readers) {
        reader.arrive(sent.delivery());
      }
    }
    inFlight.clear();
  }

  private Topic topic(String name) {
    return topics.computeIfAbsent(name, _ -> new Topic());
  }
}
