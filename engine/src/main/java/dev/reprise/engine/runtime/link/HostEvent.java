package dev.reprise.engine.runtime.link;

import dev.reprise.engine.base.ExitCode;
import dev.reprise.engine.base.NodeFailure;
import dev.reprise.engine.base.debug.Debuggee;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.runtime.scheduler.QueueDrops;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the child JVM sends to its parent: first {@link Started}, and last {@link Finished}, {@link
 * Failed} or {@link Refused}.
 */
public sealed interface HostEvent extends Serializable {
  MessageCodec<HostEvent> CODEC =
      new MessageCodec<>(HostEvent.class, Published::new, Idle.BETWEEN_STEPS);

  record Published(Frame frame) implements HostEvent, MessageCodec.FrameMessage {}

  /**
   * @param resumed null for a run from step 0
   */
  record Started(RunManifest manifest, List<ChannelSpec> channels, @Nullable Resumed resumed)
      implements HostEvent {
    public List<Channel> channelList() {
      return ChannelSpec.channels(channels);
    }
  }

  /**
   * @param state as today's nodes save it, before their first step
   * @param notRestored the ids of those that start afresh
   */
  record Resumed(Checkpoint state, List<String> notRestored) implements Serializable {}

  enum Idle implements HostEvent {
    /** No step is under way. */
    BETWEEN_STEPS
  }

  /** Comes just before {@link Finished} if the child will wait for another run. */
  record Kept() implements HostEvent {}

  /** A node's process waits at the run's breakpoint. */
  record AtBreakpoint(Debuggee debuggee) implements HostEvent {}

  record Saved(Checkpoint checkpoint) implements HostEvent {}

  record CaptureAsked(String reason) implements HostEvent {}

  /** Sent once for each node that a replay could not fire on time. */
  record Missed(MissedFire fire) implements HostEvent {}

  /**
   * @param starvedNodes those that never ran for want of an input's first message
   * @param end null if the run ended with its last step
   */
  record Finished(
      long steps, List<QueueDrops> drops, List<String> starvedNodes, @Nullable RunEnd end)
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
