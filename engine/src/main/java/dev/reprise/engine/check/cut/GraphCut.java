package dev.reprise.engine.check.cut;

import dev.reprise.engine.base.RunControl;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.base.files.PartialFile;
import dev.reprise.engine.base.files.ReplayOutput;
import dev.reprise.engine.candidate.graph.Preflight;
import dev.reprise.engine.check.CheckOptions;
import dev.reprise.engine.compare.tolerance.NearbyTolerances;
import dev.reprise.engine.recording.WatchedFrames;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.ReadNumbering;
import dev.reprise.engine.runtime.RecordingCopy;
import dev.reprise.mcap.container.Channel;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a graph's recording so that it can still be replayed. The frames are the recorded ones. The
 * checkpoint that they start from comes from a replay, and is kept only if it proves to be right.
 */
record GraphCut(
    Path target, Recording recording, TimeRange range, CheckOptions options, RunControl control) {

  /** These describe the whole recording, and are wrong for a part of it. */
  private static final Set<String> OF_THE_WHOLE =
      Set.of(
          Reserved.HEALTH,
          Reserved.COVERAGE,
          Reserved.CAPTURE,
          Reserved.FIRST_LOSS,
          ReplayOutput.ATTACHMENT);

  /** These hold only for a part that goes on to the last step. */
  private static final Set<String> OF_THE_END =
      Set.of(RecordedFailure.ATTACHMENT, RunEnd.ATTACHMENT);

  Cut.Result write() {
    RunManifest manifest = Preflight.replayable(recording);
    TraceRecord.Boundary first = firstStep();
    CutStart start =
        first.clockNs() == range.originNs()
            ? null
            : CutStart.byReplay(recording, first, range, options, control);
    List<Channel> channels = recording.info().channels();
    try (PartialFile partial = new PartialFile(target);
        RecordingCopy copy =
            new RecordingCopy(
                recording.info(),
                partial.path(),
                recording.info().profile(),
                recording.info().library())) {
      channels.forEach(copy::declare);
      boolean reachesEnd =
          copyFrames(
              copy,
              start == null
                  ? frame -> frame
                  : new ReadNumbering(manifest.wiring(), start.checkpoint())::renumbered);
      attach(copy, start == null ? null : start.checkpoint(), reachesEnd);
      copy.finish();
      if (copy.frames(channels) == 0) {
        throw range.isEmptyIn(recording);
      }
      if (start != null) {
        start.requireSameResult(partial.path());
      }
      partial.finish();
      return new Cut.Result(
          true,
          copy.frames(channels),
          copy.spanNs(),
          Stream.concat(
                  start == null ? Stream.empty() : start.notes().stream(),
                  NearbyTolerances.noteOnCopy(recording.path(), target).stream())
              .toList(),
          start == null ? List.of() : start.warnings());
    }
  }

  private TraceRecord.Boundary firstStep() {
    try (FrameCursor trace = recording.read(FrameOrder.LOG_TIME, Reserved::isTrace)) {
      for (Frame frame = trace.next();
          frame != null && !range.endsBy(frame.logTimeNs());
          frame = trace.next()) {
        control.checkNotCancelled();
        if (!range.startsAfter(frame.logTimeNs())
            && TraceRecord.decode(frame.data()) instanceof TraceRecord.Boundary boundary) {
          return boundary;
        }
      }
    }
    throw range.isEmptyIn(recording);
  }

  /** Each record is logged at its step's clock, so a range of times holds whole steps. */
  private boolean copyFrames(RecordingCopy copy, UnaryOperator<Frame> stored) {
    try (FrameCursor frames = new WatchedFrames(recording, control, true)) {
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (range.endsBy(frame.logTimeNs())) {
          return false;
        }
        if (!range.startsAfter(frame.logTimeNs())) {
          copy.write(stored.apply(frame));
        }
      }
      return true;
    }
  }

  private void attach(RecordingCopy copy, @Nullable Checkpoint start, boolean reachesEnd) {
    boolean endsAsRecorded =
        reachesEnd && RunEnd.read(recording).filter(end -> range.endsBy(end.clockNs())).isEmpty();
    PlainCut.copyAttachments(
        recording,
        copy,
        name ->
            !OF_THE_WHOLE.contains(name)
                && (endsAsRecorded || !OF_THE_END.contains(name))
                && (start == null || !name.equals(Checkpoint.ATTACHMENT)));
    if (start != null) {
      copy.attach(Checkpoint.ATTACHMENT, Json.tree(start));
    }
    if (!endsAsRecorded) {
      copy.attach(
          RunEnd.ATTACHMENT, Json.tree(new RunEnd(range.startNs() + range.durationNs() - 1)));
    }
    copy.attachCounts(recording.info().channels());
  }
}
