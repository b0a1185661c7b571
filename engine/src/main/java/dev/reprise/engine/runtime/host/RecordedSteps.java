package dev.reprise.engine.runtime.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.recording.trace.Checkpoint;
import dev.reprise.engine.recording.trace.Reserved;
import dev.reprise.engine.recording.trace.RunEnd;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.recording.trace.TraceCheck;
import dev.reprise.engine.recording.trace.TraceNames;
import dev.reprise.engine.recording.trace.TraceRecord;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.runtime.scheduler.Scheduler;
import dev.reprise.engine.runtime.scheduler.Step;
import dev.reprise.engine.workspace.graph.Declaration;
import dev.reprise.engine.workspace.graph.Wiring;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of a replay-grade recording: its clock, outside inputs and signals. */
final class RecordedSteps implements StepSource {
  private final Recording recording;
  private final RunManifest recorded;
  private final RunPlan plan;
  private final Wiring wiring;
  private final RunChannels channels;
  private final FrameCursor frames;
  private final TraceNames names;
  private final TraceCheck check;
  private final Set<String> outsideTopics;
  private TraceRecord.@Nullable Boundary upcoming;
  private final @Nullable MissedFires missed;
  private final long recordedEndNs;
  private final long firstClockNs;
  private long clockNs;
  private long lastStep;
  private boolean cutShort;
  private String lastFired = "";

  /**
   * @param start null for a recording from step 0
   * @param missed is told of each recorded step, unless it is null
   */
  RecordedSteps(
      Recording recording,
      RunPlan.RecordedClock clock,
      RunPlan plan,
      Wiring wiring,
      RunChannels channels,
      @Nullable Checkpoint start,
      @Nullable MissedFires missed) {
    this.missed = missed;
    this.recording = recording;
    recorded = clock.manifest();
    this.plan = plan;
    this.wiring = wiring;
    this.channels = channels;
    names = clock.names();
    check = new TraceCheck(names);
    outsideTopics = Set.copyOf(wiring.graph().outsideTopics());
    frames = recording.readAll(FrameOrder.LOG_TIME);
    long firstStep = start == null ? 0 : start.step();
    Frame first = frames.next();
    if (first == null
        || !Reserved.isTrace(first.channel())
        || !(checked(first) instanceof TraceRecord.Boundary boundary)
        || boundary.step() != firstStep) {
      throw inconsistent("it does not begin with the boundary of step " + firstStep);
    }
    upcoming = boundary;
    firstClockNs = boundary.clockNs();
    clockNs = firstClockNs;
    lastStep = firstStep;
    RunEnd end = clock.end();
    recordedEndNs = end == null ? firstClockNs : end.clockNs();
  }

  @Override
  public long originNs() {
    return recorded.originNs();
  }

  @Override
  public @Nullable Step next(Scheduler scheduler) {
    if (missed != null && upcoming != null) {
      missed.findBefore(upcoming.clockNs(), upcoming.step(), scheduler);
    } else if (missed != null) {
      missed.findBefore(endNs() + 1, lastStep, scheduler);
    }
    return read();
  }

  @Override
  public long endNs() {
    if (cutShort) {
      return firstClockNs + plan.durationNs() - 1;
    }
    return Math.max(
        clockNs, firstClockNs + Math.min(recordedEndNs - firstClockNs, plan.durationNs() - 1));
  }

  /** The clock of the step last read, or of the first step if none was read yet. */
  long clockNs() {
    return clockNs;
  }

  /** The next recorded step, or null after the last. */
  @Nullable Step read() {
    TraceRecord.Boundary boundary = upcoming;
    if (boundary == null || boundary.clockNs() - firstClockNs >= plan.durationNs()) {
      return null;
    }
    upcoming = null;
    clockNs = boundary.clockNs();
    lastStep = boundary.step();
    Step step = new Step(boundary.clockNs(), new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
      if (frame.logTimeNs() - firstClockNs >= plan.durationNs()) {
        cutShort = true;
        break;
      }
      TraceRecord record = Reserved.isTrace(frame.channel()) ? checked(frame) : null;
      if (record instanceof TraceRecord.Boundary next) {
        upcoming = next;
        break;
      }
      if (frame.logTimeNs() != step.clockNs()) {
        throw inconsistent(
            "a frame of '%s' at %s ns belongs to no step"
                .formatted(frame.channel().topic(), Long.toUnsignedString(frame.logTimeNs())));
      }
      if (record == null) {
        addFrame(step, frame);
      } else if (missed != null || !plan.copiedNodes().isEmpty()) {
        addRecord(step, frame, record);
      }
    }
    if (missed != null) {
      missed.endStep(clockNs);
    }
    return step;
  }

  @Override
  public void close() {
    frames.close();
  }

  private void addFrame(Step step, Frame frame) {
    if (frame.channel().topic().equals(Reserved.SIGNALS)) {
      String id = new String(frame.bytes(), UTF_8);
      if (missed != null) {
        missed.recordedSignal(id);
      }
      if (wiring.declarations().containsKey(id)
          && wiring.declaration(id).trigger().policy() == Declaration.Policy.EXTERNAL) {
        step.signalled().add(id);
      }
      return;
    }
    if (missed != null) {
      missed.recordedFrame(frame);
    }
    // A fire's frames follow its record, so the last fire names their node.
    channels
        .adopt(frame)
        .ifPresent(
            adopted ->
                (outsideTopics.contains(frame.channel().topic())
                        ? step.inputs()
                        : copied(step, lastFired))
                    .add(adopted));
  }

  /** Copied nodes keep their places in the graph, so their indexes hold. */
  private void addRecord(Step step, Frame frame, TraceRecord record) {
    if (record instanceof TraceRecord.Fire fire) {
      lastFired = names.node(fire.rank(), fire.node());
      if (missed != null) {
        missed.recordedFire(lastFired);
      }
      if (!plan.copiedNodes().isEmpty()) {
        copied(step, lastFired).add(frame.copy());
      }
    } else if (record instanceof TraceRecord.Read read && !plan.copiedNodes().isEmpty()) {
      copied(step, names.node(read.rank(), read.node())).add(frame.copy());
    }
  }

  private static List<Frame> copied(Step step, String nodeId) {
    return step.copied().computeIfAbsent(nodeId, _ -> new ArrayList<>());
  }

  private TraceRecord checked(Frame frame) {
    TraceRecord record = TraceRecord.decode(frame.data());
    String problem = check.problem(record);
    if (problem != null) {
      throw inconsistent(problem);
    }
    return record;
  }

  private RepriseException inconsistent(String problem) {
    return RepriseException.refused(recording.path() + " is not replay-grade: " + problem);
  }
}
