package dev.reprise.engine.candidate.ros2;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.recording.delivery.Entity;
import dev.reprise.engine.recording.delivery.Step;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.open.Recordings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Gets a process ready before its bag begins: components loaded, lifecycle nodes active, and every
 * subscription waited on.
 *
 * <p>Only a run shows what that takes, so the process is run again until it is ready in time. Its
 * clock then starts earlier by the lead, and the bag keeps its own times.
 */
final class StartUp {
  /** For a process that may still have been starting when a short bag ended. */
  private static final long PROBING_LEAD_NS = Duration.ofSeconds(60).toNanos();

  @FunctionalInterface
  interface Feed {
    FedRun run(long leadNs, List<Script.Request> requests) throws IOException;
  }

  private final Feed feed;
  private final BagScript bag;
  private final RunControl control;
  private final List<Script.Request> requests = new ArrayList<>();
  private final Set<String> activated = new HashSet<>();
  private long leadNs;

  StartUp(Feed feed, BagScript bag, RunControl control) {
    this.feed = feed;
    this.bag = bag;
    this.control = control;
  }

  /** How long before the bag the kept run began. */
  long leadNs() {
    return leadNs;
  }

  FedRun run(List<Component> components, RosArguments arguments) throws IOException {
    components.forEach(
        component ->
            requests.add(
                new Script.Request(
                    "", LoadRequest.TYPE_NAME, component.request(arguments).encode())));
    FedRun run = runActive();
    if (tookOnlyTransforms(run) && !(components.isEmpty() && isContainer(run))) {
      leadNs = PROBING_LEAD_NS;
      run = runActive();
    }
    requireLoaded(run, components);
    long neededNs = durationNs(run);
    if (neededNs == leadNs) {
      return run;
    }
    FedRun again = feed.run(neededNs, requests);
    // What waits for the bag itself is late with any lead.
    if (leadNs == 0 && durationNs(again) - neededNs >= neededNs) {
      return run;
    }
    leadNs = neededNs;
    return again;
  }

  static boolean tookAny(FedRun run) {
    return takenTopics(run).findAny().isPresent();
  }

  /** A transform listener has a thread of its own, and takes whatever the node is doing. */
  static boolean tookOnlyTransforms(FedRun run) {
    return takenTopics(run).allMatch(topic -> topic.matches(".*/tf(_static)?"));
  }

  static boolean isContainer(FedRun run) {
    return run.log().entities().values().stream()
        .anyMatch(entity -> entity.role() == Entity.Role.SERVICE && isLoadService(entity));
  }

  /** Whether it belongs to loading a component or activating a node. */
  static boolean isSetUp(Step.Item item) {
    Entity entity = item.lane().entity();
    return isLoadService(entity) || entity.topic().matches(".*/(change_state|transition_event)");
  }

  private static boolean isLoadService(Entity entity) {
    return entity.topic().endsWith("/_container/load_node");
  }

  private static Stream<String> takenTopics(FedRun run) {
    return run.intakes().entrySet().stream()
        .filter(entry -> entry.getValue().taken() > 0)
        .map(entry -> entry.getKey().topic())
        .filter(topic -> !topic.equals(Entity.CLOCK));
  }

  /** One node at a time, since a node may activate those that it owns. */
  private FedRun runActive() throws IOException {
    while (true) {
      FedRun run = feed.run(leadNs, requests);
      Optional<Lifecycle.Inactive> inactive = Lifecycle.firstInactive(run.log());
      if (inactive.isEmpty()) {
        return run;
      }
      String node = inactive.get().node();
      if (activated.add(node)) {
        control.log("starting again, to configure and activate " + node);
        requests.addAll(inactive.get().requests());
      } else if (leadNs == 0) {
        leadNs = PROBING_LEAD_NS;
      } else {
        throw new RepriseException(
            ExitCode.NODE_FAILED,
            "the lifecycle node " + node + " did not become active; its output above may say why");
      }
    }
  }

  private static void requireLoaded(FedRun run, List<Component> components) {
    for (Component component : components) {
      if (!run.log().nodes().contains(component.node())) {
        try (Recording file = Recordings.open(run.log().path())) {
          throw RepriseException.refused(
              component.plugin()
                  + " was not loaded: "
                  + LoggedMessages.sent(run.log(), file, LoadRequest.RESPONSE_TYPE_NAME)
                      .map(response -> LoggedMessages.text(response.message(), "error_message"))
                      .filter(message -> !message.isEmpty())
                      .findFirst()
                      .orElse("the process is no container, or did not answer"));
        }
      }
    }
  }

  /**
   * Until the last node was active, and the last subscription that the bag has messages for was
   * ready.
   */
  private long durationNs(FedRun run) {
    long startNs = run.startNs();
    LongStream subscribed =
        run.intakes().entrySet().stream()
            .filter(entry -> bag.count(entry.getKey().topic()) > 0)
            .map(Map.Entry::getValue)
            .filter(intake -> intake.early() > 0 || intake.firstWaitedNs() - startNs <= leadNs)
            .mapToLong(FedRun.Intake::firstWaitedNs);
    return Math.max(
        0,
        LongStream.concat(subscribed, LongStream.of(run.setUpNs(), Lifecycle.activeAtNs(run.log())))
                .max()
                .orElseThrow()
            - startNs);
  }
}
