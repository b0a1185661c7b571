package dev.reprise.engine.candidate.graph;

import dev.reprise.engine.compare.verdict.GraphSubject;
import dev.reprise.engine.compare.verdict.Subject;
import dev.reprise.engine.recording.trace.Change;
import dev.reprise.engine.recording.trace.GraphChanges;
import dev.reprise.engine.recording.trace.MissedFire;
import dev.reprise.engine.recording.trace.RecordedFailure;
import dev.reprise.engine.recording.trace.RecorderHealth;
import dev.reprise.engine.recording.trace.RecorderStamp;
import dev.reprise.engine.recording.trace.ReplayedNode;
import dev.reprise.engine.recording.trace.RunManifest;
import dev.reprise.engine.runtime.GraphProcess;
import dev.reprise.engine.runtime.link.HostEvent;
import dev.reprise.engine.runtime.link.RunPlan;
import dev.reprise.engine.workspace.build.NodeCode;
import dev.reprise.engine.workspace.build.RanCode;
import dev.reprise.mcap.container.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a verdict says of a resim besides its frames: what was skipped, resumed or changed. */
record ResimNotes(
    ResimRequest request, Recording recording, RunManifest recorded, Selection selection) {
  /**
   * @param ending why the replay ended early, if it did
   * @param untested a warning for each changed node that never fired
   */
  Subject subject(GraphProcess process, List<String> ending, List<String> untested) {
    RecorderStamp stamp = RecorderStamp.read(recording);
    List<String> notes = new ArrayList<>(ending);
    List<String> warnings = new ArrayList<>(recording.info().warnings());
    stamp.platformWarning().ifPresent(warnings::add);
    RecordedFailure.warning(recording).ifPresent(warnings::add);
    warnings.addAll(untested);
    List<String> skipped =
        Stream.concat(
                recorded.graph().ros2Entries().stream(), selection.graph().ros2Entries().stream())
            .distinct()
            .toList();
    if (!skipped.isEmpty()) {
      warnings.add(
          "ros2 entries are not re-executed, so these were skipped and their topics taken from the"
              + " recording: "
              + String.join(", ", skipped));
    }
    if (!selection.copiedNodes().isEmpty()) {
      notes.add("not re-executed, and not compared: " + String.join(", ", selection.copiedNodes()));
    }
    HostEvent.Resumed resumed = process.started().map(HostEvent.Started::resumed).orElse(null);
    if (resumed != null) {
      notes.add("resumed from the checkpoint before step " + resumed.state().step());
      if (!resumed.notRestored().isEmpty()) {
        warnings.add(notRestored(resumed));
      }
    }
    for (MissedFire missed : process.missedFires()) {
      notes.add(
          "node '"
              + missed.nodeId()
              + "' is now due between the recorded steps, so the replay has its fires late or not"
              + " at all");
    }
    process.finished().ifPresent(finished -> notes.addAll(finished.warnings()));
    Map<String, NodeCode> code = process.code();
    return new GraphSubject(
        new Subject.Common(
            request.recording().toString(),
            stamp,
            RecorderHealth.read(recording),
            process.failure().stream().toList(),
            changes(process, code),
            warnings,
            notes,
            RanCode.ofGraph(selection.graph().name(), code),
            request.params()),
        request.durationNs() != RunPlan.UNLIMITED,
        resumed == null ? 0 : resumed.state().step(),
        skipped);
  }

  /** Of a run that has started. */
  List<ReplayedNode> nodes(GraphProcess process, Set<String> fired) {
    return ReplayedNode.of(
        process.started().orElseThrow().manifest(), changes(process, process.code()), fired);
  }

  private List<Change> changes(GraphProcess process, Map<String, NodeCode> code) {
    return process
        .started()
        .map(started -> GraphChanges.between(recorded, started.manifest().withCode(code)))
        .orElse(List.of());
  }

  static String notRestored(HostEvent.Resumed resumed) {
    return "the state of these nodes was not restored, so they start afresh at step "
        + resumed.state().step()
        + ": "
        + String.join(", ", resumed.notRestored())
        + ". A node needs save and restore methods, both when it is recorded and now";
  }
}
