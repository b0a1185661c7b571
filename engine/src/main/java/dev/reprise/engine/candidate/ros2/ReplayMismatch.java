package dev.reprise.engine.candidate.ros2;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.compare.verdict.ScheduleDivergence;
import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Event;
import dev.reprise.engine.recording.delivery.Qos;
import dev.reprise.engine.recording.delivery.RosProcess;
import dev.reprise.engine.recording.delivery.Step;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Why a replay did not follow its log to the end, if it did not. */
record ReplayMismatch(DeliveryLog recorded, DeliveryLog replayed, @Nullable TappedRun run) {
  private static final int OUTPUT_LINES_SHOWN = 20;

  /**
   * @throws RepriseException if what ran is not the recorded process, or cannot be replayed
   */
  void requireSameProcess() {
    RosProcess then = recorded.process();
    RosProcess now = replayed.process();
    if (!then.distribution().equals(now.distribution())) {
      throw refused(
          "was recorded on the distribution '%s', and this is '%s'"
              .formatted(then.distribution(), now.distribution()));
    }
    if (!then.name().equals(now.name())) {
      throw refused(
          "is of the executable '%s', and this is '%s'".formatted(then.name(), now.name()));
    }
    if (!replayed.refusals().isEmpty()) {
      throw refused("cannot be replayed: the process now uses " + replayed.refusals().getFirst());
    }
    if (!recorded.nodes().containsAll(replayed.nodes())
        || (!isCutShort() && !recorded.nodes().equals(replayed.nodes()))) {
      throw refused(
          "is of the node(s) %s, and this process has %s. A renamed node needs a new log, or a remap of __node to its old name"
              .formatted(
                  String.join(", ", recorded.nodes()),
                  replayed.nodes().isEmpty() ? "none" : String.join(", ", replayed.nodes())));
    }
  }

  boolean isCutShort() {
    return failure().isPresent() || divergence().isPresent();
  }

  /** Whether its subscriptions or services differ, which no order of threads can explain. */
  boolean hasOtherInputs() {
    Event.Ending ending = ending();
    return ending == Event.Ending.OTHER_TYPE
        || (ending != null && ending.isOrderly() && otherEndpoint().isPresent())
        || (ending == Event.Ending.NEW_INPUT
            && !recorded.entities().containsKey(requireNonNull(replayed.end()).entity()));
  }

  boolean isStuck() {
    return (ending() == Event.Ending.STUCK && !isBlockedAfterOverlap())
        || (run != null && run.status().isEmpty());
  }

  /** In words that follow "it". */
  static String describeStuck(Event end) {
    return end.texts().isEmpty()
        ? "got stuck (--node-timeout sets the limit)"
        : "got stuck, with " + Step.threadName(end.thread()) + " blocked on " + end.text(0) + ",";
  }

  /** Threads that ran at once may have passed each other in a way that no replay finds. */
  private boolean isBlockedAfterOverlap() {
    return ending() == Event.Ending.STUCK
        && !requireNonNull(replayed.end()).texts().isEmpty()
        && latestStep().number() >= recorded.threads().firstOverlap().orElse(Long.MAX_VALUE);
  }

  /** A crash or a hang. */
  Optional<NodeFailure> failure() {
    String what;
    if (ending() == Event.Ending.STUCK && !isBlockedAfterOverlap()) {
      what = describeStuck(requireNonNull(replayed.end()));
    } else if (run != null
        && (ending() == null
            || (ending() == Event.Ending.SHUTDOWN && !run.status().equals(OptionalInt.of(0))))) {
      what = run.describeEnd();
    } else if (ending() == null) {
      what = "ended abruptly";
    } else {
      return Optional.empty();
    }
    Step step = latestStep();
    String callback =
        step.lastTaken()
            .map(entity -> ", in or after the callback of " + entity.describe())
            .orElse("");
    List<String> output = run == null ? List.of() : run.output();
    return Optional.of(
        new NodeFailure(
            Step.threadName(step.thread()),
            step.number(),
            "process '%s' %s in step %d%s"
                .formatted(recorded.process().name(), what, step.number(), callback),
            String.join(
                "\n",
                output.subList(Math.max(0, output.size() - OUTPUT_LINES_SHOWN), output.size()))));
  }

  /** Inputs that were taken differently. */
  Optional<ScheduleDivergence> divergence() {
    Event end = replayed.end();
    if (end == null || failure().isPresent()) {
      return Optional.empty();
    }
    String entity = describe(end.entity());
    String what =
        switch (end.ending()) {
          case SHUTDOWN, SIGNAL, INPUT_ENDED, SERVED, REFUSED, OTHER_PROCESS, OTHER_NODE ->
              untakenStep()
                  .map(_ -> "ends, and the recorded process went on")
                  .or(this::otherEndpoint)
                  .or(this::otherEnding)
                  .orElse("");
          case STUCK -> "has " + Step.threadName(end.thread()) + " blocked on " + end.text(0);
          case OTHER_SLEEP ->
              "waits %s, where the recorded thread waited %s"
                  .formatted(duration(end.value(2)), duration(end.value(3)));
          case LATE ->
              "is %s s later than the recorded process%s"
                  .formatted(
                      Seconds.text(end.value(2)),
                      end.entity() == Event.NONE ? "" : " with " + entity);
          case OTHER_CALL ->
              call(end.value(2), end.entity())
                  + ", where the recorded thread "
                  + call(end.value(3), (int) end.value(4));
          case NOT_WAITED_ON -> "does not wait on " + entity + ", as the recorded process did";
          case NEW_INPUT -> "waits on " + entity + ", for which the log has nothing";
          case TIMER_DUE -> "has " + entity + " due, which did not fire there";
          case TIMER_NOT_DUE -> "does not have " + entity + " due, which fired there";
          case OTHER_TYPE -> "has another message type on " + entity;
          case OTHER_REQUEST -> "answers another request on " + entity;
          case NEW_QUESTION ->
              "asks who else is on the network, which the recorded process never did"
                  + (end.entity() == Event.NONE ? "" : " for " + entity);
        };
    if (what.isEmpty()) {
      return Optional.empty();
    }
    boolean atWait =
        EnumSet.of(
                Event.Ending.SHUTDOWN,
                Event.Ending.NOT_WAITED_ON,
                Event.Ending.NEW_INPUT,
                Event.Ending.TIMER_DUE,
                Event.Ending.TIMER_NOT_DUE,
                Event.Ending.OTHER_SLEEP)
            .contains(end.ending());
    Step step = atWait ? untakenStep().orElse(latestStep()) : latestStep();
    ScheduleDivergence.Fire fire =
        new ScheduleDivergence.Fire(
            step.number(), 0, Step.threadName(step.thread()), step.timeNs(), null);
    return Optional.of(
        new ScheduleDivergence(
            new ScheduleDivergence.Row(step.number(), fire, null),
            List.of(),
            recorded.lastStep(),
            replayed.lastStep(),
            "in step %d, process '%s' %s"
                .formatted(step.number(), recorded.process().name(), what)));
  }

  /**
   * A thread that was in the middle of something when the log ended may have been about to shut
   * down.
   */
  private Optional<String> otherEnding() {
    Event then = recorded.end();
    Event now = requireNonNull(replayed.end());
    if (then == null) {
      return Optional.empty();
    }
    if (then.ending() == Event.Ending.SHUTDOWN) {
      return now.ending() == Event.Ending.SHUTDOWN
          ? Optional.empty()
          : Optional.of("goes on, where the recorded process shut itself down");
    }
    return now.ending() == Event.Ending.SHUTDOWN
            && Arrays.stream(then.running()).noneMatch(thread -> (int) thread == now.thread())
        ? Optional.of("shuts itself down, and the recorded process went on until it was stopped")
        : Optional.empty();
  }

  /** What shows in no message, but would on the robot. */
  private Optional<String> otherEndpoint() {
    Map<String, Entity> today = new HashMap<>();
    replayed.entities().values().forEach(entity -> today.put(entity.name(), entity));
    for (Map.Entry<Integer, Entity> entry : recorded.entities().entrySet()) {
      Entity then = entry.getValue();
      Entity now = today.get(then.name());
      if (then.role() == Entity.Role.PUBLISHER
          && !then.isChatter()
          && now != null
          && !now.policies().and(then.policies()).equals(then.policies())) {
        return Optional.of(
            "offers less on %s (%s, and it was %s), so its subscribers might get nothing"
                .formatted(then.describe(), now.qos(), then.qos()));
      }
      if ((then.role() == Entity.Role.SUBSCRIPTION || then.role() == Entity.Role.SERVICE)
          && !then.isChatter()) {
        if (now == null) {
          return Optional.of("no longer has " + then.describe());
        }
        if (now.inputTypeHash() != then.inputTypeHash()) {
          return Optional.of("has another message type on " + then.describe());
        }
        Qos available =
            then.policies().or(recorded.offered().getOrDefault(entry.getKey(), Qos.LEAST));
        if (!available.or(now.policies()).equals(available)) {
          return Optional.of(
              "asks for more on %s (%s, and it was %s). The recorded publishers are not known to offer that, so it might get nothing"
                  .formatted(then.describe(), now.qos(), then.qos()));
        }
      }
    }
    return Optional.empty();
  }

  private Event.@Nullable Ending ending() {
    return replayed.end() == null ? null : replayed.end().ending();
  }

  /** Of the thread that the tap names, or else of any. */
  private Step latestStep() {
    Event end = replayed.end();
    return replayed.steps().reversed().stream()
        .filter(step -> end == null || end.thread() == Event.NONE || step.thread() == end.thread())
        .findFirst()
        .orElse(new Step(0, 0, 0, 0, 0, List.of()));
  }

  /** The first that the replay never began, or did not take all of. */
  private Optional<Step> untakenStep() {
    Map<Long, Long> takes = new HashMap<>();
    replayed.steps().forEach(step -> takes.merge(step.number(), takes(step), Long::sum));
    return recorded.steps().stream()
        .filter(step -> step.number() > 0 && takes.getOrDefault(step.number(), -1L) < takes(step))
        .findFirst();
  }

  private static long takes(Step step) {
    return step.items().stream().filter(item -> !item.lane().isOutput()).count();
  }

  private static String duration(long durationNs) {
    return durationNs < 0 ? "with no limit" : "for " + Seconds.text(durationNs) + " s";
  }

  private String call(long kind, int entity) {
    return switch (Event.stored(Event.Kind.values(), kind)) {
      case TAKE -> "takes from " + describe(entity);
      case FIRE -> "calls " + describe(entity);
      case END -> "ends a thread";
      case SLEEP -> "sleeps";
      default -> "waits";
    };
  }

  /** A replay's entity has the id of the recorded one that it stands for. */
  private String describe(int id) {
    Entity entity = replayed.entities().getOrDefault(id, recorded.entities().get(id));
    return entity == null ? "an unknown entity" : entity.describe();
  }

  private RepriseException refused(String why) {
    return RepriseException.refused(recorded.path() + " " + why);
  }
}
