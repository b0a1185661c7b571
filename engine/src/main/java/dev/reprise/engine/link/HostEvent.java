package dev.reprise.engine.link;

import dev.reprise.engine.outcome.ExitCode;
import dev.reprise.engine.outcome.NodeFailure;
import dev.reprise.engine.scheduler.QueueDrops;
import dev.reprise.engine.trace.RunManifest;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What the child says besides frames: first {@link Started}, and last one of the others. */
public sealed interface HostEvent extends Serializable {

  record Started(RunManifest manifest, List<ChannelSpec> channels) implements HostEvent {}

  /**
   * @param starvedNodes those that never ran for want of an input's first message
   */
  record Finished(long steps, List<QueueDrops> drops, List<String> starvedNodes)
      implements HostEvent {
    public List<String> warnings() {
      return Stream.concat(
              drops.stream().map(QueueDrops::describe),
              starvedNodes.stream()
                  .map(
                      id ->
                          "node '"
                              + id
                              + "' never ran, because one of its inputs never had a message"))
          .toList();
    }
  }

  record Failed(NodeFailure failure) implements HostEvent {}

  /** Something other than a node's code stopped the run. */
  record Refused(ExitCode exitCode, String message) implements HostEvent {}
}
