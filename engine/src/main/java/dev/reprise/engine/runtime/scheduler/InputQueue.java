package dev.reprise.engine.runtime.scheduler;

import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The messages that wait at one input. */
final class InputQueue {
  private final Declaration.Input declared;
  private final boolean triggers;
  private final TraceLog.Edge log;
  private final List<Delivery> waiting = new ArrayList<>();
  private @Nullable Delivery current;
  private @Nullable Delivery lastAccepted;
  private int inFlight;
  private long overflowed;
  private long unmatched;

  InputQueue(Declaration.Input declared, boolean triggers, TraceLog.Edge log) {
    this.declared = declared;
    this.triggers = triggers;
    this.log = log;
  }

  /** Saves the queue. For the last accepted message only its index and time are kept. */
  Checkpoint.Input save(String topic) {
    return new Checkpoint.Input(
        topic,
        waiting.stream().map(delivery -> saved(delivery, true)).toList(),
        current == null ? List.of() : List.of(saved(current, true)),
        lastAccepted == null ? List.of() : List.of(saved(lastAccepted, false)));
  }

  /**
   * @param revive empty for a message whose type today's run does not have
   */
  void restore(Checkpoint.Input saved, Function<Checkpoint.Message, Optional<Delivery>> revive) {
    Function<List<Checkpoint.Message>, List<Delivery>> all =
        messages -> messages.stream().flatMap(message -> revive.apply(message).stream()).toList();
    List<Delivery> queued = all.apply(saved.waiting());
    waiting.addAll(queued.subList(Math.max(0, queued.size() - declared.depth()), queued.size()));
    current = all.apply(saved.current()).stream().findFirst().orElse(null);
    // An input that no longer triggers must wait for a message that it can hold.
    lastAccepted =
        triggers || current != null || !waiting.isEmpty()
            ? all.apply(saved.lastAccepted()).stream().findFirst().orElse(null)
            : null;
  }

  private static Checkpoint.Message saved(Delivery delivery, boolean withData) {
    return new Checkpoint.Message(
        delivery.frame().channel().index(),
        delivery.position(),
        delivery.timeNs(),
        withData ? delivery.frame().bytes() : new byte[0]);
  }

  String name() {
    return declared.name();
  }

  /** A frame is published, and will arrive when its producer's level ends. */
  void expect() {
    inFlight++;
  }

  void arrive(Delivery delivery) {
    inFlight--;
    if (lastAccepted != null && delivery.timeNs() - lastAccepted.timeNs() < declared.sampleNs()) {
      log.read(TraceRecord.Read.DECIMATED, TraceRecord.Read.ROLE_DRAIN, lastAccepted.position(), 1);
      return;
    }
    lastAccepted = delivery;
    if (!declared.block() && waiting.size() == declared.depth()) {
      waiting.removeFirst();
      overflowed++;
    }
    waiting.add(delivery);
  }

  boolean blocksProducer() {
    return declared.block() && waiting.size() + inFlight >= declared.depth();
  }

  /** Whether the node must wait for this input's first message. */
  boolean holdsBackNode() {
    return !triggers && !declared.optional() && lastAccepted == null;
  }

  boolean triggers() {
    return triggers;
  }

  List<Delivery> waiting() {
    return waiting;
  }

  void discardUnmatched(int count) {
    waiting.subList(0, count).clear();
    unmatched += count;
  }

  /**
   * What a fire gets: the oldest message if this input triggers, else the latest there has been.
   */
  @Nullable Delivery take() {
    if (triggers) {
      Delivery oldest = waiting.removeFirst();
      log.read(TraceRecord.Read.SERVED, TraceRecord.Read.ROLE_DRAIN, oldest.position(), 1);
      return oldest;
    }
    if (!waiting.isEmpty()) {
      current = waiting.getLast();
      log.read(
          TraceRecord.Read.SERVED, TraceRecord.Read.ROLE_BODY, current.position(), waiting.size());
      waiting.clear();
    } else if (current != null) {
      log.read(TraceRecord.Read.HELD, TraceRecord.Read.ROLE_BODY, current.position(), 0);
      current =
          current.fresh() ? new Delivery(current.frame(), current.position(), false) : current;
    } else {
      log.read(TraceRecord.Read.NONE, TraceRecord.Read.ROLE_BODY, TraceRecord.Read.NO_FRAME, 0);
    }
    return current;
  }

  /** A latest-value input is meant to skip messages, so it has no drops. */
  Optional<QueueDrops> drops(Graph.Node node) {
    return triggers && overflowed + unmatched > 0
        ? Optional.of(
            new QueueDrops(
                node.id(),
                declared.name(),
                node.input(declared.name()).topic(),
                overflowed,
                unmatched))
        : Optional.empty();
  }
}
