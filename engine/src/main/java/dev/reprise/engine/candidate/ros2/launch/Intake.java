package dev.reprise.engine.candidate.ros2.launch;

import static java.util.stream.Collectors.joining;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.text.Seconds;
import dev.reprise.engine.base.text.Table;
import dev.reprise.engine.recording.delivery.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a launch was fed, what was withheld from it and what it lacked. */
final class Intake {
  private Intake() {}

  static List<String> lines(LaunchRun run) {
    List<List<String>> rows = new ArrayList<>();
    FeedPlan plan = run.plan();
    run.journal()
        .inputsByTopic()
        .forEach(
            (topic, count) ->
                rows.add(List.of("fed", topic, count + " message(s)" + takers(run, topic))));
    for (String topic : plan.published) {
      rows.add(
          List.of("withheld", topic, "published by " + idsOf(run, Entity.Role.PUBLISHER, topic)));
    }
    if (!run.withheldFrames().isEmpty()) {
      rows.add(List.of("withheld", "transforms", "to " + String.join(", ", run.withheldFrames())));
    }
    for (String topic : run.lacked()) {
      rows.add(
          List.of(
              "lacked",
              topic,
              "wanted by "
                  + idsOf(run, Entity.Role.SUBSCRIPTION, topic)
                  + "; "
                  + plan.topics.whyNotFed(topic)));
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "the bag began after "
            + Seconds.text(plan.inputStartNs() - plan.originNs())
            + " s of start-up");
    lines.addAll(Table.lines(rows));
    for (Endpoint subscription : run.endpoints(Entity.Role.SUBSCRIPTION).toList()) {
      run.endpoints(Entity.Role.PUBLISHER)
          .filter(
              publisher ->
                  publisher.topic.equals(subscription.topic) && !subscription.hears(publisher))
          .forEach(
              publisher ->
                  lines.add(
                      "WARNING: %s cannot hear %s from %s: their types or QoS do not fit"
                          .formatted(
                              subscription.node.id(), subscription.topic, publisher.node.id())));
    }
    return lines;
  }

  /**
   * @throws RepriseException if the run failed, or its recording would check nothing
   */
  static void requireBaseline(LaunchRun run) {
    LaunchFailure failure = run.failure();
    if (failure != null) {
      NodeFailure failed = failure.at(NodeFailure.NO_STEP);
      throw new RepriseException(
          ExitCode.NODE_FAILED,
          "node '" + failed.nodeId() + "' failed, so no recording was kept: " + failed.reason());
    }
    for (String topic : run.journal().inputsByTopic().keySet()) {
      List<Endpoint> subscriptions = subscriptions(run, topic).toList();
      if (!subscriptions.isEmpty()
          && subscriptions.stream().allMatch(subscription -> subscription.taken == 0)) {
        throw RepriseException.refused(
            "%s took none of the messages on %s, so no recording was kept. If that is as it should be, leave the topic out with --topics"
                .formatted(idsOf(run, Entity.Role.SUBSCRIPTION, topic), topic));
      }
    }
    if (run.journal().inputsByTopic().isEmpty()) {
      throw RepriseException.refused(
          "the launch took no message of "
              + run.plan().bag.path()
              + ", so no recording was kept. `reprise bag info` lists its topics, and a remap in"
              + " the launch file renames one");
    }
    if (run.journal().lanes().stream().allMatch(lane -> lane.writer() == null)) {
      throw RepriseException.refused(
          "the launch published nothing, so a recording would check nothing");
    }
  }

  private static Stream<Endpoint> subscriptions(LaunchRun run, String topic) {
    return run.endpoints(Entity.Role.SUBSCRIPTION).filter(endpoint -> endpoint.topic.equals(topic));
  }

  private static String takers(LaunchRun run, String topic) {
    return subscriptions(run, topic)
        .map(subscription -> "; " + subscription.node.id() + " took " + subscription.taken)
        .collect(joining());
  }

  private static String idsOf(LaunchRun run, Entity.Role role, String topic) {
    return run.endpoints(role)
        .filter(endpoint -> endpoint.topic.equals(topic))
        .map(endpoint -> endpoint.node.id())
        .distinct()
        .collect(joining(", "));
  }
}
