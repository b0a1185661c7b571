package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.LogEvents;
import dev.reprise.engine.recording.delivery.Question;
import dev.reprise.engine.recording.delivery.Threads;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.Recording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a log's process got from outside into scripts to feed it. What it sent to itself is
 * left out, since it will send that again.
 */
final class LogScript {
  /**
   * rclcpp asks this often whether a server is there, and must not learn of one later than it did.
   */
  private static final long SERVER_POLL_NS = Duration.ofMillis(100).toNanos();

  private record Timed(long timeNs, Event event) {}

  /** One message, however many subscriptions took it. */
  private record Identity(String topic, ByteBuffer sender, long sentNs, int payloadHash) {}

  private final DeliveryLog log;
  private final Function<Frame, byte[]> inputs;
  private final List<Timed> facts = new ArrayList<>();
  private final Map<List<Object>, Long> latestAnswers = new HashMap<>();
  private final Set<ByteBuffer> ownPublishers = new HashSet<>();
  private final Set<List<Object>> ownMessages = new HashSet<>();
  private final Set<List<Object>> ownRequests = new HashSet<>();
  private final Map<Integer, Map<Long, Long>> requestOrdinals = new HashMap<>();
  private final Map<Identity, Map<Integer, Integer>> takers = new HashMap<>();
  private final Map<String, Integer> subscriptions = new HashMap<>();
  private long systemToSteadyNs;
  private long startNs;
  private long sleptNs;
  private boolean isStarting;

  private LogScript(DeliveryLog log, Function<Frame, byte[]> inputs) {
    this.log = log;
    this.inputs = inputs;
    log.entities().values().stream()
        .filter(entity -> entity.role() == Entity.Role.SUBSCRIPTION)
        .forEach(entity -> subscriptions.merge(entity.topic(), 1, Integer::sum));
  }

  /**
   * @param inputs gives the bytes to feed for each recorded input, in order
   */
  static List<Path> write(
      DeliveryLog log,
      Recording file,
      Function<Frame, byte[]> inputs,
      Path folder,
      RunControl control)
      throws IOException {
    LogScript source = new LogScript(log, inputs);
    List<Path> files = List.of(folder.resolve("facts"), folder.resolve("inputs"));
    try (Script facts = new Script(files.getFirst());
        Script messages = new Script(files.getLast())) {
      LogEvents.forEach(
          file,
          (event, timeNs, message) -> {
            control.checkNotCancelled();
            source.follow(event, timeNs, message, messages);
          });
      source.facts.sort(Comparator.comparingLong(Timed::timeNs));
      facts.add(
          source.startNs,
          Event.of(Event.Kind.START)
              .withValues(source.startNs + source.systemToSteadyNs, source.startNs));
      for (Timed fact : source.facts) {
        facts.add(Math.max(source.startNs, fact.timeNs()), fact.event());
      }
    }
    return files;
  }

  private void follow(Event event, long timeNs, @Nullable Frame message, Script script)
      throws IOException {
    switch (event.kind()) {
      case START -> {
        startNs = timeNs;
        systemToSteadyNs = event.value(0) - timeNs;
        isStarting = log.threads().scheduling() != Threads.Scheduling.EXACT;
      }
      case WAIT -> isStarting = false;
      case SLEEP -> sleptNs += event.thread() == 0 ? event.value(2) : 0;
      case ENTITY -> {
        // Computing takes no time on the virtual clock, so the run starts later by what it took
        // live.
        startNs = isStarting ? Math.max(startNs, timeNs - sleptNs) : startNs;
        if (event.info().length > 0) {
          ownPublishers.add(ByteBuffer.wrap(event.info()));
        }
      }
      case ANSWER -> answered(event, timeNs);
      case OUTPUT -> sent(event, requireNonNull(message));
      case TAKE -> {
        if (message != null) {
          taken(event, timeNs, message, script);
        }
      }
      case END -> script.add(timeNs, Event.of(Event.Kind.END));
      default -> {}
    }
  }

  private void answered(Event event, long timeNs) {
    Question question = event.question();
    switch (question) {
      case RANDOM -> facts.add(new Timed(0, event));
      case OFFERED_QOS ->
          facts.add(
              new Timed(
                  0,
                  Event.answer(
                      question,
                      entity(event).topic(),
                      requireNonNull(log.offered().get(event.entity())).bits())));
      case PUBLISHERS, SERVER_AVAILABLE -> {
        String topic = event.entity() == Event.NONE ? event.text(0) : entity(event).topic();
        Long before = latestAnswers.put(List.of(question, topic), event.value(0));
        if (before == null || before != event.value(0)) {
          facts.add(
              new Timed(
                  before == null ? 0 : timeNs - SERVER_POLL_NS,
                  Event.answer(question, topic, event.value(0))));
        }
      }
      default -> {}
    }
  }

  private void sent(Event event, Frame message) {
    Entity sender = entity(event);
    isStarting &= sender.isChatter();
    if (sender.role() == Entity.Role.CLIENT) {
      Map<Long, Long> ordinals =
          requestOrdinals.computeIfAbsent(event.entity(), _ -> new HashMap<>());
      ordinals.put(event.value(0), ordinals.size() + 1L);
      ownRequests.add(List.of(sender.topic(), event.value(0), Arrays.hashCode(message.bytes())));
    } else if (ownPublishers.isEmpty() && subscriptions.containsKey(sender.topic())) {
      // Format 1 does not say which publishers are the process's own.
      ownMessages.add(List.of(sender.topic(), Arrays.hashCode(message.bytes())));
    }
  }

  private void taken(Event event, long timeNs, Frame message, Script script) throws IOException {
    Entity taker = entity(event);
    byte[] payload = inputs.apply(message);
    int hash = Arrays.hashCode(payload);
    long[] values = event.values().clone();
    boolean isFromOutside =
        switch (taker.role()) {
          case SERVICE -> !ownRequests.remove(List.of(taker.topic(), event.value(2), hash));
          case CLIENT -> {
            values[2] =
                requestOrdinals.getOrDefault(event.entity(), Map.of()).getOrDefault(values[2], 0L);
            yield values[2] > 0 && !log.has(Entity.Role.SERVICE, taker.topic());
          }
          default ->
              !ownPublishers.contains(ByteBuffer.wrap(event.info()))
                  && !ownMessages.contains(List.of(taker.topic(), hash))
                  && isFirstTake(event, taker.topic(), hash);
        };
    if (isFromOutside) {
      script.add(
          timeNs,
          Event.input(
                  taker.role(),
                  taker.role() == Entity.Role.CLIENT ? taker.name() : taker.topic(),
                  requireNonNull(message.channel().schema()).name())
              .withValues(values)
              .withInfo(event.info())
              .encode(),
          payload);
    }
  }

  private boolean isFirstTake(Event take, String topic, int hash) {
    if (subscriptions.getOrDefault(topic, 0) < 2) {
      return true;
    }
    long sentNs = take.values().length == 0 ? 0 : take.value(0);
    Map<Integer, Integer> counts =
        takers.computeIfAbsent(
            new Identity(topic, ByteBuffer.wrap(take.info()), sentNs, hash), _ -> new HashMap<>());
    int most = counts.values().stream().max(Integer::compare).orElse(0);
    return counts.merge(take.entity(), 1, Integer::sum) > most;
  }

  private Entity entity(Event event) {
    return requireNonNull(log.entities().get(event.entity()));
  }
}
