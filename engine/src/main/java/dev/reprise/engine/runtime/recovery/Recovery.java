package dev.reprise.engine.runtime.recovery;

import static java.util.Objects.requireNonNull;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.OutputFiles;
import dev.reprise.engine.base.files.PartialFile;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.runtime.RecordingCopy;
import dev.reprise.mcap.container.Attachment;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.container.open.Recordings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Copies the sound start of a recording into a new, finished MCAP file. */
public final class Recovery {
  /** The attachments that describe how the run ended. They are wrong for a shortened copy. */
  private static final Set<String> OF_THE_END =
      Set.of(
          Reserved.HEALTH,
          Reserved.COVERAGE,
          Reserved.CAPTURE,
          Reserved.FIRST_LOSS,
          RecordedFailure.ATTACHMENT);

  /** Why the copy ends where it does. */
  public enum Ending {
    WHOLE,
    DAMAGE,
    /** The recorder left out a step. */
    LOSS
  }

  /**
   * Frames are counted on the user's topics.
   *
   * @param steps 0 where Reprise did not record it
   * @param framesLeftOut of those that the recording lists; it does not list what was cut off
   * @param traceLeftOut whether it had another recorder's trace
   * @param attachmentsLeftOut those that are damaged, or have the name of a later one
   */
  public record Result(
      Ending ending,
      long steps,
      long frames,
      long spanNs,
      long framesLeftOut,
      boolean traceLeftOut,
      List<String> attachmentsLeftOut) {}

  private final Recording recording;
  private final RecordingInfo info;
  private final RunControl control;
  private final IntactPrefix prefix;
  private final boolean endsEarly;

  private final List<String> attachmentsLeftOut = new ArrayList<>();

  private Recovery(Recording recording, RunControl control) {
    this.recording = recording;
    this.control = control;
    info = recording.info();
    prefix = IntactPrefix.of(recording, control);
    endsEarly = prefix.ending() != Ending.WHOLE;
  }

  /** Writes the copy. Throws if no part of the recording is intact. */
  public static Result recover(Path source, Path target, RunControl control) {
    OutputFiles.requireAbsent(target);
    try (Recording recording = Recordings.open(source)) {
      return new Recovery(recording, control).writeTo(target);
    }
  }

  private Result writeTo(Path target) {
    boolean stepped = IntactPrefix.hasSteps(info);
    if (endsEarly && prefix.records() == 0) {
      throw RepriseException.refused(
          "nothing can be recovered from %s: it has no whole %s before its first fault. Record it again"
              .formatted(recording.path(), stepped ? "step" : "frame"));
    }
    // Another recorder stores its trace apart from the frames, so it may name frames that are lost.
    List<Channel> kept =
        info.channels().stream()
            .filter(channel -> stepped || !endsEarly || !Reserved.isTrace(channel))
            .toList();
    try (PartialFile partial = new PartialFile(target);
        RecordingCopy copy =
            new RecordingCopy(info, partial.path(), info.profile(), info.library())) {
      kept.forEach(copy::declare);
      copyFrames(copy);
      copyAttachments(stepped && endsEarly, copy);
      copy.finish();
      partial.finish();
      long listed =
          kept.stream()
              .filter(channel -> !Reserved.isReserved(channel))
              .mapToLong(info::frameCount)
              .sum();
      return new Result(
          prefix.ending(),
          prefix.steps(),
          copy.frames(kept),
          copy.spanNs(),
          listed - copy.frames(kept),
          kept.size() < info.channels().size(),
          attachmentsLeftOut);
    }
  }

  private void copyFrames(RecordingCopy copy) {
    try (FrameCursor frames = recording.readAll(FrameOrder.FILE)) {
      for (long copied = 0; copied < prefix.records(); copied++) {
        control.checkNotCancelled();
        copy.write(requireNonNull(frames.next()));
      }
    }
  }

  private void copyAttachments(boolean hasNewEnd, RecordingCopy copy) {
    Map<String, String> mediaTypes = new LinkedHashMap<>();
    for (Attachment attachment : info.attachments()) {
      if (mediaTypes.put(attachment.name(), attachment.mediaType()) != null
          && !attachment.name().equals(Reserved.FIRST_LOSS)) {
        attachmentsLeftOut.add(attachment.name());
      }
    }
    // The copy is the user's own, which no later replay may replace.
    mediaTypes.remove(ReplayOutput.ATTACHMENT);
    if (hasNewEnd) {
      mediaTypes.keySet().removeAll(OF_THE_END);
    }
    mediaTypes.forEach(
        (name, mediaType) ->
            IntactPrefix.attachment(recording, name)
                .ifPresentOrElse(
                    content -> copy.attach(name, mediaType, content),
                    () -> attachmentsLeftOut.add(name)));
    if (hasNewEnd) {
      copy.attachCounts(info.channels());
    }
  }
}
