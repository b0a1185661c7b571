package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.recording.delivery.DeliveryLog;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import dev.reprise.mcap.encoding.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The lifecycle nodes of a fed process, and what each needs to become active. */
final class Lifecycle {
  private static final String SERVICE = "/change_state";

  // From lifecycle_msgs: State and Transition.
  private static final long INACTIVE = 2;
  private static final long ACTIVE = 3;
  private static final byte CONFIGURE = 1;
  private static final byte ACTIVATE = 3;

  /**
   * @param requests for its change_state service
   */
  record Inactive(String node, List<Script.Request> requests) {}

  private record State(long id, long sinceNs) {}

  private static final State UNKNOWN = new State(0, 0);

  private Lifecycle() {}

  /** When the last node that ever became active first did, or 0. */
  static long activeAtNs(DeliveryLog log) {
    return furthestStates(log).values().stream()
        .filter(state -> state.id() == ACTIVE)
        .mapToLong(State::sinceNs)
        .max()
        .orElse(0);
  }

  /** The first that never became active, unless the process has a manager for it. */
  static Optional<Inactive> firstInactive(DeliveryLog log) {
    Map<String, State> furthest = furthestStates(log);
    return log.entities().values().stream()
        .filter(entity -> entity.role() == Entity.Role.SERVICE && entity.topic().endsWith(SERVICE))
        .filter(service -> !log.has(Entity.Role.CLIENT, service.topic()))
        .filter(service -> furthest.getOrDefault(service.node(), UNKNOWN).id() != ACTIVE)
        .findFirst()
        .map(
            service ->
                new Inactive(
                    service.node(),
                    furthest.getOrDefault(service.node(), UNKNOWN).id() == INACTIVE
                        ? List.of(request(service, ACTIVATE))
                        : List.of(request(service, CONFIGURE), request(service, ACTIVATE))));
  }

  private static Map<String, State> furthestStates(DeliveryLog log) {
    Map<String, State> furthest = new HashMap<>();
    try (Recording file = Recordings.open(log.path())) {
      LoggedMessages.sent(log, file, "lifecycle_msgs/msg/TransitionEvent")
          .forEach(
              sent -> {
                if (sent.message().get("goal_state") instanceof Value.Struct state
                    && state.get("id") instanceof Value.Scalar id
                    && id.bits() <= ACTIVE
                    && id.bits() > furthest.getOrDefault(sent.node(), UNKNOWN).id()) {
                  furthest.put(sent.node(), new State(id.bits(), sent.timeNs()));
                }
              });
    }
    return furthest;
  }

  /** In CDR, the transition's id and an empty label. */
  private static Script.Request request(Entity service, byte transition) {
    return new Script.Request(
        service.topic(),
        "lifecycle_msgs/srv/ChangeState_Request",
        new byte[] {0, 1, 0, 0, transition, 0, 0, 0, 1, 0, 0, 0, 0});
  }
}
