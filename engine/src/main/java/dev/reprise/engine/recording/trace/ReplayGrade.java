package dev.reprise.engine.recording.trace;

import dev.reprise.engine.base.RepriseException;
import dev.reprise.engine.base.files.Json;
import dev.reprise.engine.recording.cerulion.StateRecord;
import dev.reprise.engine.workspace.graph.Graph;
import dev.reprise.mcap.container.Frame;
import dev.reprise.mcap.container.FrameCursor;
import dev.reprise.mcap.container.FrameOrder;
import dev.reprise.mcap.container.Recording;
import dev.reprise.mcap.container.RecordingException;
import dev.reprise.mcap.container.RecordingInfo;
import dev.reprise.mcap.schema.yaml.YamlException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Whether a recording holds all that a replay needs. It does if there is no reason against. */
public final class ReplayGrade {
  private final Recording recording;
  private final List<String> reasons = new ArrayList<>();

  private ReplayGrade(Recording recording) {
    this.recording = recording;
  }

  public static boolean hasTrace(RecordingInfo info) {
    return info.channels().stream()
        .anyMatch(channel -> Reserved.isTrace(channel) && info.frameCount(channel) > 0);
  }

  /** Whether Reprise recorded a run that ended before its first step. */
  public static boolean hasNoStep(Recording recording) {
    RecordingInfo info = recording.info();
    return recording.attachment(Reserved.RUN).isPresent()
        && info.channels().stream().allMatch(channel -> info.frameCount(channel) == 0);
  }

  /** The reasons that show without reading the trace. */
  public static List<String> quickReasonsAgainst(Recording recording) {
    ReplayGrade grade = new ReplayGrade(recording);
    grade.checkAttachments();
    return grade.reasons;
  }

  public static List<String> reasonsAgainst(Recording recording) {
    ReplayGrade grade = new ReplayGrade(recording);
    grade.checkAttachments();
    if (recording.info().damage() == null && hasTrace(recording.info())) {
      grade.attempt(grade::checkTrace);
    }
    return grade.reasons;
  }

  private void checkAttachments() {
    String damage = recording.info().damage();
    if (damage != null) {
      reasons.add(damage);
    } else if (hasNoStep(recording)) {
      reasons.add("it ended before the graph took a step");
    } else if (!hasTrace(recording.info())) {
      reasons.add("it has no scheduler trace");
    } else {
      attempt(this::checkGraph);
      attempt(this::checkStamps);
      attempt(this::checkManifests);
      attempt(this::checkCerulionsOwnRules);
    }
  }

  private void checkGraph() {
    RunManifest manifest = RunManifest.read(recording).orElse(null);
    Optional<Graph> graph = RecordedGraph.read(recording);
    if (graph.isEmpty()) {
      reasons.add("it has no " + Reserved.GRAPH);
      return;
    }
    if (manifest != null && !manifest.copiedNodes().isEmpty()) {
      reasons.add(
          "it is from a partial resim, which copied "
              + String.join(", ", manifest.copiedNodes())
              + " from another recording");
    }
    Set<String> known = new HashSet<>(graph.get().producers().keySet());
    known.addAll(graph.get().outsideTopics());
    Coverage coverage = Coverage.read(recording);
    recording.info().channels().stream()
        .filter(channel -> !Reserved.isReserved(channel) && !known.contains(channel.topic()))
        .filter(channel -> !coverage.wasDiscovered(channel.topic()))
        .findFirst()
        .ifPresent(
            channel -> reasons.add("its topic '" + channel.topic() + "' is not in its graph"));
    if (manifest != null) {
      RecorderHealth health = RecorderHealth.read(recording);
      if (health.json() == null) {
        reasons.add(
            "its "
                + Reserved.HEALTH
                + " is "
                + health.status()
                + ", so it cannot be shown to be whole");
      } else if (health.losses().isEmpty()) {
        health.miscount(recording.info()).ifPresent(reasons::add);
      }
    }
  }

  private void checkStamps() {
    RecorderStamp stamp = RecorderStamp.read(recording);
    if (stamp.malformed()) {
      reasons.add("its " + Reserved.RECORDER + " is not a JSON object");
    }
    if (stamp.traceFormat() > RecorderStamp.TRACE_FORMAT) {
      reasons.add(
          "its trace_format is "
              + stamp.traceFormat()
              + ", and the latest released one is "
              + RecorderStamp.TRACE_FORMAT);
    }
    if (!List.of(RecorderStamp.LOCKSTEP, RecorderStamp.FREE_RUN).contains(stamp.coordination())) {
      reasons.add("its coordination, '" + stamp.coordination() + "', is unknown");
    }
    if (recording
        .attachment(Reserved.ENVIRONMENT)
        .filter(json -> Json.parseObject(json).isEmpty())
        .isPresent()) {
      reasons.add("its " + Reserved.ENVIRONMENT + " is not a JSON object");
    }
  }

  private void checkManifests() {
    if (TraceNames.read(recording).ranks().isEmpty()) {
      reasons.add("it has no readable " + Reserved.traceManifest(0));
    }
  }

  /** These rules apply only to recordings that Cerulion itself must replay. */
  private void checkCerulionsOwnRules() {
    if (!Reserved.isByReprise(recording.info()) && !recording.info().compressions().isEmpty()) {
      reasons.add("it is compressed, which Cerulion refuses");
    }
    Capture.read(recording).flatMap(Capture::reasonAgainstReplay).ifPresent(reasons::add);
  }

  private void checkTrace() {
    TraceCheck check = new TraceCheck(TraceNames.read(recording));
    try (FrameCursor trace = recording.read(FrameOrder.FILE, Reserved::isTrace)) {
      boolean first = true;
      for (Frame frame = trace.next(); frame != null; frame = trace.next()) {
        TraceRecord record = TraceRecord.decode(frame.data());
        String problem = check.problem(record);
        if (problem != null) {
          reasons.add(problem);
          return;
        }
        if (first
            && record.step() != 0
            && !Checkpoint.isIn(recording.info())
            && StateRecord.checkpointSteps(recording).isEmpty()) {
          reasons.add("it starts at step " + record.step() + " and has no state checkpoint");
        }
        first = false;
      }
    }
  }

  private void attempt(Runnable check) {
    try {
      check.run();
    } catch (RepriseException | RecordingException | YamlException unusable) {
      reasons.add(String.valueOf(unusable.getMessage()));
    }
  }
}
