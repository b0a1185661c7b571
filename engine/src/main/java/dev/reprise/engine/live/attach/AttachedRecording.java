package dev.reprise.engine.live.attach;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.TopicPattern;
import dev.reprise.engine.runtime.Losses;
import dev.reprise.engine.runtime.RunWriter;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.mcap.Compression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Records a running graph from outside, in whole steps, until it ends or the control is stopped.
 *
 * @param withTrace whether to start at a checkpoint and keep all that a replay needs
 * @param topics for frames only: names or globs, or empty for all
 */
public record AttachedRecording(
    Path file, Compression compression, boolean withTrace, List<String> topics, long durationNs) {
  private static final int RECORD_OVERHEAD_BYTES = 48;

  /**
   * @param losses why the file lacks frames that it should have; empty if it lacks none
   */
  public record Result(long frames, List<String> warnings, List<String> losses) {}

  public Result record(RunningGraph graph, RunControl control) {
    OutputFiles.requireAbsent(file);
    try (DiskSpace room = new DiskSpace(file)) {
      graph.link.send(withTrace ? AttachRequest.RECORD_RUN : AttachRequest.RECORD_FRAMES);
      Runnable leave = () -> leave(graph);
      control.onRequest(
          () -> {
            if (control.isStopped()) {
              leave.run();
            }
          });
      if (!(receive(graph, List.of()) instanceof AttachEvent.Joined joined)) {
        throw RepriseException.refused(
            "nothing was recorded: "
                + graph.describe()
                + " ended first, or has all the recorders that it takes");
      }
      try (RunWriter writer =
          new RunWriter(
              new RunWriter.Target(file, compression, true),
              joined.started(),
              kept(joined),
              joined.start(),
              joined.revision())) {
        writer.attach(
            Reserved.LIVE_RUN, Json.object().put("attached_mid_run", true).put("trace", withTrace));
        control.log(
            "recording "
                + graph.describe()
                + (withTrace
                    ? " from step " + requireNonNull(joined.start()).step()
                    : ", frames only")
                + "; Ctrl+C stops it");
        return follow(graph, joined, writer, room, control);
      }
    } catch (IOException failure) {
      throw RepriseException.cannot("record to " + file, failure);
    }
  }

  private Result follow(
      RunningGraph graph,
      AttachEvent.Joined joined,
      RunWriter writer,
      DiskSpace room,
      RunControl control)
      throws IOException {
    List<Channel> channels = joined.started().channelList();
    Losses here = new Losses(channels.size());
    Losses there = new Losses(channels.size());
    List<String> warnings = new ArrayList<>();
    List<Frame> step = new ArrayList<>();
    long frames = 0;
    long firstNs = -1;
    boolean overran = false;
    long notedLossNs = Long.MAX_VALUE;
    AttachEvent next;
    while ((next = receive(graph, channels)) != null && !(next instanceof AttachEvent.Ended)) {
      if (next instanceof AttachEvent.Lost lost) {
        there = lost.losses();
      } else if (next instanceof AttachEvent.Published(Frame frame)) {
        firstNs = firstNs < 0 ? frame.logTimeNs() : firstNs;
        if (!overran && frame.logTimeNs() - firstNs >= durationNs) {
          overran = true;
          leave(graph);
        }
        if (!overran && writer.keeps(frame.channel())) {
          step.add(frame);
        }
      } else {
        boolean wasWhole = !here.any();
        frames += store(step, writer, room, here);
        if (wasWhole && here.any()) {
          control.log(
              "WARNING: the disk is nearly full, so steps are left out until there is room");
        }
      }
      long lossNs = Math.min(here.firstClockNs(), there.firstClockNs());
      if (lossNs < notedLossNs) {
        notedLossNs = lossNs;
        writer.attach(Reserved.FIRST_LOSS, Json.object().put(RecorderHealth.FIRST_LOSS, lossNs));
      }
    }
    List<String> lacks = new ArrayList<>();
    if (next == null && graph.hasEnded()) {
      warnings.add("the graph's command was killed; the recording ends with the last whole step");
    } else if (next == null && !overran) {
      lacks.add("the graph gave up on this recorder and runs on, so the recording ends early");
    }
    Losses losses = here.copy();
    // A loss is reported ahead of queued frames, so it may concern steps past the duration.
    if (!overran || there.firstClockNs() - firstNs < durationNs) {
      losses.add(there);
    }
    room.close();
    writer.finish(
        next instanceof AttachEvent.Ended ended && !overran ? ended.failure() : null, losses);
    if (withTrace
        && requireNonNull(joined.start()).step() > 0
        && !joined.start().unsavedNodes().isEmpty()) {
      warnings.add(
          "these nodes save no state, so a replay gives no verdict where they differ: "
              + String.join(", ", joined.start().unsavedNodes()));
    }
    long lost =
        channels.stream()
            .filter(channel -> writer.keeps(channel) && !Reserved.isReserved(channel))
            .mapToLong(losses::frames)
            .sum();
    if (losses.any()) {
      lacks.add(
          lost
              + " frame(s) were lost because "
              + (here.any() ? "the disk was full" : "this recorder fell behind")
              + ", so the recording can never pass a verification");
    }
    return new Result(frames, warnings, lacks);
  }

  /** Empties the step, and returns how many of the user's frames were written. */
  private static long store(List<Frame> step, RunWriter writer, DiskSpace room, Losses losses)
      throws IOException {
    boolean fits =
        room.fits(
            step.stream()
                .mapToLong(frame -> frame.data().byteSize() + RECORD_OVERHEAD_BYTES)
                .sum());
    step.forEach(fits ? ((Consumer<Frame>) writer::write).andThen(losses::keep) : losses::lose);
    long written =
        fits ? step.stream().filter(frame -> !Reserved.isReserved(frame.channel())).count() : 0;
    step.clear();
    return written;
  }

  private Predicate<Channel> kept(AttachEvent.Joined joined) {
    List<String> offered =
        joined.started().channelList().stream()
            .filter(channel -> !Reserved.isReserved(channel))
            .map(Channel::topic)
            .toList();
    for (String pattern : topics) {
      if (offered.stream().noneMatch(new TopicPattern(pattern)::matches)) {
        throw RepriseException.refused(
            "--topics "
                + pattern
                + " matches none of the graph's topics: "
                + String.join(", ", offered));
      }
    }
    return channel ->
        withTrace
            || (offered.contains(channel.topic())
                && (topics.isEmpty()
                    || topics.stream()
                        .anyMatch(pattern -> new TopicPattern(pattern).matches(channel.topic()))));
  }

  /** Null once the graph has gone. */
  private static @Nullable AttachEvent receive(RunningGraph graph, List<Channel> channels) {
    try {
      return graph.link.receive(channels);
    } catch (IOException gone) {
      return null;
    }
  }

  private static void leave(RunningGraph graph) {
    try {
      graph.link.send(AttachRequest.LEAVE);
    } catch (IOException gone) {
      // The reading thread finds out.
    }
  }
}
