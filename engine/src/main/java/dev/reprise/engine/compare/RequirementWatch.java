package dev.reprise.engine.compare;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.text.Decimals;
import dev.reprise.engine.compare.measure.ArrayKeys;
import dev.reprise.engine.compare.measure.Observation;
import dev.reprise.engine.compare.requirement.RequirementMonitor;
import dev.reprise.engine.compare.requirement.Requirements;
import dev.reprise.engine.compare.requirement.Signal;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.encoding.Decoding;
import dev.reprise.mcap.encoding.value.DecodeException;
import dev.reprise.mcap.encoding.value.Value;
import dev.reprise.mcap.schema.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the signals from one run's frames, and applies the requirements to them. */
public final class RequirementWatch {
  /**
   * Frames that were logged before a simulator's first clock tick have time 0, far from the start.
   */
  private static final long LONGEST_START_NS = TimeUnit.DAYS.toNanos(1);

  private record Watched(List<Signal> signals, List<RequirementMonitor> monitors) {}

  private final Requirements requirements;
  private final Run run;
  private final List<RequirementMonitor> monitors;
  private final Map<String, Watched> byTopic = new HashMap<>();
  private final Map<Integer, Decoding> decodings = new HashMap<>();
  private final Map<String, Double> values = new HashMap<>();

  // Frames with the same log time are one moment, and are judged together.
  private final Set<String> topicsOfMoment = new HashSet<>();
  private final Set<RequirementMonitor> due = new LinkedHashSet<>();

  private boolean started;
  private long startNs;
  private long nowNs;

  /**
   * @param nameInRun the run's name for a topic that the requirements name
   */
  public RequirementWatch(Requirements requirements, Run run, UnaryOperator<String> nameInRun) {
    this.requirements = requirements;
    this.run = run;
    monitors = requirements.all().stream().map(RequirementMonitor::of).toList();
    for (int i = 0; i < monitors.size(); i++) {
      for (String topic : requirements.topicsOf(requirements.all().get(i))) {
        byTopic
            .computeIfAbsent(
                nameInRun.apply(topic), _ -> new Watched(new ArrayList<>(), new ArrayList<>()))
            .monitors()
            .add(monitors.get(i));
      }
    }
    requirements.all().stream()
        .flatMap(requirement -> requirement.signals().stream())
        .distinct()
        .map(name -> requireNonNull(requirements.signals().get(name)))
        .forEach(
            signal ->
                requireNonNull(byTopic.get(nameInRun.apply(signal.topic()))).signals().add(signal));
  }

  /** Takes every frame of the run, in log-time order. */
  public void accept(Frame frame) {
    if (monitors.isEmpty() || !isOnTheRunsClock(frame.channel())) {
      return;
    }
    if (!started || (startNs == 0 && nowNs == 0 && frame.logTimeNs() > LONGEST_START_NS)) {
      started = true;
      startNs = frame.logTimeNs();
    }
    String topic = frame.channel().topic();
    long timeNs = Math.max(nowNs, frame.logTimeNs() - startNs);
    if (timeNs > nowNs || topicsOfMoment.contains(topic)) {
      endMoment();
    }
    nowNs = timeNs;
    Watched watched = byTopic.get(topic);
    if (watched != null) {
      topicsOfMoment.add(topic);
      due.addAll(watched.monitors());
      if (!watched.signals().isEmpty()) {
        read(frame, watched.signals());
      }
    }
  }

  /** Ends the run, and reports each requirement's result. */
  public void finish(Consumer<Observation> sink) {
    endMoment();
    for (int i = 0; i < monitors.size(); i++) {
      List<String> topics = requirements.topicsOf(requirements.all().get(i));
      sink.accept(new Observation.Required(monitors.get(i).finish(nowNs, topics)));
    }
  }

  private boolean isOnTheRunsClock(Channel channel) {
    return !Reserved.isReserved(channel) || (run.names() != null && Reserved.isTrace(channel));
  }

  private void endMoment() {
    due.forEach(monitor -> monitor.sample(nowNs, values));
    due.clear();
    topicsOfMoment.clear();
  }

  private void read(Frame frame, List<Signal> signals) {
    Decoding decoding =
        decodings.computeIfAbsent(
            frame.channel().index(),
            _ -> run.decodings().apply(frame.channel()).withImplicitZeros());
    try {
      Value.Struct message = decoding.decode(frame.data()).fields();
      for (Signal signal : signals) {
        Value value = ArrayKeys.find(message, signal.field());
        // A frame without the element of that key is about something else, as is usual on /tf.
        if (value != null || !ArrayKeys.hasKey(signal.field())) {
          values.put(signal.name(), number(value));
        }
      }
    } catch (DecodeException undecodable) {
      signals.forEach(signal -> values.put(signal.name(), Double.NaN));
    }
  }

  /** A float32 counts as the decimal that it prints as, so that a limit of 0.3 admits 0.3. */
  private static double number(@Nullable Value value) {
    if (!(value instanceof Value.Scalar scalar)) {
      return Double.NaN;
    }
    return scalar.primitive() == Primitive.FLOAT32
        ? Decimals.widen((float) scalar.asDouble())
        : scalar.asDouble();
  }
}
